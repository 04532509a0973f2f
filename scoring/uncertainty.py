"""How far a mean over bars can be trusted."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

CONFIDENCE = 0.9


def margin(bars: ArrayLike) -> float:
    """Half the width of the range in which the mean of more bars like these would lie.

    Neighbouring bars score alike, so the standard error is that of a circular block bootstrap. For
    a mean it has a closed form, and no random draws are needed.
    """
    values = np.asarray(bars, dtype=np.float64)
    count = len(values)
    if count < 2:
        return math.inf
    block = round(count ** (1 / 3))
    deviations = values - values.sum() / count
    sums = np.convolve(np.concatenate([deviations, deviations[: block - 1]]), [1] * block, "valid")
    variance = sums @ sums / (count * block * (count - block))
    return _student(max(1.5 * (count / block - 1), 1)) * math.sqrt(variance)


@lru_cache(maxsize=256)
def _student(freedom: float) -> float:
    """The quantile of Student's t, by the first terms of its expansion about the normal."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)

"""The small networks that analysis learns: stacks of dilated convolutions along a row of things.

They run on NumPy, so analysing a song never loads torch. `learning` trains them.
"""

from functools import cache
from pathlib import Path

import numpy as np

from music.time import Floats

FOLDER = Path(__file__).parent


def run(name: str, features: Floats) -> Floats:
    """[..., thing, output] from [..., thing, feature]."""
    weights = _weights(name)

    def layer(name: str, rows: np.ndarray) -> np.ndarray:
        return np.asarray(rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"])

    state = layer("first", features.astype(np.float32))
    count = state.shape[-2]
    for index, reach in enumerate(weights["dilations"].astype(int).tolist()):
        padded = np.zeros((*state.shape[:-2], count + 2 * reach, state.shape[-1]), np.float32)
        padded[..., reach:-reach, :] = np.maximum(state, 0)
        around = [padded[..., at : at + count, :] for at in (0, reach, 2 * reach)]
        state += layer(f"blocks.{index}", np.concatenate(around, axis=-1))
    return layer("last", np.maximum(state, 0)).astype(np.float64)


@cache
def _weights(name: str) -> dict[str, np.ndarray]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return {each: stored[each].astype(np.float32) for each in stored}

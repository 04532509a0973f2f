"""The seed maps and symmetry forms that features are made of.

Each takes and gives an array with one row per value (at first, per voice from the top down) and one
column per chord. A set is sorted, with `ABSENT` in place of each repeat.
"""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from music.time import Ints

Values = NDArray[np.signedinteger[Any]]
Map = Callable[[Values], Values]

ABSENT = -511
_BITS = 10


def pack(values: Values) -> Ints:
    """Each column of up to six values as one number. Its last value counts most."""
    code = np.zeros(values.shape[1:], dtype=np.int64)
    for row in values[::-1]:
        code <<= _BITS
        code += row - (ABSENT - 1)
    return code


def unpack(code: int) -> tuple[int, ...]:
    digits = (code >> shift & (1 << _BITS) - 1 for shift in range(0, code.bit_length(), _BITS))
    return tuple(digit + ABSENT - 1 for digit in digits if digit > 1)


def mod12(values: Values) -> Values:
    return values - values // 12 * 12  # several times as fast as NumPy's remainder


def diff(values: Values) -> Values:
    return values[:-1] - values[1:]


def sort(values: Values) -> Values:
    rows = list(values)  # with so few rows, swapping whole rows beats np.sort
    for a, b in combinations(range(len(rows)), 2):
        rows[a], rows[b] = np.minimum(rows[a], rows[b]), np.maximum(rows[a], rows[b])
    return np.stack(rows)


def order(values: Values) -> Values:
    return np.stack([np.sign(a - b) for a, b in combinations(values, 2)])


def _bag(values: Values) -> Values:
    return sort(mod12(values))


def _set(values: Values) -> Values:
    bag = _bag(values)
    bag[1:][bag[1:] == bag[:-1]] = ABSENT
    return sort(bag)


def _tightest(gather: Map, *shapes: Values) -> Values:
    """The most compact of all transpositions: Rahn's normal form, starting on 0."""
    turns = np.stack([gather(shape - row) for shape in shapes for row in shape], axis=1)
    return turns[:, pack(turns).argmin(axis=0), np.arange(turns.shape[2])]


SEEDS: dict[str, Map] = {"mod12": mod12, "diff": diff, "sort": sort, "order": order}

# All ignore octaves. Sets ignore permutation too, quality transposition, and set class inversion.
FORMS: dict[str, Map] = {
    "pitch-class-set": _set,
    "set-and-bottom": lambda x: np.concatenate([mod12(x[-1:]), _set(x)]),
    "set-and-top": lambda x: np.concatenate([mod12(x[:1]), _set(x)]),
    "quality": lambda x: _tightest(_set, x),
    "quality-doubled": lambda x: _tightest(_bag, x),
    "set-class": lambda x: _tightest(_set, x, -x),
    "figured-bass": lambda x: _set(x - x[-1]),
    "figured-bass-doubled": lambda x: _bag(x - x[-1]),
    "figured-soprano": lambda x: _set(x - x[0]),
    "figured-soprano-doubled": lambda x: _bag(x - x[0]),
}

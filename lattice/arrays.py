"""Where the large arrays live: in NumPy on the CPU, or in PyTorch on any other device.

The heavy loops use only what both libraries spell alike, and these few calls for the rest. They use
no large matrix products: on a busy server, BLAS threads wait for each other, ten times as slowly.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from music.time import Floats

Array = Any  # a NumPy array or a PyTorch tensor


class Device:
    """The CPU."""

    def put(self, array: NDArray[Any]) -> Array:
        return array

    def get(self, array: Array) -> NDArray[Any]:
        return np.asarray(array)

    def full(self, shape: tuple[int, ...], value: float) -> Array:
        return np.full(shape, value, dtype=np.float32)

    def take(self, array: Array, index: Array, axis: int) -> Array:
        return array.take(index, axis)

    def total(self, array: Array) -> Array:
        """The sum over the second axis."""
        return np.einsum("ij...->i...", array)  # several times as fast as `sum` on short rows

    def add_up(self, cells: Array, weights: Array, size: int) -> Floats:
        """The total weight in each of `size` cells."""
        return np.bincount(cells.ravel(), weights.ravel(), size).astype(np.float64, copy=False)

    def pool(self, rows: Array, groups: Array, weights: Array, size: int) -> Array:
        """[group, column]: the weighted sum of the rows in each of `size` groups."""
        from scipy.sparse import csc_array

        starts = np.arange(len(rows) + 1, dtype=groups.dtype)
        return csc_array((weights, groups, starts), shape=(size, len(rows))) @ rows


class _Torch(Device):
    def __init__(self, name: str) -> None:
        import torch

        try:
            torch.zeros(1, device=name)
        except (AssertionError, RuntimeError):
            raise ValueError(f"there is no {name} device here: use the cpu instead") from None
        self._torch, self._name = torch, name

    def put(self, array: NDArray[Any]) -> Array:
        return self._torch.tensor(array, device=self._name)

    def get(self, array: Array) -> NDArray[Any]:
        return np.asarray(array.cpu())

    def full(self, shape: tuple[int, ...], value: float) -> Array:
        return self._torch.full(shape, float(value), device=self._name)

    def take(self, array: Array, index: Array, axis: int) -> Array:
        return array[(slice(None),) * axis + (index,)]

    def total(self, array: Array) -> Array:
        return array.sum(1)

    def add_up(self, cells: Array, weights: Array, size: int) -> Floats:
        return self.get(self._torch.bincount(cells.ravel(), weights.ravel().double(), size))

    def pool(self, rows: Array, groups: Array, weights: Array, size: int) -> Array:
        return self.full((size, rows.shape[1]), 0).index_add_(0, groups, rows * weights[:, None])


CPU = Device()


@cache
def device_named(name: str) -> Device:
    """`name` is "cpu", a device as PyTorch names it, or "auto" for CUDA where there is any."""
    if name == "auto":
        import torch

        name = "cuda" if torch.cuda.is_available() else "cpu"
    return CPU if name == "cpu" else _Torch(name)

"""Small stand-ins for the whole space.

A feature that ignores some voices, or octaves, or transposition, is the same on many chords. A grid
has one point for each such group, so a feature is worked out once a group. It moves numbers between
the space and its points in one dense pass, with no index for each chord.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lattice.arrays import CPU, Array, Device
from lattice.features import Feature
from lattice.memory import remembered
from lattice.space import Space
from music.time import Ints


class Grid(ABC):
    def __init__(self, space: Space, voices: str) -> None:
        self.space, self.voices = space, voices
        self._identity = type(self), space, voices

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    @abstractmethod
    def points(self) -> Ints:
        """One chord from each group, with a column for each of `voices`."""

    @abstractmethod
    def suits(self, feature: Feature) -> bool:
        """Whether the feature is the same throughout each group."""

    @property
    @abstractmethod
    def offsets(self) -> list[Ints]:
        """A number for each note of each of `voices`. A chord's add up to its address."""

    def point(self, address: Ints) -> Ints:
        return address

    def locate(self, places: Ints) -> Ints:
        """The point of each chord, given as `Space.places`."""
        notes = zip(self.offsets, self.space.axes(self.voices), strict=True)
        return self.point(np.sum([offsets[places[:, axis]] for offsets, axis in notes], axis=0))

    @abstractmethod
    def project(self, mass: Array, device: Device = CPU) -> NDArray[Any]:
        """The mass in each group."""

    @abstractmethod
    def spread(self, values: NDArray[Any], device: Device = CPU) -> Array:
        """Each chord's value from its point's, in an array that broadcasts over the space."""

    def scale(self, mass: Array, factors: NDArray[Any], device: Device = CPU) -> None:
        """Multiply each chord's mass by its point's factor."""
        mass *= self.spread(factors.astype(np.float32), device)


class Window(Grid):
    """Groups the chords that agree in some voices."""

    def __init__(self, space: Space, voices: str) -> None:
        super().__init__(space, voices)
        self._axes = space.axes(voices)
        self._shape = tuple(space.shape[axis] for axis in self._axes)

    @cached_property
    def points(self) -> Ints:
        return _box(self._shape, self.space.lowest[self._axes])

    def suits(self, feature: Feature) -> bool:
        return set(feature.voices) <= set(self.voices)

    @cached_property
    def offsets(self) -> list[Ints]:
        return [
            np.arange(n) * step for n, step in zip(self._shape, strides(self._shape), strict=True)
        ]

    def project(self, mass: Array, device: Device = CPU) -> NDArray[Any]:
        kept = 1
        for axis, length in enumerate(self.space.shape):
            if axis in self._axes:
                kept *= length
            else:
                mass = device.total(mass.reshape(kept, length, -1))
        return device.get(mass).ravel()

    def spread(self, values: NDArray[Any], device: Device = CPU) -> Array:
        shape = [n if axis in self._axes else 1 for axis, n in enumerate(self.space.shape)]
        return device.put(values.reshape(shape))

    def scale(self, mass: Array, factors: NDArray[Any], device: Device = CPU) -> None:
        # Broadcasting along the last axes is slow, so they are written out.
        spread = self.spread(factors)
        filled = np.broadcast_to(spread, (*spread.shape[:-2], *self.space.shape[-2:]))
        mass *= device.put(np.ascontiguousarray(filled, dtype=np.float32))


class Octaves(Grid):
    """Groups the chords whose voices differ only by octaves."""

    def __init__(self, space: Space) -> None:
        super().__init__(space, space.voices)
        self._shape = (12,) * len(space.shape)

    @cached_property
    def points(self) -> Ints:
        return _box(self._shape, self.space.lowest)

    def suits(self, feature: Feature) -> bool:
        return feature.ignores_octaves

    @cached_property
    def offsets(self) -> list[Ints]:
        steps = zip(self.space.shape, strides(self._shape), strict=True)
        return [np.arange(n) % 12 * step for n, step in steps]

    def project(self, mass: Array, device: Device = CPU) -> NDArray[Any]:
        for axis, length in enumerate(self.space.shape):
            rows = mass.reshape(12**axis, length, -1)
            mass = rows[:, :12] + 0  # a copy, on any device
            for low in range(12, length, 12):
                mass[:, : length - low] += rows[:, low : low + 12]
        return device.get(mass).ravel()

    def spread(self, values: NDArray[Any], device: Device = CPU) -> Array:
        spread = device.put(values.reshape(self._shape))
        for axis, length in reversed(list(enumerate(self.space.shape))):
            spread = device.take(spread, device.put(np.arange(length) % 12), axis)
        return spread


class Shifts(Grid):
    """Groups the chords that are transpositions of each other.

    A group is a cell of a box of distances from the top voice. The chords under one top note fill
    a smaller box inside it, which slides along the diagonal as that note rises.
    """

    def __init__(self, space: Space) -> None:
        super().__init__(space, space.voices)
        top, *others = space.shape
        self._shape = tuple(top - 1 + length for length in others)
        self._slides = [tuple(slice(at, at + n) for n in others) for at in reversed(range(top))]
        reached = np.zeros(self._shape, dtype=bool)
        for slide in self._slides:
            reached[slide] = True
        self._reached = np.flatnonzero(reached)
        self._point = np.maximum(np.cumsum(reached) - 1, 0).reshape(self._shape)

    @cached_property
    def points(self) -> Ints:
        lower = _box(self._shape, self.space.lowest[1:])[self._reached]
        return np.insert(lower, 0, self.space.ranges[0][-1], axis=1)

    def suits(self, feature: Feature) -> bool:
        return feature.ignores_transposition

    @cached_property
    def offsets(self) -> list[Ints]:
        (top, *others), steps = self.space.shape, strides(self._shape)
        lower = [np.arange(n) * step for n, step in zip(others, steps, strict=True)]
        return [np.arange(top)[::-1] * sum(steps), *lower]

    def point(self, address: Ints) -> Ints:
        return np.asarray(self._point.take(address))

    def project(self, mass: Array, device: Device = CPU) -> NDArray[Any]:
        box = device.full(self._shape, 0)
        for top, slide in enumerate(self._slides):
            box[slide] += mass[top]
        return device.get(box).take(self._reached)

    def spread(self, values: NDArray[Any], device: Device = CPU) -> Array:
        box = device.put(values.take(self._point))
        spread = device.put(np.empty(self.space.shape, dtype=values.dtype))
        for top, slide in enumerate(self._slides):
            spread[top] = box[slide]
        return spread


@remembered
def grids(space: Space) -> list[Grid]:
    """A space's grids, those of fewer voices first. The last is the space itself."""
    *parts, whole = (Window(space, window) for window in space.windows)
    folds = [Octaves(space), Shifts(space)] if len(space.shape) > 2 else []
    return [*parts, *folds, whole]


def strides(shape: Sequence[int]) -> list[int]:
    """What one step along each axis adds to a flat index."""
    return [prod(shape[axis + 1 :]) for axis in range(len(shape))]


def _box(shape: tuple[int, ...], corner: Ints) -> Ints:
    cells: NDArray[Any] = np.indices(shape, dtype=np.int16).reshape(len(shape), -1)
    cells += corner[:, None].astype(np.int16)  # narrow, since the whole space is one such box
    return cells.T

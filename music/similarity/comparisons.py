"""What counts as alike, for each aspect of music.

Evidence is counted in bits: a move that most tunes make says little, and a rare one says much.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from music.similarity.fingerprints import Aspect

Small = NDArray[np.int16]
Bits = NDArray[np.float32]


@dataclass(frozen=True)
class Comparison:
    move: Callable[[Small, Small], Small]  # from one value to another, the same in any key
    symbols: Callable[[Small, Small], Small]  # from values and gaps: what seeds are spelled in
    surprise: Callable[[Small], Bits]  # of each symbol
    seed: int  # symbols that must agree exactly before a place is looked at
    passage: int  # steps that are compared at a time
    timing: float  # the share of the evidence that lies in the gaps
    near: float  # the share that a move earns when it is a semitone out
    skip: float  # the cost of passing over a step
    stretches: bool  # whether doubled or halved note values are still the same
    sure: float  # bits that chance seldom reaches among thousands of songs
    least: float  # the share of a passage that is enough, where it holds fewer bits than that
    loops: bool = False  # whether music of a few values is known after two rounds of them


def _interval(before: Small, after: Small) -> Small:
    """The octave is left out: typed names seldom give it, and arrangers move it."""
    semitones: Small = (after - before + 6) % 12 - 6
    return semitones


def _chord_change(before: Small, after: Small) -> Small:
    return (after - before) % 12 + 12 * (after // 12) + 36 * (before // 12)


def _drum_change(before: Small, after: Small) -> Small:
    return 4 * before + after


def _no_move(before: Small, after: Small) -> Small:
    return np.zeros_like(after)


def _pace(gaps: Small) -> Small:
    """How each gap compares with the one before, coarsely enough for loose playing."""
    return ((gaps[1:] - gaps[:-1] + 3) // 6).clip(-3, 3)


def _melodic_surprise(intervals: Small) -> Bits:
    size = np.abs(intervals)
    bits: Bits = np.array([2.2, 3, 2.6, 3.8, 4.2, 3.8, 6], np.float32)[size]
    step = np.sign(intervals) * (size <= 2)
    bits[1:][(step[1:] == step[:-1]) & (step[1:] != 0)] = 1.5  # a scale goes on
    return bits


def _harmonic_surprise(changes: Small) -> Bits:
    return np.where(np.isin(changes % 12, (5, 7)), 2.5, 4).astype(np.float32)


def _even_surprise(symbols: Small) -> Bits:
    return np.full(len(symbols), 3, np.float32)


COMPARISONS: dict[Aspect, Comparison] = {
    "melody": Comparison(
        move=_interval,
        symbols=lambda values, gaps: _interval(values[:-1], values[1:]),
        surprise=_melodic_surprise,
        seed=3,
        passage=32,
        timing=0.35,
        near=0.3,
        skip=1.0,
        stretches=True,
        sure=48,
        least=0.7,
    ),
    "rhythm": Comparison(
        move=_no_move,
        symbols=lambda values, gaps: _pace(gaps),
        surprise=_even_surprise,
        seed=5,
        passage=24,
        timing=1,
        near=0,
        skip=2.0,
        stretches=True,
        sure=np.inf,
        least=0.8,
    ),
    "harmony": Comparison(
        move=_chord_change,
        symbols=lambda values, gaps: _chord_change(values[:-1], values[1:]),
        surprise=_harmonic_surprise,
        seed=2,
        passage=16,
        timing=0.15,
        near=0,
        skip=1.5,
        stretches=True,
        sure=32,
        least=0.7,
        loops=True,
    ),
    "drums": Comparison(
        move=_drum_change,
        symbols=lambda values, gaps: values[:-1] + 4 * ((gaps[:-1] + 2) // 6),
        surprise=_even_surprise,
        seed=3,
        passage=24,
        timing=0.6,
        near=0,
        skip=1.5,
        stretches=False,
        sure=np.inf,
        least=0.7,
    ),
}

"""Segments: one chord within one bar. Together they cover a frame, with no gaps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lattice.fragments.frame import Frame
from lattice.fragments.scales import MEMBERS, QUALITY_NAMES, tonic_quality
from lattice.fragments.table import Bools, Table, carry, locate, run_starts
from music import Chord, Key
from music.time import Ints

NO_BASS = -1


@dataclass(frozen=True, eq=False)
class Segments(Table):
    start: Ints
    end: Ints
    root: Ints
    quality: Ints
    bass: Ints  # a pitch class where a symbol names one, as in C/G; else `NO_BASS`
    stated: Bools  # False where there is no chord, and the nearest one stands in

    def at(self, times: Ints) -> Ints:
        return locate(self.start, times)

    @property
    def edges(self) -> Ints:
        return np.append(self.start, self.end[-1])

    @property
    def changes(self) -> Bools:
        """Whether each segment brings a new chord."""
        return run_starts(self.root, self.quality)

    def member(self, segment: Ints, pitch: Ints) -> Ints:
        """Which tone of its segment's chord each pitch is, from 0 for the root, or -1."""
        return np.asarray(MEMBERS[self.quality[segment], (pitch - self.root[segment]) % 12])

    def tones(self) -> Bools:
        """[segment, pitch class]: whether it is in the chord."""
        return self.member(np.arange(len(self))[:, None], np.arange(12)) >= 0

    def tabulate(self, table: Callable[[Key, int, int], NDArray[Any]], key: Key) -> NDArray[Any]:
        """[segment, ...]: one of the tables in `scales`, for each chord."""
        kinds, kind = np.unique(self.quality * 12 + self.root, return_inverse=True)
        return np.array([table(key, code % 12, code // 12) for code in kinds.tolist()])[kind]

    def transposed(self, semitones: int) -> "Segments":
        bass = np.where(self.bass == NO_BASS, NO_BASS, (self.bass + semitones) % 12)
        return self.replace(root=(self.root + semitones) % 12, bass=bass)

    def cut_at(self, times: Ints) -> "Segments":
        edges = np.union1d(self.edges, times)
        return self[self.at(edges[:-1])].replace(start=edges[:-1], end=edges[1:])

    def joined(self, frame: Frame) -> "Segments":
        """Cut only where the chord or the bar changes."""
        return self._runs(
            run_starts(frame.bar_at(self.start), self.root, self.quality, self.stated)
        )

    def _runs(self, starts: Bools) -> "Segments":
        first = np.flatnonzero(starts)
        return self[first].replace(end=self.edges[np.append(first[1:], len(self))])

    def chords(self) -> tuple[Chord, ...]:
        """The stated chords, each lasting until the next one that differs."""
        runs = self._runs(run_starts(self.root, self.quality, self.bass, self.stated))
        return tuple(
            Chord(start, end, root, QUALITY_NAMES[quality], None if bass == NO_BASS else bass)
            for start, end, root, quality, bass, stated in zip(
                *(column.tolist() for column in vars(runs).values()), strict=True
            )
            if stated
        )


def segment(chords: Sequence[Chord], frame: Frame) -> Segments:
    """Chords cut at the bar lines. With no chords at all, the tonic stands in."""
    rows = sorted(
        (
            c.start,
            c.end,
            c.root,
            QUALITY_NAMES.index(c.quality),
            NO_BASS if c.bass is None else c.bass,
        )
        for c in chords
    ) or [(0, 0, frame.key.tonic, tonic_quality(frame.key), NO_BASS)]
    start, end, root, quality, bass = np.array(rows).T
    return cover(Segments(start, end, root, quality, bass, end > start), frame)


def cover(spans: Segments, frame: Frame) -> Segments:
    """Chords in order of start, with their gaps filled and cut at the bar lines."""
    edges = np.unique(np.concatenate([frame.edges, spans.start, spans.end]).clip(0, frame.end))
    start, end = edges[:-1], edges[1:]
    row = spans.at(start)
    stated = (row >= 0) & (start < spans.end[row]) & spans.stated[row]
    return spans[row[carry(stated)]].replace(start=start, end=end, stated=stated)

"""The frame: what every fragment needs to know of its song."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lattice.fragments.table import locate
from music import QUARTER, Bar, Key, Metre, Tempo
from music.analysis.form import Section
from music.analysis.roll import beat_edges
from music.time import Ints, usual_qpm


@dataclass(frozen=True)
class Instrument:
    name: str
    program: int  # General MIDI, counted from 0
    drums: bool = False

    @property
    def is_bass(self) -> bool:
        return 32 <= self.program < 40


@dataclass(frozen=True)
class Frame:
    """A stretch of whole bars that starts at tick 0. With a pickup, the first is bar 0."""

    key: Key
    bars: tuple[Bar, ...]
    tempos: tuple[Tempo, ...]
    pickup: int
    closes: bool  # whether the last bar ends its song, on the tonic chord
    instruments: tuple[Instrument, ...]  # one for each of the song's parts
    lead: int | None  # an index into `instruments`
    sections: tuple[Section, ...]  # of the full bars
    upbeats: tuple[int, ...]  # for each bar: how many ticks before it its phrase begins
    # For each bar, a number that only that bar of that song has, or 0. By it a fragment knows when
    # it meets its own song, where it needs no correction.
    origins: tuple[int, ...]

    @cached_property
    def edges(self) -> Ints:
        """The start of every bar, then the end of the last."""
        return np.array([0, *(bar.end for bar in self.bars)])

    @cached_property
    def beats(self) -> Ints:
        """The start of every beat, then the end of the last bar."""
        return beat_edges(self.bars)

    @property
    def end(self) -> int:
        return int(self.edges[-1])

    @property
    def first_full_bar(self) -> int:
        """An index into `bars`: 1 after a pickup, else 0."""
        return int(self.pickup > 0 and len(self.bars) > 1)

    @property
    def lead_program(self) -> int:
        return 0 if self.lead is None else self.instruments[self.lead].program

    @property
    def full_bars(self) -> int:
        return len(self.bars) - self.first_full_bar

    @cached_property
    def phrase_ends(self) -> Ints:
        """The index of each phrase's last bar."""
        lengths = [length for section in self.sections for length in section.phrases]
        return np.asarray(np.cumsum(lengths) + self.first_full_bar - 1)

    @cached_property
    def section_ends(self) -> Ints:
        lengths = [section.bars for section in self.sections]
        return np.asarray(np.cumsum(lengths) + self.first_full_bar - 1)

    @cached_property
    def metre(self) -> Metre:
        """The time signature of most bars."""
        bars = self.bars[self.first_full_bar :]
        counts = Counter((bar.metre.numerator, bar.metre.denominator) for bar in bars)
        return Metre(0, *max(counts, key=lambda pair: counts[pair] * pair[0] / pair[1]))

    @cached_property
    def qpm(self) -> float:
        """The usual tempo."""
        return usual_qpm(self.tempos, self.end)

    @property
    def bar_seconds(self) -> float:
        return 60 * self.metre.bar / QUARTER / self.qpm

    @property
    def metres(self) -> tuple[Metre, ...]:
        return tuple(dict.fromkeys(bar.metre for bar in self.bars))

    def bar_at(self, times: Ints) -> Ints:
        """Indices into `bars`."""
        return locate(self.edges[:-1], times)

    def into_bar(self, times: Ints) -> Ints:
        return times - self.edges[self.bar_at(times)]

    def into_phrase(self, times: Ints) -> Ints:
        """Sixteenths since the phrase began."""
        starts = self.edges[np.append(self.first_full_bar, self.phrase_ends + 1)]
        return np.asarray((times - starts[locate(starts, times).clip(0)]) // (QUARTER // 4))

    def beat_at(self, times: Ints) -> Ints:
        """Indices into `beats`."""
        return locate(self.beats[:-1], times)

    def beat_length(self, times: Ints) -> Ints:
        beat = self.beat_at(times)
        return self.beats[beat + 1] - self.beats[beat]

    def accent(self, times: Ints) -> Ints:
        """2 on a bar line, 1 on another beat, and 0 between beats."""
        on_beat = self.beats[self.beat_at(times)] == times
        return np.asarray(on_beat.astype(np.int64) + (self.edges[self.bar_at(times)] == times))

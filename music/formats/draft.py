"""A written score as its reader finds it, and the steps from there to a song.

Every format of notation has bar lines, upbeats and ties, so their readers share this. Times
in a draft are quarter notes from the first thing written, be it an upbeat.
"""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import attrgetter

import numpy as np

from music.chords import Chord
from music.formats import limits, pedal
from music.formats.changes import COMMON_TIME, DEFAULT_TEMPO, is_metre, is_tempo, signature, tidy
from music.formats.chord_symbols import Symbol
from music.formats.remarks import Remark, Remarks
from music.formats.ties import SLACK, WrittenNote, join_ties
from music.notes import Notes
from music.pitch import UNSPELLED, Mode
from music.song import Part, Song, Text
from music.time import QUARTER, Metre, Tempo, ticks

NEAR = round(SLACK * QUARTER)
ROW = attrgetter("onset", "end", "pitch", "velocity", "spelling", "fermata")


@dataclass
class WrittenPart:
    name: str = ""
    program: int = 0
    drums: bool = False
    notes: list[WrittenNote] = field(default_factory=list)
    pedal: list[tuple[float, bool]] = field(default_factory=list)  # whether it is down from then
    lyrics: dict[float, str] = field(default_factory=dict)  # "hap-" is not the end of its word

    def absorb(self, other: "WrittenPart") -> None:
        """Take in another staff of the same player."""
        self.notes += other.notes
        self.pedal += other.pedal
        self.lyrics = self.lyrics or other.lyrics


@dataclass
class Draft:
    title: str = ""
    composer: str = ""
    parts: list[WrittenPart] = field(default_factory=list)
    bar_lines: list[float] = field(default_factory=list)
    later_endings: set[float] = field(default_factory=set)  # where second or third ones begin
    metres: dict[float, tuple[int, int]] = field(default_factory=dict)
    tempos: dict[float, float] = field(default_factory=dict)
    keys: dict[float, tuple[int, Mode | None]] = field(default_factory=dict)
    chords: dict[float, Symbol | None] = field(default_factory=dict)  # None ends a chord
    sections: dict[float, str] = field(default_factory=dict)
    remarks: Remarks = field(default_factory=Remarks)

    def finish(self) -> Song:
        limits.check(len(self.bar_lines), limits.MAX_BARS + 1, "bars")
        stated = tidy(
            (Metre(_tick(at), *metre) for at, metre in self.metres.items() if is_metre(*metre)),
            COMMON_TIME,
        )
        lines = sorted({0, *map(_tick, self.bar_lines)})
        pickup = lines[1] if len(lines) > 2 and lines[1] < stated[0].bar - NEAR else 0
        padding = stated[0].bar - pickup if pickup else 0

        def moved(at: float) -> int:
            return _tick(at) + padding if at > 0 else 0

        parts = [self._part(part, padding) for part in self.parts if part.notes]
        if not pickup and len(stated) > 1 and lines[1:2] == [stated[1].start]:
            pickup = lines[1] if lines[1] < stated[1].bar else 0  # it has a signature of its own
        metres, uneven = _metres(
            [replace(metre, start=metre.start and metre.start + padding) for metre in stated],
            [line and line + padding for line in lines],
        )
        self.remarks[Remark.UNEVEN_BARS] = uneven if self.metres else 0
        lyrics = next((part.lyrics for part in self.parts if part.lyrics), {})
        song = Song(
            parts=tuple(part for part in parts if len(part.notes)),
            metres=metres,
            tempos=tidy(
                (Tempo(moved(at), qpm) for at, qpm in self.tempos.items() if is_tempo(qpm)),
                DEFAULT_TEMPO,
            ),
            keys=tidy(signature(moved(at), *key) for at, key in self.keys.items()),
            pickup=pickup,
            title=self.title,
            composer=self.composer,
            texts=(
                *(Text(moved(at), "section", name) for at, name in self.sections.items()),
                *(Text(_tick(at) + padding, "lyric", words) for at, words in lyrics.items()),
            ),
            remarks=self.remarks.sentences(),
        )
        if not self.chords:
            return song
        symbols = {_tick(at) + padding: chord for at, chord in self.chords.items()}
        return replace(song, chords=_chords(symbols, max(song.end, lines[-1] + padding)))

    def _part(self, written: WrittenPart, padding: int) -> Part:
        joined = join_ties(written.notes, self.later_endings)
        rows = [ROW(note) for note in joined if 0 <= note.pitch < 128]
        self.remarks[Remark.OUT_OF_RANGE] += len(joined) - len(rows)
        start, stop, pitch, velocity, spelling, fermata = np.array(rows, float).reshape(-1, 6).T
        limits.check(stop.max(initial=0), limits.MAX_QUARTERS, "beats")
        onset, end = np.maximum(ticks(start) + padding, 0), ticks(stop) + padding
        # Nothing has more than three sharps or flats, and a drum has no letter at all.
        spelling = np.where(written.drums | (spelling < -22) | (spelling > 26), UNSPELLED, spelling)
        notes = Notes(onset, np.maximum(end - onset, 1), pitch, velocity, spelling, fermata)
        # Where the pedal is changed, it comes up before it goes down.
        moves = sorted((_tick(at) + padding, down) for at, down in written.pedal)
        presses = pedal.presses(moves, int(end.max(initial=0)))
        return Part(written.name, notes, written.program, written.drums, presses)


def _tick(quarters: float) -> int:
    limits.check(quarters, limits.MAX_QUARTERS, "beats")
    return max(round(quarters * QUARTER), 0)


def _metres(stated: list[Metre], lines: list[int]) -> tuple[tuple[Metre, ...], int]:
    """The metres that put bar lines where the source has them, and how many bars need their own."""
    starts = [metre.start for metre in stated]
    metres: list[Metre] = []
    index = uneven = 0
    while index < len(lines) - 1:
        start = lines[index]
        given = stated[bisect_right(starts, start + NEAR) - 1]
        metre = Metre(start, given.numerator, given.denominator)
        index += 1
        if lines[index + 1 : index + 2] == [start + metre.bar]:
            index += 1  # one bar, split by a repeat sign or a double bar line
        length = lines[index] - start
        ends_early = index == len(lines) - 1 and length < metre.bar
        fits = ends_early or length == metre.bar
        metres.append(metre if fits else _irregular(metre, length))
        uneven += not fits
    return tidy(metres or stated, COMMON_TIME), uneven


def _irregular(metre: Metre, length: int) -> Metre:
    """A time signature for a bar of this length, or else one that the next bar can cut short."""
    for denominator in (metre.denominator, 4, 8, 16, 32):
        count, left = divmod(length * denominator, 4 * QUARTER)
        if not left and is_metre(count, denominator):
            return Metre(metre.start, count, denominator)
    quarters = -(-length // QUARTER)
    return Metre(metre.start, quarters, 4) if length > metre.bar and quarters < 256 else metre


def _chords(symbols: dict[int, Symbol | None], end: int) -> tuple[Chord, ...]:
    """Each chord symbol holds until the next."""
    times = [*sorted(start for start in symbols if start < end), end]
    return tuple(
        Chord(start, stop, *symbol) for start, stop in pairwise(times) if (symbol := symbols[start])
    )

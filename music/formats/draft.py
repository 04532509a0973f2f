"""A written score as its reader finds it, and the steps from there to a song.

Every format of notation has bar lines, upbeats and ties, so their readers share this. Times
in a draft are quarter notes from the first thing written, be it an upbeat.
"""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from music.chords import Chord
from music.formats import limits
from music.formats.changes import COMMON_TIME, DEFAULT_TEMPO, is_metre, signature, tidy
from music.formats.chord_symbols import Symbol
from music.formats.remarks import Remarks
from music.notes import Notes
from music.pitch import UNSPELLED, Mode
from music.song import Part, Song, Text
from music.time import QUARTER, Metre, Tempo

Time = Fraction | float

# Programs round the lengths of tuplets, so moments this close are taken to be the same.
SLACK = QUARTER // 40


@dataclass(slots=True)
class WrittenNote:
    onset: Time
    end: Time
    pitch: int
    spelling: int = UNSPELLED
    velocity: int = 80
    fermata: bool = False
    voice: str = ""
    starts_tie: bool = False
    ends_tie: bool = False


@dataclass
class WrittenPart:
    name: str = ""
    program: int = 0
    drums: bool = False
    notes: list[WrittenNote] = field(default_factory=list)


@dataclass
class Draft:
    title: str = ""
    composer: str = ""
    parts: list[WrittenPart] = field(default_factory=list)
    bar_lines: list[Time] = field(default_factory=list)
    metres: dict[Time, tuple[int, int]] = field(default_factory=dict)
    tempos: dict[Time, float] = field(default_factory=dict)
    keys: dict[Time, tuple[int, Mode | None]] = field(default_factory=dict)
    chords: dict[Time, Symbol | None] = field(default_factory=dict)  # None ends a chord
    sections: dict[Time, str] = field(default_factory=dict)
    remarks: Remarks = field(default_factory=Remarks)

    def finish(self) -> Song:
        limits.check(len(self.bar_lines), limits.MAX_BARS + 1, "bars")
        stated = tidy(
            (Metre(_tick(at), *metre) for at, metre in self.metres.items() if is_metre(*metre)),
            COMMON_TIME,
        )
        lines = sorted({0, *map(_tick, self.bar_lines)})
        pickup = lines[1] if len(lines) > 2 and lines[1] < stated[0].bar - SLACK else 0
        padding = stated[0].bar - pickup if pickup else 0

        def moved(at: Time) -> int:
            return _tick(at) + padding if at > 0 else 0

        parts = [
            Part(part.name, _notes(part.notes, padding), part.program, part.drums)
            for part in self.parts
            if part.notes
        ]
        if not pickup and len(stated) > 1 and lines[1:2] == [stated[1].start]:
            pickup = lines[1] if lines[1] < stated[1].bar else 0  # it has a signature of its own
        song = Song(
            parts=tuple(parts),
            metres=_metres(
                [replace(metre, start=metre.start and metre.start + padding) for metre in stated],
                [line and line + padding for line in lines],
            ),
            tempos=tidy(
                (Tempo(moved(at), qpm) for at, qpm in self.tempos.items() if 1 <= qpm <= 2000),
                DEFAULT_TEMPO,
            ),
            keys=tidy(signature(moved(at), *key) for at, key in self.keys.items()),
            pickup=pickup,
            title=self.title,
            composer=self.composer,
            texts=tuple(Text(moved(at), "section", name) for at, name in self.sections.items()),
            remarks=self.remarks.sentences(),
        )
        symbols = {max(_tick(at), 0) + padding: chord for at, chord in self.chords.items()}
        return replace(song, chords=_chords(symbols, max(song.end, lines[-1] + padding)))


def _tick(quarters: Time) -> int:
    return round(quarters * QUARTER)


def _metres(stated: list[Metre], lines: list[int]) -> tuple[Metre, ...]:
    """The metres that put bar lines where the source has them."""
    starts = [metre.start for metre in stated]
    metres, index = [], 0
    while index < len(lines) - 1:
        start = lines[index]
        metre = replace(stated[bisect_right(starts, start + SLACK) - 1], start=start)
        index += 1
        if lines[index + 1 : index + 2] == [start + metre.bar]:
            index += 1  # one bar, split by a repeat sign or a double bar line
        length = lines[index] - start
        ends_early = index == len(lines) - 1 and length < metre.bar
        metres.append(metre if ends_early or length == metre.bar else _irregular(metre, length))
    return tidy(metres or stated, COMMON_TIME)


def _irregular(metre: Metre, length: int) -> Metre:
    """A time signature for a bar of this length, or else one that the next bar can cut short."""
    for denominator in (metre.denominator, 4, 8, 16, 32):
        count, left = divmod(length * denominator, 4 * QUARTER)
        if not left and is_metre(count, denominator):
            return Metre(metre.start, count, denominator)
    quarters = -(-length // QUARTER)
    return Metre(metre.start, quarters, 4) if length > metre.bar and quarters < 256 else metre


def _notes(written: list[WrittenNote], padding: int) -> Notes:
    rows = []
    for note in _join_ties(written):
        if 0 <= note.pitch < 128:
            limits.check(note.end, limits.MAX_QUARTERS, "beats")
            onset, end = _tick(note.onset), _tick(note.end)
            duration = max(end - onset, 1)
            rows.append(
                (onset + padding, duration, note.pitch, note.velocity, note.spelling, note.fermata)
            )
    return Notes(*zip(*rows, strict=True))


def _join_ties(written: list[WrittenNote]) -> list[WrittenNote]:
    """Ties are joined pitch by pitch, since only some notes of a chord may be tied.

    A tie may cross into another voice if its end is marked. An unmarked end is often forgotten.
    """
    joined = []
    waiting: dict[tuple[int, int], list[WrittenNote]] = {}  # by pitch and end, in units of SLACK
    for note in sorted(written, key=lambda note: (float(note.onset), not note.ends_tie)):
        moment = _tick(note.onset) // SLACK
        queues = [waiting.get((note.pitch, moment + step), []) for step in (0, -1, 1)]
        found = [(queue, held) for queue in queues for held in queue[:16]]
        own = [pair for pair in found if pair[1].voice == note.voice]
        if matches := own or (found if note.ends_tie else []):
            queue, whole = matches[0]
            queue.remove(whole)
            whole.end, whole.voice = note.end, note.voice
            whole.fermata |= note.fermata
        else:
            whole = note
            joined.append(whole)
        if note.starts_tie:
            waiting.setdefault((note.pitch, _tick(note.end) // SLACK), []).append(whole)
    return joined


def _chords(symbols: dict[int, Symbol | None], end: int) -> tuple[Chord, ...]:
    """Each chord symbol holds until the next."""
    times = [*sorted(start for start in symbols if start < end), end]
    return tuple(
        Chord(start, stop, *symbol) for start, stop in pairwise(times) if (symbol := symbols[start])
    )

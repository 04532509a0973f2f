"""A song as three lines of steps, at four bytes a step: its tune, its chords and its drum beat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from music.analysis import Analysis, analyse
from music.analysis.lead import pitched_parts
from music.analysis.turns import Turn, tune_rows
from music.chords import QUALITIES, Chord
from music.notes import Notes
from music.song import Song
from music.time import QUARTER, Ints

VERSION = 2  # raise it when the same song would give other bytes
MOST_STEPS = 4_000  # of a line; the rest of a song is not searched

Aspect = Literal["melody", "rhythm", "harmony", "drums"]
LINE_OF: dict[Aspect, str] = {
    "melody": "tune",
    "rhythm": "tune",
    "harmony": "chords",
    "drums": "beat",
}

# A value is a pitch, a chord or a set of drums. A gap is the time until the next step, in twelfths
# of a doubling above SHORTEST, so that playing at half speed adds 12 to every gap.
STEP = np.dtype([("value", "u1"), ("gap", "u1"), ("bar", "<u2")])
Steps = NDArray[np.void]
SHORTEST, LONGEST = QUARTER // 16, 8 * QUARTER
TOGETHER = QUARTER // 10  # notes this close were meant as one moment

# A chord's value is its root, plus 12 times its place here. Any other chord counts as major.
TRIADS = ("major", "minor", "diminished")
KICKS, SNARES = (35, 36), (37, 38, 39, 40)


@dataclass(frozen=True)
class Fingerprint:
    """Each line is an array of `STEP`, and is empty where the song has no such thing."""

    tune: bytes = b""
    chords: bytes = b""
    beat: bytes = b""

    def line(self, aspect: Aspect) -> bytes:
        line: bytes = getattr(self, LINE_OF[aspect])
        return line


def fingerprint(song: Song, analysis: Analysis | None = None) -> Fingerprint:
    analysis = analysis or analyse(song)
    drums = Notes.join(part.notes for part in song.parts if part.drums)
    return Fingerprint(
        tune=b"" if analysis.lead is None else _tune(song, analysis.lead, analysis.turns),
        chords=_chords(song, analysis.chords),
        beat=_beat(song, drums) if len(drums) else b"",
    )


def steps(line: bytes, bars: tuple[int, int] | None = None) -> Steps:
    """A line's steps, or those in some bars. A pickup comes with bar 1."""
    found = np.frombuffer(line, STEP)
    if bars is None:
        return found
    bar = np.maximum(found["bar"], 1)
    inside: Steps = found[(bar >= bars[0]) & (bar <= max(bars[1], 1))]
    return inside


def _chords(song: Song, chords: Sequence[Chord]) -> bytes:
    """The changes of triad. Sevenths and inversions are what arrangers change first."""
    value = np.array([chord.root + 12 * _triad(chord.quality) for chord in chords])
    changes = np.diff(value, prepend=-1) != 0
    return _line(song, np.array([chord.start for chord in chords])[changes], value[changes])


def _triad(quality: str) -> int:
    shapes = [QUALITIES[triad].intervals for triad in TRIADS]
    shape = QUALITIES[quality].intervals[:3]
    return shapes.index(shape) if shape in shapes else 0


def _tune(song: Song, lead: int, turns: Sequence[Turn]) -> bytes:
    parts = {index: song.parts[index].notes for index in pitched_parts(song)}
    for index in parts.keys() & {lead, *(turn.part for turn in turns)}:
        parts[index] = parts[index].replace(onset=_gathered(parts[index].onset))
    line = Notes.join(parts[index][rows] for index, rows in tune_rows(parts, lead, turns).items())
    return _line(song, line.onset, line.pitch)


def _beat(song: Song, drums: Notes) -> bytes:
    """Kicks and snares carry a groove. Other drums count only where there are none."""
    value = np.isin(drums.pitch, KICKS) + 2 * np.isin(drums.pitch, SNARES)
    # Ghost notes are felt more than heard, and nobody would enter them.
    loudest = np.array([drums.velocity[value == kind].max(initial=0) for kind in range(3)])
    heard = (3 * drums.velocity >= loudest[value]) & ((value > 0) | ~value.any())
    onsets, first = np.unique(_gathered(drums.onset[heard]), return_index=True)
    return _line(song, onsets, np.bitwise_or.reduceat(value[heard], first))


def _gathered(onsets: Ints) -> Ints:
    """Each onset moved back to the one that began its spread chord or flam."""
    gathered, began = [], -TOGETHER
    for onset in onsets.tolist():
        began = onset if onset - began >= TOGETHER else began
        gathered.append(began)
    return np.array(gathered, dtype=np.int64)


def _line(song: Song, onsets: Ints, values: ArrayLike) -> bytes:
    if not len(onsets):
        return b""
    line = np.zeros(len(onsets), STEP)
    gaps = np.diff(onsets, append=song.end).clip(SHORTEST, LONGEST)
    bar = np.searchsorted([bar.start for bar in song.bars], onsets + TOGETHER, "right") - 1
    line["value"] = values
    line["gap"] = np.rint(12 * np.log2(gaps / SHORTEST))
    line["bar"] = np.minimum(bar + song.bars[0].number, np.iinfo(np.uint16).max)
    return line[:MOST_STEPS].tobytes()

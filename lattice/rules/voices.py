"""Which note each voice has at each moment of a song.

Parts named Soprano, Alto, Tenor and Bass are the voices, whatever else plays. So are up to four
parts that each play one note at a time. Anything thicker is reduced, as `REDUCTION` says.
"""

from typing import NamedTuple

import numpy as np

from lattice.rules.collection import Collection
from music import QUARTER, Notes, Song
from music.time import Ints

REDUCTION = (
    "Music that is not written as one to four single lines is reduced. It gets as many voices as "
    "usually sound together, up to four. At each onset the highest and lowest notes are kept, then "
    "inner notes from the top down, new note names before doublings. Moments with too few notes "
    "are skipped, and drums are ignored."
)

CHOIR = ("soprano", "alto", "tenor", "bass")
LINES = {
    1: ("melody",),
    2: ("top line", "bass line"),
    3: ("top line", "middle line", "bass line"),
    4: ("top line", "second line", "third line", "bass line"),
}
SPREAD = QUARTER // 16  # a player's notes this close together are one chord
SILENT = -1


class Voiced(NamedTuple):
    notes: Notes
    ticks: Ints
    sounding: Ints  # [moment, voice]: an index into `notes`, or SILENT
    reduced: bool


def find_voices(song: Song, count: int | None = None) -> Voiced:
    parts = [part for part in song.parts if len(part.notes) and not part.drums]
    named = [[p.notes for p in parts if p.name.lower().startswith(name)] for name in CHOIR]
    if all(named) and all(_is_line(found[0]) for found in named):
        return _direct([found[0] for found in named])
    if 0 < len(parts) <= 4 and all(_is_line(part.notes) for part in parts):
        return _direct(sorted((part.notes for part in parts), key=lambda line: -line.pitch.mean()))
    return _reduced(song.pitched, count)


def voice_names(collection: Collection) -> tuple[str, ...]:
    """A choir's for music written in four parts, and otherwise plainer ones."""
    count = len(collection.voices)
    return CHOIR if count == len(CHOIR) and not collection.picked else LINES[count]


def _is_line(notes: Notes) -> bool:
    """Legato overlaps and the odd double stop do not make a part chordal."""
    overlap = notes.end[:-1] - notes.onset[1:]
    return bool((2 * overlap > notes.duration[:-1]).sum() <= 0.1 * len(notes))


def _moments(onsets: Ints) -> tuple[Ints, Ints]:
    """When each chord starts, and when its last note does."""
    times = np.unique(onsets)
    first = np.ones(len(times), dtype=bool)
    for at in np.flatnonzero(np.diff(times) < SPREAD) + 1:
        start = at - 1
        while not first[start]:
            start -= 1
        first[at] = times[at] - times[start] >= SPREAD
    return times[first], times[np.roll(first, -1)]


def _direct(lines: list[Notes]) -> Voiced:
    notes = Notes.join(lines)
    ticks, settled = _moments(notes.onset)
    # Joining sorts the notes, so follow each one to its new place.
    keys = [
        np.concatenate([getattr(line, c) for line in lines]) for c in ("duration", "pitch", "onset")
    ]
    place = np.argsort(np.lexsort(keys))
    sounding, first = [], 0
    for line in lines:
        latest = np.searchsorted(line.onset, settled, side="right") - 1
        heard = (latest >= 0) & (line.end[latest] > ticks)
        sounding.append(np.where(heard, place[first + latest], SILENT))
        first += len(line)
    return Voiced(notes, ticks, np.stack(sounding, axis=1), reduced=False)


def _reduced(notes: Notes, count: int | None) -> Voiced:
    ticks, settled = _moments(notes.onset)
    pitches, ends = notes.pitch.tolist(), notes.end.tolist()
    chords: list[list[int]] = []
    held: dict[int, int] = {}  # each sounding pitch's note
    first = 0
    begun = np.searchsorted(notes.onset, settled, side="right")
    for tick, last in zip(ticks.tolist(), begun.tolist(), strict=True):
        held = {pitch: note for pitch, note in held.items() if ends[note] > tick + SPREAD}
        held.update((pitches[note], note) for note in range(first, last))
        chords.append([held[pitch] for pitch in sorted(held, reverse=True)])
        first = last
    count = count or min(int(np.median([len(chord) for chord in chords] or [1])), 4)
    sounding = np.array([_pick(chord, count, pitches) for chord in chords], dtype=np.int64)
    return Voiced(notes, ticks, sounding.reshape(-1, count), reduced=True)


def _pick(chord: list[int], count: int, pitches: list[int]) -> list[int]:
    if len(chord) < count:
        return [SILENT] * count
    wanted = [chord[0], chord[-1]]
    names = {pitches[note] % 12 for note in wanted}
    doublings: list[int] = []
    for note in chord[1:-1]:
        (doublings if pitches[note] % 12 in names else wanted).append(note)
        names.add(pitches[note] % 12)
    return sorted((wanted + doublings)[:count], key=lambda note: -pitches[note])

"""One thing amiss with a candidate: how to say it, and how to mend it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from music import QUARTER, Notes, Song
from music.song import cut_chords
from scoring.corrections.doubling import without_melody


@dataclass(frozen=True)
class Correction:
    """`amount` is in quarter notes later, semitones up, or times as long. A removal has 0."""

    kind: Literal["shift", "transpose", "stretch", "remove_melody"]
    amount: float
    words: str  # what was noticed
    action: str  # a label for the button

    def apply(self, candidate: Song, melody: Song) -> Song:
        """The mended candidate. One that is moved in time takes the melody's metre and tempo."""
        match self.kind:
            case "shift":
                return _retimed(candidate, melody, 1, round(self.amount * QUARTER))
            case "stretch":
                return _retimed(candidate, melody, self.amount, 0)
            case "transpose":
                return candidate.transposed(round(self.amount))
            case "remove_melody":
                return without_melody(candidate, melody)[0]
        raise ValueError(f"{self.kind!r} is not a kind of correction")


REMOVAL = Correction(
    "remove_melody",
    0.0,
    "The melody itself is still in this accompaniment, which skews its score.",
    "Take the melody out",
)


def shift(quarters: float, melody: Song) -> Correction:
    ticks, metre = round(abs(quarters) * QUARTER), melody.main_metre
    bars, beats = ticks / metre.bar, round(ticks / metre.beat, 2)
    span = _count(bars, "bar") if bars.is_integer() else _count(beats, "beat")
    if quarters < 0:
        words = f"This seems to come in {span} after the melody, as if it had a count-in."
        return Correction("shift", quarters, words, f"Move {span} earlier")
    words = f"This seems to run {span} ahead of the melody."
    return Correction("shift", quarters, words, f"Move {span} later")


def transposition(semitones: int) -> Correction:
    size = _count(abs(semitones), "semitone")
    side, way = ("below", "up") if semitones > 0 else ("above", "down")
    words = f"This seems to be in another key, {size} {side} the melody's."
    return Correction("transpose", float(semitones), words, f"Move {way} {size}")


def stretch(factor: float) -> Correction:
    pace, action = ("twice", "Halve its speed") if factor > 1 else ("half", "Double its speed")
    words = f"This seems to be written {pace} as fast as the melody."
    return Correction("stretch", factor, words, action)


def _count(number: float, thing: str) -> str:
    return f"{number:g} {thing}{'' if number == 1 else 's'}"


def _retimed(song: Song, melody: Song, factor: float, offset: int) -> Song:
    def when(tick: int) -> int:
        return round(tick * factor) + offset

    def moved(notes: Notes) -> Notes:
        onset, end = np.maximum(np.rint(np.array([notes.onset, notes.end]) * factor) + offset, 0)
        left = end > onset
        return notes[left].replace(onset=onset[left], duration=(end - onset)[left])

    chords = [replace(chord, start=when(chord.start), end=when(chord.end)) for chord in song.chords]
    keys = {max(when(key.start), 0) if key.start else 0: key for key in song.keys}
    return replace(
        song,
        parts=tuple(replace(part, notes=moved(part.notes)) for part in song.parts),
        chords=cut_chords(chords, 0, when(song.end)),
        keys=tuple(replace(key, start=start) for start, key in keys.items()),
        metres=melody.metres,
        tempos=melody.tempos,
        pickup=melody.pickup,
    )

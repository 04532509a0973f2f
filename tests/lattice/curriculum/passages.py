"""Short passages written as text.

A chord is its notes from the bass up, with "-" for a held note, and commas part the chords. Each
lasts a beat, unless the next starts with "+" and takes its second half. "^" marks a fermata.
"""

import re

import music
from lattice.rules import Collection, slice_song
from music import QUARTER, Key, Notes, Part, Song
from music.pitch import pitch_at, spelling_of

CHORDS = {
    "I": "C3 G3 E4 C5",
    "I6": "E3 G3 C4 C5",
    "I64": "G2 G3 E4 C5",
    "ii": "D3 A3 F4 D5",
    "II": "D3 A3 F#4 D5",
    "iii": "E3 G3 E4 B4",
    "IV": "F3 A3 F4 C5",
    "V": "G2 G3 D4 B4",
    "V6": "B2 G3 D4 D5",
    "V7": "G2 G3 F4 B4",
    "vi": "A2 A3 E4 C5",
    "III": "E3 G#3 E4 B4",
}
NOTE = re.compile(r"([A-G])([#b]?)(\d)")


def four_parts(text: str) -> Song:
    voices: list[list[list[int]]] = [[], [], [], []]
    chords = [chord.strip() for chord in text.split(",")]
    now = 0
    for chord, following in zip(chords, [*chords[1:], ""], strict=True):
        length = QUARTER // 2 if "+" in chord + following else QUARTER
        name = chord.strip("+^")
        for notes, note in zip(voices, CHORDS.get(name, name).split(), strict=True):
            if note == "-":
                notes[-1][1] += length
                continue
            letter, sign, octave = NOTE.fullmatch(note).groups()
            spelling = spelling_of(letter, {"#": 1, "b": -1, "": 0}[sign])
            notes.append([now, length, pitch_at(spelling, int(octave)), 80, spelling, "^" in chord])
        now += length
    lines = zip(("Soprano", "Alto", "Tenor", "Bass"), reversed(voices), strict=True)
    return Song(tuple(Part(name, Notes(*zip(*notes, strict=True))) for name, notes in lines))


def harmony(text: str, key: str = "passage") -> Collection:
    """In C major, or in A minor after "minor:"."""
    mode, _, chords = text.rpartition(":")
    return slice_song(four_parts(chords), key, Key(0, mode or "major"))


def melody(bars: str) -> Collection:
    """Bars of four quavers in ABC, in C major, with spaces for bar lines."""
    abc = f"X:1\nM:2/4\nL:1/8\nK:C\n{'|'.join(bars.split())}|]\n"
    return slice_song(music.read_bytes(abc.encode()), "tune", Key(0))

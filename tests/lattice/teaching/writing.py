"""Chords written out by name, from the soprano down."""

import re

from lattice.teaching import CHECKS, Phrase, WritingTask
from lattice.teaching.chords import Chords
from music.pitch import pitch_at, spelling_of


def phrase(text, lengths=None, **rest):
    """Such as "E5 G4 C4 C3, D5 G4 B3 -", where a dash is a blank."""
    pitch = [[_pitch(name) for name in chord.split()] for chord in text.split(",")]
    return Phrase(pitch=pitch, lengths=lengths or [1] * len(pitch), **{"closes": False} | rest)


def faults(id, written):
    """Each as its chord, counted from 1, and its voices."""
    return [
        (at + 1, "".join("SATB"[voice] for voice in case.voices))
        for case in CHECKS[id].cases(Chords.trying(written))
        for at in (case.applies & case.breaks).nonzero()[0].tolist()
    ]


def under_the_tune(original):
    """A task in which all but the soprano is free."""
    free = [(chord, voice) for chord in range(len(original.pitch)) for voice in (1, 2, 3)]
    start = [[chord[0], 0, 0, 0] for chord in original.pitch]
    return WritingTask(kind="harmonise", prompt="", original=original, start=start, free=free)


def _pitch(name):
    if name == "-":
        return 0
    letter, sharp, octave = re.fullmatch(r"([A-G])(#?)(\d)", name).groups()
    return pitch_at(spelling_of(letter, len(sharp)), int(octave))

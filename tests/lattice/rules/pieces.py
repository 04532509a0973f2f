"""Small songs and collections, made to order."""

import numpy as np

from lattice.rules import collect, slice_song
from music import QUARTER, Key, Notes, Part, Song


def line(pitches, name="", length=QUARTER):
    """One note after another. None is a rest."""
    at = [index for index, pitch in enumerate(pitches) if pitch is not None]
    return Part(name, Notes(np.array(at) * length, length, [pitches[index] for index in at]))


def song_of(chords, names=("",) * 4):
    voices = zip(*chords, strict=True)
    return Song(tuple(line(voice, name) for voice, name in zip(voices, names, strict=False)))


def keyboard(chords):
    notes = [(at * QUARTER, pitch) for at, chord in enumerate(chords) for pitch in chord]
    onsets, pitches = zip(*notes, strict=True)
    return Song((Part("Piano", Notes(onsets, QUARTER, pitches)),))


def in_c(*songs, name=""):
    return collect((slice_song(song, tonality=Key(0)) for song in songs), name)


def noise(count, lowest=(72, 60, 48, 36), seed=0, name=""):
    """Each voice anywhere in an octave of its own."""
    chords = np.random.default_rng(seed).integers(12, size=(count, len(lowest))) + lowest
    return in_c(song_of(chords.tolist()), name=name)

"""Small collections: some written out here, and some real."""

import re
from functools import cache

import numpy as np

from lattice.rules import chorale, chorale_keys, collect, slice_song
from music import QUARTER, Key, Notes, Part, Song
from music.pitch import pitch_at, spelling_of
from music.starters import STARTERS

C_MAJOR = "C5 G4 E4 C3"
G7_OVER_B = "D5 G4 F4 B2"


def pitch(name):
    letter, accidental, octave = re.fullmatch(r"([A-G])([#b]?)(\d)", name).groups()
    return pitch_at(spelling_of(letter, {"#": 1, "b": -1, "": 0}[accidental]), int(octave))


def song_of(chords, up=0, title="Exercise"):
    """A chord on each beat of 4/4. Each is its voices' pitches from the top down: "C5 G4 E4 C3"."""
    lines = zip(*([pitch(name) + up for name in chord.split()] for chord in chords), strict=True)
    onsets = [beat * QUARTER for beat in range(len(chords))]
    names = ("Soprano", "Alto", "Tenor", "Bass")
    parts = (
        Part(name, Notes(onsets, QUARTER, line)) for name, line in zip(names, lines, strict=False)
    )
    return Song(tuple(parts), title=title)


def written(*pieces, mode="major", name=""):
    """A collection of pieces in C major or A minor, whose keys are "0", "1" and so on."""
    parts = (slice_song(song_of(chords), str(at), Key(0, mode)) for at, chords in enumerate(pieces))
    return collect(parts, name)


@cache
def chorale_songs():
    return {key: chorale(key) for key in chorale_keys()[:40]}


@cache
def some_chorales():
    return collect((slice_song(song, key) for key, song in chorale_songs().items()), "Chorales")


@cache
def starters(voices):
    parts = (slice_song(starter.load(), slug) for slug, starter in STARTERS.items())
    return collect(parts, "Starters", voices)


@cache
def thick():
    """Random chords of six notes in one part, which have to be reduced."""
    random, onsets = np.random.default_rng(0), np.arange(60).repeat(6) * QUARTER
    chords = (
        [random.choice(range(36, 90), 6, replace=False) for _ in range(60)] for _ in range(12)
    )
    songs = (Song((Part("Piano", Notes(onsets, QUARTER, np.ravel(each))),)) for each in chords)
    return collect((slice_song(song, str(at), Key(0)) for at, song in enumerate(songs)), "Thick")

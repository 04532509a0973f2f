"""Telling that two files hold the same music. This runs in a sandbox, so it knows no Django.

Both digests leave out what formats and programs change: names, instruments, the order and division
of parts, tempo, silence at the start, and how long and loud each note is.
"""

import hashlib

import numpy as np

from music import QUARTER, Song
from music.time import Ints

GRID = QUARTER // 24  # what is left of a note's time after any format has rounded it


def notes_digest(song: Song) -> str:
    """The same for songs that strike the same notes in the same rhythm, however they are barred."""
    onset, sound = _notes(song)
    return _digest(_strikes(onset - onset.min(), sound))


def bars_digest(song: Song) -> str:
    """The same for a score and for a file that plays its repeats out: each different bar, once."""
    onset, sound = _notes(song)
    ends = np.array([bar.end for bar in song.bars])
    bar = np.searchsorted(ends[:-1], onset + GRID // 2, side="right")
    cuts = np.flatnonzero(np.diff(bar)) + 1
    # Counted back from the bar line, an upbeat is the same in a short bar and in a full one.
    bars = map(_strikes, np.split(ends[bar] - onset, cuts), np.split(sound, cuts))
    return _digest(b"|".join(dict.fromkeys(bars)))


def _notes(song: Song) -> tuple[Ints, Ints]:
    """In order, when each note starts and what it sounds."""
    onset = np.concatenate([part.notes.onset for part in song.parts])
    sound = np.concatenate([part.notes.pitch + 128 * part.drums for part in song.parts])
    order = np.argsort(onset)
    return onset[order], sound[order]


def _strikes(time: Ints, sound: Ints) -> bytes:
    return np.unique((time + GRID // 2) // GRID * 256 + sound).astype("<i8").tobytes()


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=16).hexdigest()

"""A clip as a song."""

from dataclasses import replace

import numpy as np

from lattice.teaching.lesson import Clip
from music import QUARTER, Notes, Part, Song
from music.starters import STARTERS

BASS_DRUM, SIDE_STICK = 36, 37

Note = tuple[int, int, int]  # its onset in ticks, its pitch and its part


def song_of(clip: Clip) -> Song:
    """Raises ValueError for a starter piece or bars that do not exist."""
    if clip.phrase is None:
        if clip.starter not in STARTERS:
            raise ValueError(f"there is no starter piece called {clip.starter!r}")
        return STARTERS[clip.starter].load().excerpt(*clip.bars)
    song = clip.phrase.song()
    metre = song.metres[0]
    if not clip.pulse:
        return song
    beats = np.arange(metre.bar if song.pickup else 0, song.end, metre.beat)
    strong = beats % metre.bar == 0
    drum = Notes(beats, QUARTER // 4, np.where(strong, BASS_DRUM, SIDE_STICK), 60 + 67 * strong)
    return replace(song, parts=(*song.parts, Part("Drum", drum, drums=True)))


def marks_of(clip: Clip) -> tuple[list[Note], list[Note]]:
    """The marked notes and those that lead to them, as the song has them."""
    if (phrase := clip.phrase) is None:
        return [], []
    onsets = phrase.onsets()
    marked, given = (
        [(int(onsets[chord, voice]), phrase.pitch[chord][voice], voice) for chord, voice in places]
        for places in (clip.marked, clip.given)
    )
    return marked, [note for note in given if note not in marked]

"""How finely a file must count time to hold a song exactly."""

import math

import numpy as np

from music.song import Song
from music.time import QUARTER


def file_tick(song: Song) -> int:
    """Our ticks in each of the file's: 480 to a quarter note, or finer only where needed."""
    times = [
        change.start for changes in (song.metres, song.tempos, song.keys) for change in changes
    ]
    times += [time for part in song.parts for press in part.pedal for time in press]
    columns = (column for part in song.parts for column in (part.notes.onset, part.notes.duration))
    return math.gcd(QUARTER // 480, *times, *(int(np.gcd.reduce(column)) for column in columns))

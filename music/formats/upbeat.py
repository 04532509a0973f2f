"""Recognise an upbeat in formats that have no way to state one."""

from dataclasses import replace

from music.song import Song
from music.time import QUARTER


def with_pickup(song: Song) -> Song:
    """Mark the first bar as an upbeat if it is short, or silent for a third of its length."""
    played = [part for part in song.parts if len(part.notes)]
    onsets = [int(part.notes.onset[0]) for part in played]
    first, *later = song.metres
    bar = min(first.bar, later[0].start) if later else first.bar
    silence = min(onsets, default=bar)
    if bar - silence <= QUARTER // 10:  # an empty bar, or a downbeat played a little early
        return song
    silence -= silence % (QUARTER // 4)
    short = bool(later) and later[0].start == bar < later[0].bar
    goes_on = any(part.notes.onset[-1] >= bar for part in played) or bar < song.end
    is_upbeat = goes_on and (short or 3 * silence >= bar)
    return replace(song, pickup=bar - silence) if is_upbeat else song

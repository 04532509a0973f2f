"""Plain chords and a bass under a composed tune."""

from dataclasses import replace

from lattice.fragments import decompose, recompose
from music import Analysis, Key, Song


def with_backing(tune: Song, key: Key) -> Song:
    """The tune stays exactly as it is, and comes first."""
    if not tune.chords:
        return tune
    own = decompose(tune, Analysis(0, key, tune.chords))
    mix = recompose(
        melody=own.melody, rhythm=own.rhythm, harmony=own.harmony, priority=("harmony",)
    )
    backing = (part for part, role in zip(mix.song.parts, mix.roles, strict=True) if role != "lead")
    return replace(tune, parts=(*tune.parts, *backing))

"""Counting in steps of a key's scale, where 7 steps make an octave."""

from functools import lru_cache

from music import Chord, Key
from music.pitch import pitch_class


def degree(pitch: int, key: Key) -> int:
    """Steps above the lowest tonic. A sharpened or flattened note counts as its letter does."""
    return _degrees(key)[pitch]


def at_degree(steps: int, key: Key, chord: Chord | None = None) -> int:
    octaves, step = divmod(steps, 7)
    bend = (scale_under(key, chord)[step] - key.scale[step] + 6) % 12 - 6
    return key.tonic + 12 * octaves + (key.scale[step] - key.tonic) % 12 + bend


def scale_under(key: Key, chord: Chord | None) -> tuple[int, ...]:
    """The key's pitch classes, bent to a chord's own: E major turns A minor's G into G♯."""
    return _bent(key, chord.pitch_classes) if chord else key.scale


@lru_cache(maxsize=1024)
def _bent(key: Key, tones: tuple[int, ...]) -> tuple[int, ...]:
    scale = list(key.scale)
    for tone in tones:
        if scale[step := degree(tone, key) % 7] not in tones:
            scale[step] = tone
    return tuple(scale)


@lru_cache(maxsize=32)
def _degrees(key: Key) -> tuple[int, ...]:
    def of(pitch: int) -> int:
        flattest = key.fifths - 1
        plain = pitch_class(flattest + (key.spell(pitch) - flattest) % 7)
        octaves = (pitch + (plain - pitch + 6) % 12 - 6 - key.tonic) // 12
        return 7 * octaves + key.scale.index(plain)

    return tuple(map(of, range(128)))

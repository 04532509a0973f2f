"""From a piece to what a style stores of it. This runs in a sandbox, so it knows no Django."""

from dataclasses import dataclass, replace
from itertools import islice

import music
from lattice import curriculum
from lattice.rules import Collection, slice_song
from motet.schema import one_line
from music import storage

MOST_TUNES = 200  # in one file


@dataclass(frozen=True)
class Reading:
    key: str
    name: str
    song: bytes
    slices: bytes


def read_file(data: bytes, name: str, key: str) -> list[Reading]:
    """A book of tunes gives many pieces. The first keeps the key."""
    songs = list(islice(music.read_all(data, name), MOST_TUNES + 1))
    if len(songs) > MOST_TUNES:
        raise music.ReadError(f"This file has more than {MOST_TUNES} tunes. Split it up.")
    keys = [key, *(f"{key}-{index}" for index in range(1, len(songs)))]
    timed = (music.retime(song).song for song in songs)
    return [_sliced(song, key) for song, key in zip(timed, keys, strict=True)]


def read_packed(data: bytes, key: str) -> list[Reading]:
    return [_sliced(storage.unpack(data)[0], key, data)]


def read_installed(key: str) -> list[Reading]:
    """A piece of a built-in style."""
    return [_reading(curriculum.song(key), key, curriculum.piece(key))]


def _sliced(song: music.Song, key: str, packed: bytes = b"") -> Reading:
    song = replace(song, title=one_line(song.title)[:120] or "Untitled")
    return _reading(song, key, slice_song(song, key), packed)


def _reading(song: music.Song, key: str, slices: Collection, packed: bytes = b"") -> Reading:
    packed = packed or storage.pack(song, music.analyse(song))
    return Reading(key, song.title, packed, slices.to_bytes())

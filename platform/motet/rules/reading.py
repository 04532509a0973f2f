"""From a piece to what a style stores of it. This runs in a sandbox, so it knows no Django."""

from dataclasses import dataclass, replace

import music
from lattice import curriculum
from lattice.rules import Collection, slice_song
from motet.library.reading import songs_in
from motet.schema import one_line
from music import storage


@dataclass(frozen=True)
class Reading:
    key: str
    name: str
    song: bytes
    slices: bytes


def read_file(data: bytes, name: str, key: str) -> list[Reading]:
    """A book of tunes gives many pieces. The first keeps the key."""
    songs = songs_in(data, name)
    keys = [key, *(f"{key}-{index}" for index in range(1, len(songs)))]
    return [_sliced(song, key) for song, key in zip(songs, keys, strict=True)]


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

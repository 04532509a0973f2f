"""Read a song from a file of any supported format."""

import os
from dataclasses import replace
from pathlib import Path

from music.formats.errors import ReadError
from music.song import Song


def read(path: str | os.PathLike[str]) -> Song:
    """The song in a file. Raises `ReadError`, and nothing else, if there is none."""
    path = Path(path)
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ReadError(f"{path.name} cannot be opened: {error.strerror}.") from error
    return read_bytes(data, path.name)


def read_bytes(data: bytes, name: str = "") -> Song:
    """The song in a file's content. `name` only gives a title to a song that has none."""
    from music.formats.midi import reader

    try:
        song = reader.read(data)
    except Exception as error:
        raise ReadError("This file is not music that Motet can read.") from error
    if not song.parts:
        raise ReadError("This file has no notes in it.")
    return replace(song, title=song.title or Path(name).stem)

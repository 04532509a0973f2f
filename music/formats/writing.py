"""Write a song in any supported format."""

import os
from pathlib import Path
from typing import Literal

from music.formats.errors import WriteError
from music.song import Song

Format = Literal["midi", "musicxml", "json", "wav"]

ENDINGS: dict[str, Format] = {
    ".mid": "midi",
    ".midi": "midi",
    ".musicxml": "musicxml",
    ".xml": "musicxml",
    ".mxl": "musicxml",
    ".json": "json",
    ".wav": "wav",
}


def write(song: Song, path: str | os.PathLike[str], soundfont: Path | None = None) -> None:
    """Save a song in the format that the path's ending names."""
    path = Path(path)
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise WriteError(f"Cannot tell how to write {path.name}. End it in {', '.join(ENDINGS)}.")
    data = encode(song, ENDINGS[ending], soundfont)
    if ending == ".mxl":
        from music.formats.markup import pack

        data = pack(data)
    try:
        path.write_bytes(data)
    except OSError as error:
        raise WriteError(f"{path} cannot be written: {error.strerror}.") from error


def encode(song: Song, format: Format, soundfont: Path | None = None) -> bytes:
    """The content of a file that holds the song. A WAV is played on `soundfont`'s instruments."""
    if format == "midi":
        from music.formats.midi import writer

        return writer.write(song)
    if format == "musicxml":
        from music.notation import layout, musicxml

        return musicxml.serialise(layout.lay_out(song, exact=True))
    if format == "json":
        from music.formats import muspy_json

        return muspy_json.write(song)
    if format == "wav":
        from music.formats import wav

        return wav.write(song, soundfont or wav.bundled_soundfont())
    raise WriteError(f"{format!r} is not a format. Choose midi, musicxml, json or wav.")

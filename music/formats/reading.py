"""Read a song from a file of any supported format."""

import os
from dataclasses import replace
from pathlib import Path

from music.formats import limits
from music.formats.detect import Kind, detect
from music.formats.errors import ReadError
from music.formats.text import decode
from music.song import Song

NAMES: dict[Kind | None, str] = {
    "midi": "MIDI file",
    "musicxml": "MusicXML file",
    "mxl": "compressed MusicXML file",
    "abc": "ABC file",
    "kern": "kern file",
    "json": "MusPy JSON file",
    None: "file",
}


def read(path: str | os.PathLike[str]) -> Song:
    """The song in a file. Raises `ReadError`, and nothing else, if there is none."""
    path = Path(path)
    try:
        if path.is_dir():
            raise ReadError(f"{path} is a folder. Choose a music file inside it.")
        with path.open("rb") as file:
            data = file.read(2**20)  # most files end here, without a large buffer
            if len(data) == 2**20:
                data += file.read(limits.MAX_BYTES)
    except FileNotFoundError as error:
        raise ReadError(f"There is no file called {path}. Check the name.") from error
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ReadError(f"{path} cannot be opened: {reason}.") from error
    return read_bytes(data, path.name)


def read_bytes(data: bytes, name: str = "") -> Song:
    """The song in a file's content. `name` only gives a title to a song that has none."""
    limits.check_size(len(data))
    kind = None
    try:
        kind = detect(data)
        song = _parse(data, kind)
    except ReadError:
        raise
    except Exception as error:  # the libraries fail on damaged files in every possible way
        raise ReadError(
            f"This {NAMES[kind]} is damaged or cut short. Export or download it again."
        ) from error
    _check(song)
    return replace(song, title=song.title or Path(name).stem)


def _parse(data: bytes, kind: Kind) -> Song:
    if kind == "midi":
        from music.formats.midi import reader as midi

        return midi.read(data)
    if kind == "json":
        from music.formats import muspy_json

        return muspy_json.read(data)
    if kind == "abc":
        from music.formats.abc import reader as abc

        return abc.read(decode(data))
    from music.formats.musicxml import document
    from music.formats.musicxml import reader as musicxml

    return musicxml.read(document.unpack(data) if kind == "mxl" else data)


def _check(song: Song) -> None:
    notes = sum(len(part.notes) for part in song.parts)
    if not notes:
        raise ReadError("This file has no notes in it. Add some, or choose another file.")
    limits.check(notes, limits.MAX_NOTES, "notes")
    limits.check(len(song.parts), limits.MAX_PARTS, "parts")
    ends = [*(min(metre.start, song.end) for metre in song.metres[1:]), song.end]
    spans = ((end - metre.start, metre.bar) for metre, end in zip(song.metres, ends, strict=True))
    limits.check(sum(-(-span // bar) for span, bar in spans if span > 0), limits.MAX_BARS, "bars")

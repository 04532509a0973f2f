"""Read a song from a file of any supported format."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from music.formats import limits
from music.formats.changes import tidy_sections
from music.formats.detect import EXPORT, Kind, detect
from music.formats.errors import ReadError
from music.formats.text import decode
from music.song import Song

NAMES: dict[Kind | None, str] = {
    "midi": "MIDI file",
    "xml": "score",
    "zip": "compressed score",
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
    return next(read_all(data, name))


def read_all(data: bytes, name: str = "") -> Iterator[Song]:
    """Each song in a file's content, read when it is asked for. Only ABC holds more than one."""
    limits.check_size(len(data))
    kind, found = None, False
    try:
        kind = detect(data)
        for song in _parse(data, kind):
            if any(len(part.notes) for part in song.parts):
                _check(song)
                found = True
                yield replace(tidy_sections(song), title=song.title or Path(name).stem)
    except ReadError:
        raise
    except Exception as error:  # the libraries fail on damaged files in every possible way
        raise ReadError(
            f"This {NAMES[kind]} is damaged or cut short. Export or download it again."
        ) from error
    if not found:
        raise ReadError("This file has no notes in it. Add some, or choose another file.")


def _parse(data: bytes, kind: Kind) -> Iterator[Song]:
    if kind == "midi":
        from music.formats.midi import reader as midi

        yield midi.read(data)
    elif kind == "json":
        from music.formats import muspy_json

        yield muspy_json.read(decode(data))
    elif kind == "abc":
        from music.formats.abc import reader as abc

        yield from abc.read(decode(data))
    elif kind == "kern":
        from music.formats import kern

        yield kern.read(decode(data))
    else:
        yield _parse_xml(data, kind)


def _parse_xml(data: bytes, kind: Kind) -> Song:
    from music.formats import markup

    root = markup.parse(markup.unpack(data) if kind == "zip" else data)
    if root.tag == "museScore":
        from music.formats import musescore

        return musescore.read(root)
    if root.tag in ("score-partwise", "score-timewise"):
        from music.formats.musicxml import reader as musicxml

        return musicxml.read(root)
    raise ReadError(f"This is an XML file, but not a MusicXML score. {EXPORT}")


def _check(song: Song) -> None:
    limits.check(sum(len(part.notes) for part in song.parts), limits.MAX_NOTES, "notes")
    limits.check(len(song.parts), limits.MAX_PARTS, "parts")
    ends = [*(min(metre.start, song.end) for metre in song.metres[1:]), song.end]
    spans = ((end - metre.start, metre.bar) for metre, end in zip(song.metres, ends, strict=True))
    limits.check(sum(-(-span // bar) for span, bar in spans if span > 0), limits.MAX_BARS, "bars")

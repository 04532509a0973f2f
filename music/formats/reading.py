"""Read a song from a file of any supported format."""

import gzip
import io
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from music.formats import limits, words
from music.formats.detect import EXPORT, Kind, detect
from music.formats.errors import ReadError
from music.formats.remarks import Remark
from music.formats.text import decode
from music.song import Song
from music.time import QUARTER

Tune = Callable[[], Song]  # one song of a file, not yet read

NAMES: dict[Kind, str] = {
    "midi": "MIDI file",
    "xml": "score",
    "zip": "compressed score",
    "abc": "ABC file",
    "kern": "kern file",
    "json": "MusPy JSON file",
}
NO_NOTES = "This file has no notes in it. Add some, or choose another file."


def read(path: str | os.PathLike[str]) -> Song:
    """The song in a file. Raises `ReadError`, and nothing else, if there is none."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(2**16)  # most files end here, without a large buffer
            if len(data) == 2**16:
                data += file.read(limits.MAX_BYTES)
    except FileNotFoundError as error:
        raise ReadError(f"There is no file called {path}. Check the name.") from error
    except (OSError, ValueError) as error:
        if path.is_dir():
            raise ReadError(f"{path} is a folder. Choose a music file inside it.") from error
        reason = getattr(error, "strerror", None) or error
        raise ReadError(f"{path} cannot be opened: {reason}.") from error
    return read_bytes(data, path.name)


def read_bytes(data: bytes, name: str = "") -> Song:
    """The first song in a file's content. `name` only gives a title to a song that has none."""
    kind, tunes = _tunes(data)
    song = next(_songs(kind, tunes, name, []))
    if len(tunes) > 1:
        remark = f"This file holds {len(tunes):,} tunes, and only one was read."
        return replace(song, remarks=(remark, *song.remarks))
    return song


def read_all(data: bytes, name: str = "") -> Iterator[Song]:
    """Each song in a file's content, read as they are asked for. ABC and kern can hold several.

    A tune that cannot be read is skipped, and the last song's remarks say so.
    """
    skipped: list[tuple[int, ReadError]] = []
    songs = _songs(*_tunes(data), name, skipped)
    song = next(songs)
    try:
        for following in songs:
            yield song
            song = following
    except limits.LimitError:
        yield song  # it was read whole before the limit was met
        raise
    if skipped:
        reasons = (f"Tune {number}: {error}" for number, error in skipped[:3])
        remark = " ".join([Remark.SKIPPED_TUNES.of(len(skipped)), *reasons])
        song = replace(song, remarks=(remark, *song.remarks))
    yield song


def _songs(
    kind: Kind, tunes: list[Tune], name: str, skipped: list[tuple[int, ReadError]]
) -> Iterator[Song]:
    """The tunes that can be read. If there is none, the first one's fault is the file's."""
    seconds = 0.0
    for number, tune in enumerate(tunes, 1):
        limits.check(seconds, limits.MAX_SECONDS, "seconds of reading in it")
        began, song = time.thread_time(), None
        try:
            with _blaming(NAMES[kind]):
                song = _finished(tune(), name)
        except limits.LimitError:
            raise
        except ReadError as error:
            skipped.append((number, error if not skipped else ReadError(str(error))))
        seconds += time.thread_time() - began
        if song:
            yield song
    if len(skipped) == len(tunes):
        raise skipped[0][1]


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except ReadError:
        raise
    except MemoryError as error:
        raise limits.LimitError(
            f"This {file} needs more memory than Motet has. Export a shorter section."
        ) from error
    except Exception as error:  # the libraries fail on damaged files in every possible way
        raise ReadError(
            f"This {file} is damaged or cut short. Export or download it again."
        ) from error


def _tunes(data: bytes) -> tuple[Kind, list[Tune]]:
    limits.check_size(len(data))
    with _blaming("file"):
        if data.startswith(b"\x1f\x8b"):  # MusPy can save .json.gz
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_BYTES + 1)
            limits.check_size(len(data), verb="unpacks to")
        kind = detect(data)
        if kind == "midi":
            from music.formats.midi import reader as midi

            return kind, [partial(midi.read, data)]
        if kind == "json":
            from music.formats import muspy_json

            return kind, [partial(muspy_json.read, decode(data))]
        if kind == "abc":
            from music.formats.abc import reader as abc
            from music.formats.abc import tunes

            return kind, [partial(abc.read, tune) for tune in tunes.split(decode(data))]
        if kind == "kern":
            from music.formats.kern import reader as kern

            return kind, [partial(kern.read, piece) for piece in kern.split(decode(data))]
        return kind, [partial(_read_xml, data, kind)]


def _read_xml(data: bytes, kind: Kind) -> Song:
    from music.formats import markup

    root = markup.parse(markup.unpack(data) if kind == "zip" else data)
    if root.tag == "museScore":
        from music.formats.musescore import reader as musescore

        return musescore.read(root)
    if root.tag in ("score-partwise", "score-timewise"):
        from music.formats.musicxml import reader as musicxml

        return musicxml.read(root)
    raise ReadError(f"This is {markup.describe(root)}. {EXPORT}")


def _finished(song: Song, name: str) -> Song:
    if not (notes := sum(len(part.notes) for part in song.parts)):
        raise ReadError(NO_NOTES)
    limits.check(notes, limits.MAX_NOTES, "notes")
    limits.check(len(song.parts), limits.MAX_PARTS, "parts")
    ends = [*(min(metre.start, song.end) for metre in song.metres[1:]), song.end]
    spans = ((end - metre.start, metre.bar) for metre, end in zip(song.metres, ends, strict=True))
    limits.check(sum(-(-span // bar) for span, bar in spans if span > 0), limits.MAX_BARS, "bars")
    limits.check(song.end / QUARTER, limits.MAX_QUARTERS, "beats")
    song = words.tidied(song)
    return song if song.title else replace(song, title=words.one_line(Path(name).stem))

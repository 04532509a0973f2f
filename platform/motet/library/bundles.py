"""Files that hold many songs: a zip of scores is opened, and any other file is itself.

This knows no Django.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import music
from music import storage
from music.formats import MAX_BYTES

MOST_UNZIPPED = 4 * MAX_BYTES

# What Windows and macOS put into a zip unasked.
CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
# A zip with one of these is a single document: compressed MusicXML, MuseScore or an office file.
DOCUMENT_MARKS = ("META-INF/container.xml", "[Content_Types].xml", "mimetype")


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = b""
    problem: str = ""


def unbundle(name: str, data: bytes, most: int) -> list[File]:
    try:
        files = unzipped(data, most)
    except music.ReadError as error:
        return [File(name, problem=str(error))]
    return [File(name, data)] if files is None else list(files)


def unzipped(data: bytes, most: int, start: int = 0) -> Iterator[File] | None:
    """The files in a zip from the `start`th, each unpacked when asked for. None if it is no zip."""
    archive = _open(data)
    if archive is None or any(mark in archive.NameToInfo for mark in DOCUMENT_MARKS):
        return None
    members = [m for m in archive.infolist() if not m.is_dir() and not is_clutter(m.filename)]
    if not members:
        raise music.ReadError("This zip has no files in it.")
    if len(members) > most:
        raise music.ReadError(f"This zip has {len(members):,} files, and the limit is {most:,}.")
    if sum(member.file_size for member in members) > MOST_UNZIPPED:
        raise music.ReadError(
            f"This zip unpacks to more than {MOST_UNZIPPED >> 20} MB. Send it in parts."
        )
    return (_extract(archive, member) for member in members[start:])


def is_clutter(path: str) -> bool:
    """Whether a file in a zip or a folder is one that its owner never sees."""
    steps = [step for step in re.split(r"[/\\]", path) if step not in (".", "..")]
    return not steps or not steps[-1] or any(s in CLUTTER or s.startswith(".") for s in steps)


def read_one(data: bytes, name: str) -> music.Song:
    song, *more = islice(music.read_all(data, name), 2)
    if more:
        raise music.ReadError("This file holds several tunes. Save each in a file of its own.")
    return song


def read_packed(data: bytes, name: str) -> bytes:
    """A file's song in its stored form, which is what a sandbox hands back."""
    return storage.pack(music.retime(read_one(data, name)).song)


def _open(data: bytes) -> zipfile.ZipFile | None:
    # macOS writes names in UTF-8 without saying so.
    for names in ("utf-8", "cp437"):
        with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
            return zipfile.ZipFile(io.BytesIO(data), metadata_encoding=names)
    return None


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> File:
    if member.file_size > MAX_BYTES:
        return File(member.filename, problem=f"This is over the limit of {MAX_BYTES >> 20} MB.")
    if member.flag_bits & 1:
        return File(member.filename, problem="This file is locked with a password. Unzip it first.")
    # Python unpacks the other methods with no bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return File(member.filename, problem="This is packed in an unusual way. Unzip it first.")
    try:
        with archive.open(member) as file:
            return File(member.filename, file.read(member.file_size + 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        return File(member.filename, problem="This part of the zip is damaged. Zip it again.")

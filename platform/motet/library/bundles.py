"""Files that hold many songs: a zip of scores is opened, and any other file is itself.

This knows no Django.
"""

import io
import zipfile
import zlib
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath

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
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return [File(name, data)]
    if any(mark in archive.namelist() for mark in DOCUMENT_MARKS):
        return [File(name, data)]
    members = [member for member in archive.infolist() if _wanted(member)]
    if not members:
        return [File(name, problem="This zip has no files in it.")]
    if len(members) > most:
        problem = f"This zip has {len(members):,} files, and the limit is {most:,}."
        return [File(name, problem=problem)]
    if sum(member.file_size for member in members) > MOST_UNZIPPED:
        problem = f"This zip unpacks to more than {MOST_UNZIPPED >> 20} MB. Send it in parts."
        return [File(name, problem=problem)]
    return [_extract(archive, member) for member in members]


def read_one(data: bytes, name: str) -> music.Song:
    song, *more = islice(music.read_all(data, name), 2)
    if more:
        raise music.ReadError("This file holds several tunes. Save each in a file of its own.")
    return song


def read_packed(data: bytes, name: str) -> bytes:
    """A file's song in its stored form, which is what a sandbox hands back."""
    return storage.pack(read_one(data, name))


def _wanted(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    hidden = path.name.startswith(".") or any(part in CLUTTER for part in path.parts)
    return bool(path.name) and not member.is_dir() and not hidden


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> File:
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

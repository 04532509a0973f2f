"""Music files in and out. Each format's library is imported when a file first needs it."""

from music.formats.errors import ReadError, WriteError
from music.formats.limits import MAX_BYTES
from music.formats.reading import read, read_all, read_bytes
from music.formats.writing import Format, encode, write

__all__ = [
    "MAX_BYTES",
    "Format",
    "ReadError",
    "WriteError",
    "encode",
    "read",
    "read_all",
    "read_bytes",
    "write",
]

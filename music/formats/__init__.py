"""Music files in and out. Each format's library is imported when a file first needs it."""

from music.formats.errors import ReadError, WriteError
from music.formats.reading import read, read_bytes

MAX_BYTES = 32 * 2**20

__all__ = ["MAX_BYTES", "ReadError", "WriteError", "read", "read_bytes"]

"""Reading an uploaded file a little at a time. This runs in a sandbox, so it knows no Django."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePosixPath

import music
from motet.library.bundles import File, unzipped
from motet.library.digests import bars_digest, notes_digest
from motet.library.reading import Reading, study, timed

MOST_FILES = 5000  # in one upload or zip
MOST_TUNES = 2000  # of one book

# One portion. Each is stored in one transaction, which the edits in rooms may have to wait for.
SECONDS = 1.0
FILES, BYTES = 250, 4 << 20


@dataclass(frozen=True)
class Tune:
    reading: Reading
    notes_digest: str
    bars_digest: str
    remarks: tuple[str, ...]


@dataclass
class Portion:
    """The next songs of a file, or the next files of a zip."""

    tunes: list[Tune] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    more: bool = False
    problem: str = ""  # why the reading ends here


def read_portion(data: bytes, path: str, start: int, zipped: bool) -> Portion:
    """From the `start`th song or file. A file that was `zipped` may not be a zip in its turn."""
    files = unzipped(data, MOST_FILES, start)
    if files is None:
        return _some_tunes(music.read_all(data, PurePosixPath(path).name), start)
    if zipped:
        raise music.ReadError("This is a zip inside a zip. Unzip the outer one first.")
    portion, size = Portion(), 0
    for file in files:
        if portion.files and (len(portion.files) == FILES or size + len(file.data) > BYTES):
            portion.more = True
            break
        portion.files.append(file)
        size += len(file.data)
    return portion


def _tune(as_read: music.Song) -> Tune:
    song, timing = timed(as_read)
    reading = study(song)
    reading.facts.timing = timing
    return Tune(reading, notes_digest(song), bars_digest(song), song.remarks)


def _some_tunes(songs: Iterator[music.Song], start: int) -> Portion:
    portion, began, deadline = Portion(), time.monotonic(), 0.0
    try:
        for position, song in enumerate(islice(songs, start, None), start):
            now = time.monotonic()
            # Work for at least as long as it took to get here, so a book is read in linear time.
            deadline = deadline or now + max(SECONDS, now - began)
            if position == MOST_TUNES:
                raise music.ReadError(f"Only the first {MOST_TUNES:,} tunes were read.")
            if now > deadline or len(portion.tunes) == FILES:
                portion.more = True
                break
            portion.tunes.append(_tune(song))
    except music.ReadError as error:
        portion.problem = str(error)
    return portion

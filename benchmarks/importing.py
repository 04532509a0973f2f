"""Importing a folder through the site, as the library's page does it.

    python -m benchmarks.importing FOLDER [--sample N]

The files go in a seeded random order, so each fifth of them is a like sample: time is linear if
each fifth takes as long as the last, and memory is flat if the server grows no larger. The
baseline is `music.read` and `music.analyse` on the same files, in this process. Meanwhile another
person edits a room and uploads a song, to show what the import costs everyone else.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import psutil

import music
from benchmarks.workers import settled
from tests.support.person import Person, tempo
from tests.support.server import Server
from tests.support.uploads import AT_ONCE, Upload, tune

STRETCHES = 5
BASELINE_FILES = 100


def seconds(work: Callable[..., Any], *args: Any) -> float:
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def bare_seconds(paths: list[Path]) -> float:
    """For each file."""

    def read(paths: list[Path]) -> None:
        for path in paths:
            with suppress(music.ReadError):
                music.analyse(music.read(path))

    read(paths[:3])
    return seconds(read, paths) / len(paths)


def megabytes(server: Server) -> tuple[int, int]:
    """Of the server, and of its children, one of which reads the files."""
    process = psutil.Process(server.process.pid)
    children = [child.memory_info().rss for child in process.children(recursive=True)]
    return process.memory_info().rss >> 20, sum(children) >> 20


def send(upload: Upload, folder: Path, paths: list[Path]) -> None:
    for first in range(0, len(paths), AT_ONCE):
        some = paths[first : first + AT_ONCE]
        upload.send({str(path.relative_to(folder)): path.read_bytes() for path in some}, first)


def bystander(person: Person) -> Iterator[tuple[float, float]]:
    """How long someone waits for an edit to be heard, and for a small upload."""
    room = person.open_room()

    def edit(qpm: int) -> None:
        person.edit(room, tempo(qpm))
        person.api("GET", f"/rooms/{room}/mix")

    for number in count():
        yield seconds(edit, 60 + number % 120), seconds(person.upload, "tune.abc", tune(number))


def report_waits(name: str, waits: list[tuple[float, float]]) -> None:
    edits, uploads = (f"{1000 * statistics.median(w):.0f} ms" for w in zip(*waits, strict=True))
    print(f"Another person, {name}: an edit is heard in {edits}, an upload takes {uploads}")


def measure(server: Server, folder: Path, paths: list[Path]) -> None:
    owner = settled(server)
    other = bystander(Person(server).sign_up(owner.invite("colleague"), "Colleague"))
    report_waits("before", [next(other) for _ in range(6)][1:])
    bare = bare_seconds(paths[:BASELINE_FILES])
    print(f"Reading and analysing alone: {1000 * bare:.1f} ms a file")
    print("Server {} MB, children {} MB".format(*megabytes(server)))

    upload, waits = Upload(owner, len(paths)), []
    start = then = visited = time.perf_counter()
    counted, stretch = 0, 1
    with ThreadPoolExecutor(2) as pool:
        sending = pool.submit(send, upload, folder, paths)
        while not (sending.done() and sending.exception()) and stretch <= STRETCHES:
            time.sleep(0.5)
            view, now = upload.now(), time.perf_counter()
            done = len(paths) - view["unsent"] - view["files"]["waiting"]
            if done >= stretch * len(paths) / STRETCHES and done > counted:
                each = (now - then) / (done - counted)
                memory = "server {} MB, children {} MB".format(*megabytes(server))
                print(f"{done:6} files: {1000 * each:6.1f} ms each {each / bare:5.1f}×, {memory}")
                counted, then, stretch = done, now, done * STRETCHES // len(paths) + 1
            elif now > visited + 3 and all(wait.done() for wait in waits):
                waits.append(pool.submit(next, other))
                visited = now
        sending.result()
    print(f"{view['songs']} songs in {then - start:.1f} s. Files: {view['files']}")
    if waits:
        report_waits("meanwhile", [wait.result() for wait in waits])
    for path in ("/library", "/shelves", "/search", "/uploads", f"{upload.path}/files"):
        taken = statistics.median(seconds(owner.api, "GET", path) for _ in range(9))
        print(f"GET {path.replace(upload.path, '/uploads/ID')}: {1000 * taken:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, default=5000, help="at most this many files")
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.folder.rglob("*") if path.is_file())
    random.Random(0).shuffle(paths)
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server:
        measure(server, arguments.folder, paths[: arguments.sample])


if __name__ == "__main__":
    main()

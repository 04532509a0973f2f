"""How long suggestions take through the API, and what they cost others who are editing.

    python -m benchmarks.suggestions FOLDER [--songs 300] [--bars 8 64]

FOLDER has an index.csv, and some of its songs become one person's library. The room has one section
with at least six tracks. Each request is the first for its slot since the section changed, so none
finds its tries already made. The baseline is one audition, which renders and scores one try.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

import music
from composer import KINDS
from music.analysis.corpus import corpus_files
from tests.support.person import Person, place, put, shelve
from tests.support.server import Server

SETS = ("pop909", "lieder", "band", "mutopia", "groove")
EDITS, PAUSE = 40, 0.1

Piece = dict[str, Any]


def stock(environment: dict[str, str], username: str, files: list[Path]) -> None:
    """Fill a library from another process, as uploading hundreds is over the rate limit."""
    import django

    os.environ.update(environment, DJANGO_SETTINGS_MODULE="motet.settings")
    django.setup()
    from motet.accompany.sketching import catalogue_of
    from motet.accounts.models import Person as Account
    from motet.library import revisions
    from motet.library.models import Piece
    from motet.library.reading import study

    owner = Account.objects.get(username=username)
    stored = [revisions.store(study(music.read(file))) for file in files]
    Piece.objects.bulk_create(Piece(owner=owner, revision=revision) for revision in stored)
    catalogue_of([str(revision.pk) for revision in stored])


def full_room(person: Person, pieces: list[Piece], bars: int) -> str:
    whole = [p for p in pieces if p["facts"]["bars"] >= bars + 8 and p["facts"]["metre"] == "4/4"]
    tune = next(p for p in whole if p["facts"]["parts"][0].lower() == "melody" and not p["slug"])
    band = next(p for p in whole if "drums" in p["facts"]["kinds"] and len(p["facts"]["parts"]) > 6)
    room, span = person.open_room(recipe=None), [9, bars + 8]
    slots = [place(kind, tune, span) for kind in ("melody", "rhythm", "harmony")]
    slots += [place(kind, band, span) for kind in ("texture", "drums")]
    notes = {str(bar): [4 * bar, 4, 67, 70] for bar in range(bars)}
    drone = put("sections/a/parts/drone", {"name": "Drone", "role": "texture", "notes": notes})
    person.edit(room, shelve(tune), shelve(band), *slots, drone, put("sections/a/bars", bars))
    return room


def milliseconds(person: Person, method: str, path: str, **options: Any) -> float:
    start = time.perf_counter()
    person.api(method, path, **options)
    return 1000 * (time.perf_counter() - start)


def new_key(turn: int) -> dict[str, Any]:
    """An edit after which everything must be recomposed."""
    return put("key", {"tonic": turn % 12, "mode": ("major", "minor")[turn // 12 % 2]})


def edit_times(editor: Person, room: str, first: int) -> list[list[float]]:
    """For each edit, the milliseconds until its receipt, and until its notes and score."""
    times = []
    with editor.socket(room) as socket:
        for turn in range(first, first + EDITS):
            seq, start = editor.api("GET", f"/rooms/{room}/log")["seq"], time.perf_counter()
            note = [turn / 2, 1, 60 + turn % 12, 70]
            socket.edit(put("sections/a/parts/drone/notes/moved", note))
            stored = time.perf_counter()
            socket.expect("mix", seq=seq + 1)
            times.append([1000 * (stored - start), 1000 * (time.perf_counter() - start)])
            time.sleep(PAUSE)
    return times


def keep_asking(person: Person, room: str, done: Event) -> None:
    for page, kind in zip(count(), cycle(KINDS)):
        query = {"section": "a", "kind": kind, "page": page // len(KINDS) + 1}
        person.api("GET", f"/rooms/{room}/suggestions", params=query)
        if done.wait(0.2):  # which keeps it under the rate limit
            return


def measure(person: Person, editor: Person, pieces: list[Piece], bars: int) -> None:
    room = full_room(person, pieces, bars)
    editor.join(person.share(room))
    mix = person.api("GET", f"/rooms/{room}/mix")
    notes = sum(len(part["notes"]) for part in mix["song"]["parts"])
    print(f"{bars} bars, {len(mix['tracks'])} tracks, {notes:,} notes")
    audition = {"changes": [new_key(23)]}
    baseline = milliseconds(person, "POST", f"/rooms/{room}/audition", json=audition)
    for turn, kind in enumerate(KINDS):
        person.edit(room, new_key(turn))
        time.sleep(3 * PAUSE)
        query = {"section": "a", "kind": kind}
        taken = milliseconds(person, "GET", f"/rooms/{room}/suggestions", params=query)
        print(f"  {kind:10}{taken:6.0f} ms, {taken / baseline:4.1f} auditions")

    quiet, done = edit_times(editor, room, 0), Event()
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(keep_asking, person, room, done)
        try:
            busy = edit_times(editor, room, EDITS)
        finally:
            done.set()
        asking.result()
    for name, times in (("quiet", quiet), ("while another asks", busy)):
        stored, heard = np.percentile(times, 95, axis=0)
        print(f"  An edit, {name}: stored in {stored:.0f} ms, heard in {heard:.0f} (95th centile)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--songs", type=int, default=300)
    parser.add_argument("--bars", type=int, nargs="+", default=[8, 64])
    args = parser.parse_args()
    sets = corpus_files(args.folder, "train", SETS).values()
    files = [file for each in sets for file in each[: args.songs // len(SETS)]]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        person = Person(server.wait_for_starters()).sign_up(server.owner_link, "Owner")
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(stock, (server.environment, person.username, files))
        server.wait_until_idle()
        pieces = person.api("GET", "/library")["pieces"]
        print(f"{len(pieces)} songs, {sum(p['facts']['bars'] for p in pieces):,} bars")
        for bars in args.bars:
            measure(person, Person(server), pieces, bars)


if __name__ == "__main__":
    main()

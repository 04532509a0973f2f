"""Ranking throughput with one heavy worker and two, and what long work does to a live score.

    python -m benchmarks.workers [ranking] [delay] [--candidates 200] [--edits 40]

It starts its own sites on loopback, and the scaled ones need PostgreSQL and Redis installed.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, cycle
from pathlib import Path
from threading import Event

import numpy as np

from tests.support.cluster import Cluster, ScaledSite
from tests.support.person import Person, place
from tests.support.server import Server, Site, eventually
from tests.support.songs import backing_file, hymn_files

BACKINGS = ("open-windows", "mirror-ball", "night-bus", "slow-tide")
PAUSE = 0.15  # between edits
ASKING = 4  # people who ask at once

Load = Callable[[Person, Event], None]


def settled(site: Site) -> Person:
    """The owner of a new site, which is spared the learning of its built-in styles."""
    site.wait_for_starters()
    site.sql("UPDATE jobs_job SET state = 'done' WHERE kind = 'built-in styles'")
    drain(site)
    return Person(site).sign_up(site.owner_link, "Owner")


def drain(site: Site) -> None:
    eventually(lambda: not site.sql("SELECT 1 FROM jobs_job WHERE state = 'waiting'"), 600, 0.1)


def big_ranking(person: Person, candidates: int) -> str:
    files = {
        f"{n}.mid": backing_file(BACKINGS[n % len(BACKINGS)], semitones=n // len(BACKINGS) % 12)
        for n in range(candidates - 1)  # the song's own backing is one more
    }
    return person.start_ranking(person.starter("slow-tide"), files)


def throughput(folder: Path, candidates: int) -> None:
    with ScaledSite(folder, webs=1, live=0, heavy=1) as site:
        person = settled(site)
        ranking, rates = big_ranking(person, candidates), []
        bars = person.scored(ranking)["bars"]
        print(f"One ranking of {candidates} candidates for {bars[1]} bars, best of 3")
        for workers in (1, 2):
            if workers > len(site.heavy):
                site.add_worker("heavy").wait()
            seconds = min(_rescoring(site, person, ranking, bars) for _ in range(3))
            rates.append(candidates / seconds)
            print(f"  Workers: {workers}, {rates[-1]:5.1f} a second, {rates[-1] / rates[0]:.2f}×")


def _rescoring(site: Cluster, person: Person, ranking: str, bars: list[int]) -> float:
    start = time.perf_counter()
    person.api("PATCH", ranking, json={"bars": bars})
    drain(site)
    seconds = time.perf_counter() - start
    assert {row["state"] for row in person.api("GET", ranking)["rows"]} == {"scored"}
    return seconds


def loads(candidates: int) -> dict[str, Load]:
    def idle(person: Person, done: Event) -> None:
        done.wait()

    def learning(person: Person, done: Event) -> None:
        while not done.is_set():
            style = person.start_style(hymn_files(), rules=20, n=3, sequence_rules=20)
            while not done.wait(0.5) and person.api("GET", style)["state"] == "learning":
                continue
            person.api("DELETE", style)

    def ranking(person: Person, done: Event) -> None:
        path = big_ranking(person, candidates)
        while not done.wait(0.5):
            if not person.server.sql("SELECT 1 FROM jobs_job WHERE state = 'waiting'"):
                person.api("PATCH", path, json={"bars": [1, 8]})
        person.api("DELETE", path)

    def composing(person: Person, done: Event) -> None:
        def ask(takes: Iterator[int]) -> None:
            while not done.wait(0.1):  # which keeps them under the rate limit
                recipe = {"seed": "C4 E4 G4", "bars": 32, "settings": {"take": next(takes)}}
                person.api("POST", "/compose", json=recipe)

        with ThreadPoolExecutor(ASKING) as pool:
            list(pool.map(ask, [count()] * ASKING))

    return {
        "nothing else": idle,
        "a style being learned": learning,
        "a ranking": ranking,
        f"{ASKING} asking the composer": composing,
    }


@contextmanager
def meanwhile(load: Load, person: Person) -> Iterator[None]:
    done = Event()
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(load, person, done)
        time.sleep(3)  # for it to get going
        try:
            yield
        finally:
            done.set()
        loading.result()
    drain(person.server)


def delay(name: str, site: Site, candidates: int, edits: int) -> None:
    owner = settled(site)
    editor = Person(site).sign_up(owner.invite("colleague"), "Editor")
    room = editor.open_room()
    shelf = editor.arrangement(room)["shelf"]
    pieces = [p for p in editor.api("GET", "/library")["pieces"] if p["song"] in shelf]
    changes = cycle(
        place(kind, piece, (first, last))
        for last in range(4, 9)
        for first in range(1, last)
        for piece in pieces
        for kind in ("harmony", "rhythm", "contour")
        if kind in piece["facts"]["kinds"] and piece["facts"]["bars"] >= last
    )
    print(f"{name}: an edit is stored, and scored. Median and 95th percentile in ms")
    baseline = None
    with editor.socket(room) as socket:
        socket.sync()
        seq = socket.expect("log")["seq"]
        for title, load in loads(candidates).items():
            times = []
            with meanwhile(load, owner):
                for _ in range(edits):
                    start = time.perf_counter()
                    assert socket.edit(next(changes)) is None
                    stored, seq = time.perf_counter(), seq + 1
                    socket.expect("mix", seq=seq)
                    times.append([1000 * (stored - start), 1000 * (time.perf_counter() - start)])
                    time.sleep(PAUSE)
            median, worst = np.percentile(times, [50, 95], axis=0)
            baseline = baseline or median[1]
            shown = "  ".join(f"{a:4.0f},{b:4.0f}" for a, b in zip(median, worst, strict=True))
            print(f"  With {title:24}{shown}  {median[1] / baseline:.1f}×", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=["ranking", "delay"])
    parser.add_argument("--candidates", type=int, default=200)
    parser.add_argument("--edits", type=int, default=40)
    args = parser.parse_args()
    if "ranking" in args.parts:
        with tempfile.TemporaryDirectory() as folder:
            throughput(Path(folder), args.candidates)
    for name, kind in (("Embedded", Server), ("Scaled", ScaledSite)) * ("delay" in args.parts):
        with tempfile.TemporaryDirectory() as folder, kind(Path(folder)) as site:
            delay(name, site, args.candidates, args.edits)


if __name__ == "__main__":
    main()

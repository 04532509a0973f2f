"""How soon an edit, and then its new notes and score, reach the others in a room.

    python -m benchmarks.live_room [FILE...] [--edits 200] [--history 10000]

The song has 64 bars and at least six parts, as eight sections and then as one. Half the edits put
bars chosen at random into a slot, so nearly every source is taken apart afresh. The others write a
note, a chord or a line of words. A time is to the last of seven listeners. The baseline renders and
scores the same arrangement as library calls with nothing kept. The songs are the files given and
some starter pieces. Last, a room with a long history is opened.
"""

import argparse
import random
import tempfile
import time
from contextlib import ExitStack
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright

import composer
import music
from benchmarks.songwriter import Json, Songwriter
from benchmarks.workers import drain, settled
from lattice.fragments import Fragments, decompose
from music.starters import STARTERS
from tests.support import browser
from tests.support.person import Person
from tests.support.server import Server

BARS, GROUP = 64, 8
LONG = "maple-leaf-rag"  # a starter with enough bars for one long section
PAUSE = 0.1  # between edits, which keeps them under the site's rate limit

# Notes when the page paints the frame after its roll has changed.
WATCHER = """
window.painted = () => new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  });
  watcher.observe(document.querySelector(".stage"), { subtree: true, attributeFilter: ["d"] });
  setTimeout(resolve, 1000);  // an edit may leave the notes as they were
});
"""


def from_scratch(songs: dict[str, music.Song], arrangements: list[Json]) -> list[float]:
    analysed = cache(lambda song: (songs[song], music.analyse(songs[song])))
    seconds = []
    for document in arrangements:
        arrangement = composer.Arrangement(**document)
        for song in arrangement.shelf:
            analysed(song)

        @cache
        def fragments(source: composer.Source) -> Fragments:
            return decompose(*analysed(source.song), bars=source.bars)

        start = time.perf_counter()
        composer.lead_flow(composer.render(arrangement, composer.Library(fragments)))
        seconds.append(time.perf_counter() - start)
    return seconds


def by_socket(
    editor: Person, others: list[Person], room: str, edits: list[Json]
) -> tuple[dict[str, list[float]], list[Json], list[int]]:
    """The times, some of the arrangements passed through, and how many parts each mix had."""
    seq = editor.api("GET", f"/rooms/{room}/log")["seq"]
    times: dict[str, list[float]] = {"edit": [], "notes and score": []}
    arrangements, parts = [], []
    with ExitStack() as stack:
        editing, *watching = (stack.enter_context(one.socket(room)) for one in (editor, *others))
        editing.sync()
        editing.expect("mix", seq=seq)
        for number, change in enumerate(edits, seq + 1):
            start = time.perf_counter()
            editing.send(type="edit", id=f"edit-{number}", changes=[change])
            # The listeners share this machine, so they leave reading the message until afterwards.
            for kind, name in (("edit", "edit"), ("mix", "notes and score")):
                for socket in watching:
                    while not socket.connection.recv(60).startswith(f'{{"type":"{kind}"'):
                        pass
                times[name].append(time.perf_counter() - start)
            parts.append(len(editing.expect("mix", seq=number)["mix"]["song"]["parts"]))
            if number % 10 == 0:
                arrangements.append(editor.arrangement(room))
            time.sleep(PAUSE)
    return times, arrangements, parts


def by_page(page: Any, editor: Person, room: str, edits: list[Json]) -> list[float]:
    """Up to the painted frame in Chromium, which fetches notation after every edit too."""
    seconds = []
    page.goto(f"/rooms/{room}/")
    with editor.socket(room) as editing:
        for change in edits:
            browser.settle(page)
            page.evaluate("() => { window.next = painted(); }")
            start = time.time()
            editing.edit(change)
            if painted := page.evaluate("window.next"):
                seconds.append(painted / 1000 - start)
    return seconds


def lengthen(server: Server, host: Person, room: str, writer: Songwriter, edits: int) -> None:
    """Each guest makes as many edits as one may in a minute."""
    link, stream = host.share(room), writer.edits()
    while (seq := host.api("GET", f"/rooms/{room}/log")["seq"]) < edits:
        with Person(server).join(link).socket(room) as socket:
            last = min(seq + 500, edits)
            for number in range(seq + 1, last + 1):
                socket.send(type="edit", id=f"long-{number}", changes=[next(stream)])
            while f'"id":"long-{last}"' not in socket.connection.recv(120):
                pass


def opening_times(page: Any, host: Person, room: str) -> dict[str, list[float]]:
    def by_sync() -> None:
        host.http.get(f"/rooms/{room}/")
        with host.socket(room) as socket:
            socket.sync()
            socket.expect("log")
            socket.expect("mix")

    def in_page() -> None:
        page.goto(f"/rooms/{room}/", wait_until="commit")
        page.wait_for_function("() => document.querySelector('.roll .notes')")

    def first_step() -> None:
        host.api("GET", f"/rooms/{room}/history/1")

    times: dict[str, list[float]] = {}
    for name, act in (("open, socket", by_sync), ("open, page", in_page), ("scrub", first_step)):
        for _ in range(8):
            start = time.perf_counter()
            act()
            times.setdefault(name, []).append(time.perf_counter() - start)
    return times


def report(title: str, times: dict[str, list[float]], baselines: dict[str, list[float]]) -> None:
    print(f"\n{title}\n{'':16} median ms  p95 ms  worst ms  median / baseline")
    for name, seconds in times.items():
        median, p95, worst = np.percentile(seconds, [50, 95, 100]) * 1000
        ratio = np.median(seconds) / np.median(baselines[name])
        print(f"{name:16} {median:9.1f} {p95:7.1f} {worst:9.1f} {ratio:18.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--edits", type=int, default=200)
    parser.add_argument("--history", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        host = settled(server)
        slugs = [LONG, *rng.sample([slug for slug in STARTERS if slug != LONG], 9)]
        pieces = [host.upload(file.name, file.read_bytes()) for file in args.files[:30]]
        pieces += [host.starter(slug) for slug in slugs]
        loaded = [*map(music.read, args.files[:30]), *(STARTERS[slug].load() for slug in slugs)]
        songs = {piece["song"]: song for piece, song in zip(pieces, loaded, strict=True)}
        drain(server)
        page = browser.visit(browser.launch(playwright), server.url, host)
        page.add_init_script(WATCHER)

        for sections in (1, 8):
            writer, room = (
                Songwriter(pieces, sections, BARS // sections, rng),
                host.open_room(recipe=None),
            )
            host.edit(room, *writer.opening())
            others = [Person(server).join(host.share(room)) for _ in range(GROUP - 1)]
            stream = writer.edits()
            times, passed, parts = by_socket(host, others, room, [*islice(stream, args.edits)])
            times["painted"] = by_page(page, host, room, [*islice(stream, args.edits // 5)])
            page.goto("about:blank")
            times["from scratch"] = from_scratch(songs, passed)
            title = f"{sections} × {writer.bars} bars, {min(parts)} to {max(parts)} parts"
            report(title, times, dict.fromkeys(times, times["from scratch"]))

        short = opening_times(page, host, room)
        page.goto("about:blank")
        lengthen(server, host, room, writer, args.history)
        long = opening_times(page, host, room)
        report(f"Opening after {args.history:,} edits, against a few hundred", long, short)


if __name__ == "__main__":
    main()

"""How long an edit takes to reach a second client as new notes and a new score.

    python -m benchmarks.live_room [FILE...] [--bars 16 64] [--edits 200]

The songs are the files given, or else the starter pieces. Each edit puts bars chosen at random
into one slot, so nearly every source is taken apart afresh and no mix is made twice. The baseline
is the same recomposition and score as library calls, with no site around them. "Busy" is
while the new site is learning its built-in styles.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright

import composer
import music
from lattice.fragments import Fragments, decompose
from music.starters import STARTERS
from tests.support import browser
from tests.support.person import Person, place
from tests.support.server import Server

Piece = dict[str, Any]
Placing = tuple[composer.Kind, Piece, tuple[int, int]]

PAUSE = 0.1  # between edits, which keeps them under the site's rate limit

# Notes when the page paints the frame after its roll has changed.
WATCHER = """
window.painted = () => new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  });
  watcher.observe(document.querySelector(".stage"), { subtree: true, attributeFilter: ["d"] });
  setTimeout(resolve, 2000);  // an edit may leave the notes as they were
});
"""


def placings(pieces: list[Piece], bars: int, rng: random.Random) -> Iterator[Placing]:
    """One for each slot, then no end of others. The melody, which sets the length, has `bars`."""
    kinds = list(composer.KINDS)
    while True:
        kind = kinds.pop(0) if kinds else rng.choice(composer.KINDS)
        shortest = bars if kind == "melody" else 1
        piece = rng.choice(
            [p for p in pieces if kind in p["facts"]["kinds"] and p["facts"]["bars"] >= shortest]
        )
        length = min(bars, piece["facts"]["bars"])
        first = rng.randint(1, piece["facts"]["bars"] - length + 1)
        yield kind, piece, (first, first + length - 1)


def by_library(songs: dict[str, music.Song], edits: list[Placing]) -> list[float]:
    analyses = {song_id: music.analyse(song) for song_id, song in songs.items()}

    @cache
    def fragments_of(source: composer.Source) -> Fragments:
        return decompose(songs[source.song], analyses[source.song], bars=source.bars)

    arrangement, seconds = composer.Arrangement(shelf=tuple(songs)), []
    for kind, piece, bars in edits:
        source = composer.Source(song=piece["song"], bars=bars)
        start = time.perf_counter()
        arrangement = composer.Place(section="a", kind=kind, source=source).apply(arrangement)
        mix = composer.render(arrangement, fragments_of)
        composer.lead_flow(mix.song, 0 if mix.has_lead else None)
        seconds.append(time.perf_counter() - start)
    return seconds


def by_socket(editor: Person, watcher: Person, room: str, edits: list[Placing]) -> list[float]:
    seq, seconds = editor.api("GET", f"/rooms/{room}/log")["seq"], []
    with editor.socket(room) as editing, watcher.socket(room) as watching:
        for number, edit in enumerate(edits, seq + 1):
            start = time.perf_counter()
            editing.send(type="edit", id=f"edit-{number}", edit=place(*edit))
            assert watching.expect("mix", seq=number)["mix"]
            seconds.append(time.perf_counter() - start)
            time.sleep(PAUSE)
    return seconds


def by_page(editor: Person, watcher: Person, room: str, edits: list[Placing]) -> list[float]:
    """Up to the painted frame in Chromium, which fetches notation after every edit too."""
    seconds = []
    with sync_playwright() as playwright, editor.socket(room) as editing:
        page = browser.visit(browser.launch(playwright), watcher.server.url, watcher)
        page.add_init_script(WATCHER)
        page.goto(f"/rooms/{room}/")
        for edit in edits:
            browser.settle(page)
            page.evaluate("() => { window.next = painted(); }")
            start = time.time()
            editing.edit(place(*edit))
            if painted := page.evaluate("window.next"):
                seconds.append(painted / 1000 - start)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--bars", nargs="+", type=int, default=[16, 64])
    parser.add_argument("--edits", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        editor = Person(server.wait_for_starters()).sign_up(server.owner_link, "Editor")
        pieces = [editor.upload(file.name, file.read_bytes()) for file in args.files]
        songs = [music.read(file) for file in args.files]
        if not pieces:
            pieces = [editor.starter(slug) for slug in STARTERS]
            songs = [starter.load() for starter in STARTERS.values()]
        by_id = {piece["song"]: song for piece, song in zip(pieces, songs, strict=True)}
        room = editor.open_room(recipe=None, shelf=list(by_id))
        watcher = Person(server).join(editor.share(room))
        rng = random.Random(args.seed)
        print("bars  through       median ms  p95 ms  worst ms  median / library")
        for bars in args.bars:
            stream = placings(pieces, bars, rng)
            edits = [next(stream) for _ in range(len(composer.KINDS) + args.edits)]
            filling = len(composer.KINDS)
            times = {}
            if bars == args.bars[0]:
                others = list(islice(placings(pieces, bars, rng), len(edits)))
                times["socket, busy"] = by_socket(editor, watcher, room, others)[filling:]
                server.wait_until_idle()
            times["library"] = by_library(by_id, edits)[filling:]
            times["socket"] = by_socket(editor, watcher, room, edits)[filling:]
            times["page"] = by_page(editor, watcher, room, list(islice(stream, 60)))
            for name, seconds in times.items():
                median, p95, worst = np.percentile(seconds, [50, 95, 100]) * 1000
                ratio = np.median(seconds) / np.median(times["library"])
                print(f"{bars:4}  {name:12} {median:10.1f} {p95:7.1f} {worst:9.1f} {ratio:17.1f}")


if __name__ == "__main__":
    main()

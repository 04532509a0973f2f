"""How long the site takes to start, to answer, and to rank, through each of its interfaces.

    python -m benchmarks.site [FILE...]

Files are uploaded, and timed beside a short and a long starter piece. Answers are compared with
/healthz, which is the least that a request can cost here. Rankings are compared with the library
calls that do the same work.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import music
from composer.pairing import melody_of
from motet.rankings.results import assess
from music.starters import STARTERS
from tests.support import browser
from tests.support.person import Person
from tests.support.server import MOTET, Server
from tests.support.songs import backing_file, zipped

MELODY = "ode-to-joy"  # 16 bars
BACKINGS = ("ode-to-joy", "when-the-saints", "greensleeves", "bwv269")


def seconds(work: Callable[[], Any], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def report(name: str, taken: float, baseline: float | None = None) -> None:
    print(f"{name:58} {1000 * taken:9.1f} ms" + (f" {taken / baseline:7.1f}×" if baseline else ""))


def first_visit(server: Server) -> None:
    with sync_playwright() as playwright:
        page = browser.visit(browser.launch(playwright), server.url)
        start = time.perf_counter()
        server.start()
        report("First start, until it answers", time.perf_counter() - start)
        page.goto("/")
        page.locator(".roll .notes").first.wait_for()
        report("First start, until the mashup is drawn", time.perf_counter() - start)
        server.wait_for_starters()
        report("First start, until every starter is ready", time.perf_counter() - start)

        page = browser.visit(page.context.browser, server.url)
        start = time.perf_counter()
        page.goto("/")
        browser.button(page, "Play").click()
        browser.loudness(page, buffers=1)
        report("A new visitor, from the address to the first sound", time.perf_counter() - start)
    server.wait_until_idle()
    server.kill()
    report("Restart, until it answers", seconds(server.start))


def answers(person: Person, files: list[Path]) -> None:
    def get(path: str) -> None:
        person.http.get(path).raise_for_status()

    get("/api/showcase")  # which waits for the model to load
    least = seconds(partial(get, "/healthz"), 30)
    report("/healthz", least, least)
    room = person.open_room()
    for name, path in {
        "Home page": "/",
        "Room page": f"/rooms/{room}/",
        "Library listing": "/api/library",
        "Room as MIDI": f"/api/rooms/{room}/download?format=midi",
    }.items():
        report(name, seconds(partial(get, path), 15), least)

    pieces = [person.starter(slug) for slug in ("happy-birthday", "maple-leaf-rag")]
    for file in files:
        data = file.read_bytes()
        taken = seconds(lambda: pieces.append(person.upload(file.name, data)))  # noqa: B023
        report(f"{file.name}: upload, until it is in the library", taken, least)
    for piece in pieces:
        path, title = (
            f"/api/library/{piece['id']}",
            f"{piece['title'][:24]}, {piece['facts']['bars']} bars",
        )
        report(f"{title}: notes", seconds(partial(get, f"{path}/notes"), 5), least)
        page = f"{path}/notation?first=1&last={min(16, piece['facts']['bars'])}"
        report(f"{title}: a new page of notation", seconds(partial(get, page)), least)
        report(
            f"{title}: MusicXML",
            seconds(partial(get, f"{path}/download?format=musicxml"), 3),
            least,
        )


def rankings(person: Person, folder: Path, count: int) -> None:
    files = {f"{n}.mid": backing_file(BACKINGS[n % 4], n // 4 % 12, n // 48) for n in range(count)}
    (bundle := folder / "candidates.zip").write_bytes(zipped(files))
    melody = melody_of(STARTERS[MELODY].load(), 0)

    def by_library() -> None:
        assess(melody, [music.read_bytes(data) for data in files.values()], (1, 16))

    by_library()  # which loads the models
    least = seconds(by_library)
    report(f"Rank {count}: library", least, least)

    ranking = person.start_ranking(person.starter(MELODY))
    own = person.scored(ranking)["rows"][0]["id"]
    person.api("DELETE", f"{ranking}/candidates/{own}")
    start, first = time.perf_counter(), None
    view = person.add_files(ranking, {bundle.name: bundle.read_bytes()})
    while view["busy"]:
        time.sleep(0.3)  # about as often as the page asks
        view = person.api("GET", ranking)
        first = first or (view["rows"][0]["score"] and time.perf_counter() - start)
    report(f"Rank {count}: API, until the first scores", first or 0)
    report(f"Rank {count}: API, until the last", time.perf_counter() - start, least)
    report(f"Rank {count}: its page", seconds(partial(person.http.get, f"{ranking}/"), 5))
    report(f"Rank {count}: motet rank", command(f"rank {MELODY} {bundle}"), least)


def command(line: str) -> float:
    return seconds(partial(subprocess.run, [MOTET, *line.split()], check=True, capture_output=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path)
    files = parser.parse_args().files
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        server = Server(folder)
        try:
            first_visit(server)
            person = Person(server).sign_up(server.owner_link, "Owner")
            answers(person, files)
            for count in (20, 200):
                rankings(person, folder, count)
        finally:
            server.kill()
        least = command("--help")
        report("motet --help", least, least)
        mix = f"{folder}/mix.mid"
        report("motet mix", command(f"mix --melody twinkle --texture night-bus -o {mix}"), least)
        report("motet inspect", command(f"inspect {mix}"), least)
        report("motet score", command(f"score {mix}"), least)


if __name__ == "__main__":
    main()

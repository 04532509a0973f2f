"""How long the rule explorer takes to be ready, and to answer.

    python -m benchmarks.explorer [FILE...]

Files, if given, are learned as a style and timed after the chorales. Each answer is to a question
that has not been asked before, and is compared with /healthz.
"""

import argparse
import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.site import report, seconds
from tests.support import browser
from tests.support.person import Person
from tests.support.server import Server, eventually
from tests.support.songs import zipped

TURNS = 30


def first_start(visitor: Person, start: float) -> None:
    def has_rules() -> bool:
        return bool(visitor.http.get("/api/styles/chorales/trace").json().get("steps"))

    def tested() -> bool:
        now = visitor.api("GET", "/curriculum")
        return len(now["findings"]) == now["topics"]

    for name, ready in {
        "the first chorale rule": has_rules,
        "every turn of the knobs": partial(visitor.learned, "/styles/chorales"),
        "the curriculum": tested,
        "everything": partial(visitor.learned, "/styles/sonata-melodies"),
    }.items():
        eventually(ready, seconds=900, pause=0.5)
        report(f"First start, until {name}", time.perf_counter() - start)


def knobs(person: Person, style: str, scope: str) -> None:
    """Each turn is to a position drawn at random."""
    rng, times = random.Random(0), {"rule list": [], "histogram": [], "student's passage": []}
    for _ in range(TURNS):
        turned = {
            "scope": scope,
            "difficulty": rng.randint(2, 7),
            "satisfaction": rng.randint(4, 20) / 20,
            "deviation": rng.choice([0, rng.randint(1, 20) / 20]),
            "take": rng.randrange(1000),
        }
        for name, path in zip(times, ("trace", "rules/S.mod12", "student"), strict=True):
            times[name].append(
                seconds(partial(person.api, "GET", f"{style}/{path}", params=turned))
            )
    for name, taken in times.items():
        spread(f"Knob, {scope}: {name}", taken)


def questions(person: Person, style: str) -> None:
    def fetch(path: str) -> None:
        person.http.get(f"/api{style}/{path}").raise_for_status()

    least = seconds(partial(person.http.get, "/healthz"), 30)
    rule = person.api("GET", f"{style}/trace")["steps"][0]["id"]
    for name, path in {
        "Four exceptions, engraved": f"rules/{rule}/passages?want=exceptions",
        "Search of the library": f"rules/{rule}/passages?want=follow",
        "The list of partitions": "partitions",
        "Coarser and finer rules": f"rules/{rule}/neighbours",
        "Join and meet": f"rules/{rule}/with/S.mod12",
        "Comparison": "against/fiddle-tunes",
        "Trace as SVG": "trace/download?format=svg",
    }.items():
        report(name, seconds(partial(fetch, path)), least)


def in_the_page(person: Person, style: str) -> None:
    """From a key press on a knob until the rules, the histogram and three passages are new."""
    with sync_playwright() as playwright:
        page = browser.visit(browser.launch(playwright), person.server.url, person)
        page.goto(style.replace("styles", "rules") + "/?seed=1")
        for knob, key in (("Satisfaction", "Left"), ("Difficulty", "Left"), ("Deviation", "Right")):
            times = []
            for _ in range(4):
                expect(page.get_by_role("figure", name="the whole trace")).to_be_attached()
                page.wait_for_load_state("networkidle")
                page.wait_for_timeout(1000)
                page.get_by_label(knob).focus()
                page.evaluate(WATCHER)
                page.keyboard.press(f"Arrow{key}")
                times.append(page.evaluate("window.settled") / 1000)
            spread(f"Page: {knob.lower()}", times)


WATCHER = """() => {
  window.settled = new Promise((resolve) => addEventListener("input", ({ timeStamp }) => {
    const look = () => document.querySelector("[aria-busy=true]")
      ? requestAnimationFrame(look) : resolve(performance.now() - timeStamp);
    requestAnimationFrame(look);
  }, { once: true }));
}"""


def spread(name: str, times: list[float]) -> None:
    print(f"{name:58} {1000 * statistics.median(times):9.1f} ms, worst {1000 * max(times):.0f}")


def explore(person: Person, style: str) -> None:
    for scope in ("chords", "sequences"):
        knobs(person, style, scope)
    questions(person, style)
    in_the_page(person, style)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path)
    files = parser.parse_args().files
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        person = Person(server).sign_up(server.owner_link, "Owner")
        first_start(person, start)
        explore(person, "/styles/chorales")
        if files:
            bundle = zipped({f"{n}-{file.name}": file.read_bytes() for n, file in enumerate(files)})
            start = time.perf_counter()
            style = person.start_style({"all.zip": bundle}, sequence_rules=40)
            contents = person.learned(style)["contents"]
            name = f"Learn {contents['pieces']} pieces, {contents['chords']:,} chords"
            report(name, time.perf_counter() - start)
            explore(person, style)
        status = Path(f"/proc/{server.process.pid}/status")
        if status.exists():
            peak = int(status.read_text().split("VmHWM:")[1].split()[0])
            print(f"The server's peak memory, without its two sandboxes: {peak >> 10} MB")


if __name__ == "__main__":
    main()

"""How soon a key sounds, and how soon a written note is drawn, in a room over plain HTTP.

    python -m benchmarks.writing

A key is compared with the delay that the browser itself reports for its speakers, which nothing
can beat. Drawing is compared with one frame at 60 a second, and includes the wait for that frame.
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.site import report
from tests.support import browser
from tests.support.person import Person, put
from tests.support.server import Server

FRAME = 1 / 60

# Notes when each key press leads to a sound, and to a painted frame.
STOPWATCH = """
window.times = { sound: [], drawn: [] };
let pressed;
addEventListener("keydown", ({ timeStamp }) => {
  pressed = timeStamp;
  requestAnimationFrame(() => setTimeout(() => times.drawn.push(performance.now() - timeStamp)));
}, true);
const begin = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
  window.speakers = this.context.baseLatency + this.context.outputLatency;
  if (!when.length) times.sound.push(performance.now() - pressed);
  return begin.apply(this, when);
};
"""
LIMITER = 0.006  # seconds that it looks ahead


def timed(page: Page, keys: list[str], what: str) -> float:
    page.evaluate(f"times.{what}.length = 0")
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(250)
    return float(statistics.median(page.evaluate(f"times.{what}"))) / 1000


def measure(page: Page, person: Person, bars: int) -> None:
    room = person.open_room()
    notes = {f"n{i}": [i / 2, 0.5, 60 + i * 5 % 12, 90] for i in range(1, 8 * bars)}
    part = {"name": "Riff", "role": "texture", "notes": notes}
    person.edit(room, put("sections/a/bars", bars), put("sections/a/parts/p", part))
    page.goto(f"/rooms/{room}/")
    page.get_by_role("tab", name="Write").click()
    browser.button(page, "Play loop").click()
    browser.loudness(page, buffers=20)
    page.get_by_role("application").focus()

    started = timed(page, list("asdfghjk" * 2), "sound")
    speakers = page.evaluate("speakers")
    report(f"{bars} bars: from a key to starting its sound", started)
    report(f"{bars} bars: from a key to the ear", started + LIMITER + speakers, speakers)
    report(
        f"{bars} bars: from Enter to the note drawn", timed(page, ["Enter"] * 12, "drawn"), FRAME
    )


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), MOTET_ALLOWED_HOSTS="127.0.0.1,classroom") as server,
        sync_playwright() as playwright,
    ):
        person = Person(server.wait_for_starters()).sign_up(server.owner_link, "Owner")
        server.wait_until_idle()
        page = browser.visit(browser.launch(playwright), f"http://classroom:{server.port}", person)
        page.add_init_script(STOPWATCH)
        for bars in (4, 64):
            measure(page, person, bars)


if __name__ == "__main__":
    main()

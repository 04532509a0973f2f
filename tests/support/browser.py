"""Chromium, and the steps that people take in it."""

import os
import re
import shutil

from playwright.sync_api import expect

from motet.addresses import own_addresses
from tests.support.person import PASSWORD

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)

# Notes the level of every buffer that the page hands to its speakers.
LISTENER = """
window.levels = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
  const samples = this.buffer.getChannelData(0);
  window.levels.push(Math.sqrt(samples.reduce((sum, x) => sum + x * x, 0) / samples.length));
  return start.apply(this, when);
};
"""

expect.set_options(timeout=30_000)


def launch(playwright):
    """The system's Chromium, or else the one from `playwright install chromium`."""
    # The name "classroom" stands for a plain HTTP address that is not localhost.
    rules = "--host-resolver-rules=MAP classroom 127.0.0.1, MAP * ~NOTFOUND"
    rules += "".join(f", EXCLUDE {address}" for _, address in own_addresses())
    return playwright.chromium.launch(executable_path=CHROMIUM, args=[rules, "--no-proxy-server"])


def visit(browser, url, person=None, **options):
    """A page in a browser profile of its own, signed in as `person`."""
    options.setdefault("viewport", {"width": 1360, "height": 900})
    context = browser.new_context(base_url=url, **options)
    context.add_init_script(LISTENER)
    cookies = person.http.cookies.items() if person else []
    context.add_cookies([{"name": name, "value": value, "url": url} for name, value in cookies])
    return context.new_page()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tab(page, name):
    return page.get_by_role("tab", name=name, exact=True)


def reach(page, target):
    """Press Tab, or Shift and Tab, until something has the focus."""
    expect(target).to_be_enabled()
    way = """target => target.matches(":focus") ? "" :
        target.compareDocumentPosition(document.activeElement) & 2 ? "Tab" : "Shift+Tab" """
    for _ in range(150):
        if not (key := target.evaluate(way)):
            return
        page.keyboard.press(key)
    raise AssertionError(f"the keyboard cannot reach {target}")


def sign_up(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Username").fill(name.lower())
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    button(page, "Make my account").click()
    expect(page.get_by_role("heading", name="Rooms", exact=True)).to_be_visible()


def open_the_ready_mashup(page):
    page.goto("/")
    button(page, "Open this in a room").click()
    page.wait_for_url(re.compile("/rooms/"))
    settle(page)


def share(page):
    button(page, "Share").click()
    button(page, "Make a link").click()
    link = page.get_by_label("Room link").input_value()
    button(page, "Close").click()
    return link


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    button(page, "Join the room").click()
    settle(page)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("[type=file]").set_input_files(file)


def slot(page, kind):
    return page.get_by_role("group", name=f"{kind} slot")


def settle(page):
    """Wait until everything is saved, and the notes and notation are those of the last edit."""
    expect(page.get_by_role("status").filter(has_text="Saved")).to_be_visible()
    expect(page.locator(".score .note").first).to_be_attached()
    page.get_by_role("region", name="Notation").scroll_into_view_if_needed()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def shown(page):
    """What the page draws of the mix."""

    def attributes(selector, name):
        return page.locator(selector).evaluate_all(f"all => all.map(e => e.getAttribute('{name}'))")

    return {
        "roll": attributes(".roll .notes", "d"),
        "notation": attributes(".score .note", "data-pitch"),
        "curve": page.locator(".flow-curve title").all_text_contents(),
        "score": attributes("[aria-label='Flow score'] data", "value"),
    }


def loudness(page, buffers=12):
    """The loudest of the next few buffers played, from 0 to 1."""
    page.evaluate("levels.length = 0")
    for _ in range(600):
        if page.evaluate("levels.length") >= buffers:
            return page.evaluate("Math.max(...levels)")
        page.wait_for_timeout(50)
    raise AssertionError("nothing is playing")

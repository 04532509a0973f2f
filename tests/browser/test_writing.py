import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, loudness
from tests.support.person import put
from tests.support.server import eventually

QUARTERS = 8  # in the section
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}

# A MIDI keyboard, and the moments at which the metronome's ticks reach the ear.
KEYBOARD = """
const keyboard = { name: "Test keys" };
navigator.requestMIDIAccess = async () => ({ inputs: new Map([["keys", keyboard]]) });
window.send = (data, timeStamp) => keyboard.onmidimessage({ data, timeStamp });

window.ticks = [];
const tick = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (time) {
  ticks.push(() => {
    const { contextTime, performanceTime } = this.context.getOutputTimestamp();
    return performanceTime + 1000 * (time - contextTime);
  });
  return tick.call(this, time);
};
"""

# Plays after the count-in, at 120 quarters a minute. Events carry their times, as MIDI's do, so it
# does not matter how late a busy machine delivers them.
PERFORM = """async (events) => {
  const until = async (done) => { while (!done()) await new Promise((go) => setTimeout(go, 10)); };
  await until(() => ticks.length >= 4);
  for (const [quarters, ...data] of events) {
    const due = () => ticks[3]() + 500 * (1 + quarters);
    await until(() => performance.now() >= due());
    send(data, due());
  }
}"""


class Desk:
    """A silent room of two bars in C, and someone writing in it."""

    def __init__(self, page, person):
        self.page, self.person = page, person
        self.room = person.open_room(recipe=None)
        key = {"tonic": 0, "mode": "major"}
        person.edit(self.room, put("sections/a/bars", 2), put("tempo", 120), put("key", key))
        page.add_init_script(KEYBOARD)
        page.goto(f"/rooms/{self.room}/")

    def start(self, part):
        self.page.get_by_role("tab", name="Write").click()
        button(self.page, f"New {part}").click()
        self.grid = self.page.get_by_role("application")
        self.grid.wait_for()
        return self.page

    def section(self):
        return self.person.arrangement(self.room)["sections"]["a"]

    def notes(self):
        parts = self.section()["parts"].values()
        return sorted(tuple(note) for part in parts for note in part["notes"].values())

    def holds(self, *notes):
        """Wait until the server has just these notes and the page draws them."""
        wanted = sorted((*note, 90)[:4] for note in notes)
        try:
            eventually(lambda: self.notes() == wanted, seconds=20)
        finally:
            assert self.notes() == wanted
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        expect(self.grid.locator("[data-note]")).to_have_count(len(notes))

    def at(self, row, quarters):
        self.grid.scroll_into_view_if_needed()
        name = self.grid.locator(".names button", has_text=re.compile(rf"^\s*{row}\b"))
        across, down = self.grid.locator(".surface").bounding_box(), name.bounding_box()
        return across["x"] + across["width"] * quarters / QUARTERS, down["y"] + down["height"] / 2

    def drag(self, start, end, lift=True):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=2)
        if lift:
            self.page.mouse.up()

    def touch(self, *moments):
        """Each moment lists where the fingers are."""
        screen = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(self, start, end):
        (x, y), (to_x, to_y) = self.at(*start), self.at(*end)
        self.touch(*([(x + (to_x - x) * i / 4, y + (to_y - y) * i / 4)] for i in range(5)))

    def type(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)


@pytest.fixture
def desk(site, new_page, teacher):
    return Desk(new_page(site.url, teacher), teacher)


@pytest.fixture
def tablet(site, new_page, teacher):
    return Desk(new_page(site.url, teacher, **TABLET), teacher)


def test_a_mouse_draws_moves_and_resizes_while_someone_else_writes(desk):
    page = desk.start("tune")
    desk.drag(("C4", 0.2), ("C4", 0.8))
    desk.holds((0, 1, 60))
    desk.drag(("C4", 0.97), ("C4", 1.9))
    desk.holds((0, 2, 60))

    desk.drag(("C4", 0.5), ("E4", 1.5), lift=False)
    [part] = desk.section()["parts"]
    desk.person.edit(desk.room, put(f"sections/a/parts/{part}/notes/theirs", [3, 1, 66, 90]))
    desk.holds((0, 2, 60), (3, 1, 66))
    page.mouse.move(*desk.at("E4", 1.5))
    page.mouse.up()
    desk.holds((1, 2, 64), (3, 1, 66))

    page.keyboard.down("Shift")
    desk.drag(("A4", 4.5), ("D4", 0.5))
    page.keyboard.up("Shift")
    button(page, "Duplicate").click()
    desk.holds((1, 2, 64), (3, 1, 66), (5, 2, 64), (7, 1, 66))
    desk.type("Control+z")
    desk.holds((1, 2, 64), (3, 1, 66))


def test_the_keyboard_alone_writes_a_tune_and_is_told_where_it_is(desk):
    page = desk.start("tune")
    desk.grid.focus()
    desk.type("Enter ArrowRight ArrowRight ArrowUp ArrowUp")
    said = page.get_by_role("region", name="Writer").locator("p[aria-live]")
    expect(said).to_have_text("E4, bar 1, beat 2: empty")
    desk.type("Enter Alt+Shift+ArrowRight -")
    expect(said).to_have_text("Changed E4, bar 1, beat 2: 1 beat long, loudness 74")
    desk.type("Control+a Control+c Home PageDown Control+v Alt+ArrowUp")
    desk.holds((0, 0.5, 60), (1, 1, 64, 74), (4, 0.5, 62), (5, 1, 65, 74))


def test_a_finger_edits_notes_and_scrolls_without_writing(tablet):
    page = tablet.start("tune")
    page.touchscreen.tap(*tablet.at("E4", 0.2))
    tablet.holds((0, 0.5, 64))
    tablet.swipe(("E4", 0.65), ("E4", 1.65))
    tablet.holds((0, 1.5, 64))
    tablet.swipe(("E4", 0.5), ("G4", 1.5))
    tablet.holds((1, 1.5, 67))
    top = tablet.grid.evaluate("grid => grid.scrollTop")
    tablet.swipe(("C4", 4), ("F4", 4))
    eventually(lambda: tablet.grid.evaluate("grid => grid.scrollTop") > top)
    button(page, "Down").click()
    tablet.holds((1, 1.5, 65))


def test_a_beat_is_tapped_out_from_nothing_while_it_loops(tablet):
    page = tablet.start("beat")
    button(page, "Play loop").tap()
    assert loudness(page, buffers=4) < 0.001
    page.touchscreen.tap(*tablet.at("Kick", 0.2))
    tablet.holds((0, 0.25, 36))
    page.get_by_label("Accent").tap()
    page.touchscreen.tap(*tablet.at("Snare", 1.2))
    button(page, "Repeat bar 1").tap()
    tablet.holds((0, 0.25, 36), (1, 0.25, 38, 122), (4, 0.25, 36), (5, 0.25, 38, 122))
    eventually(lambda: loudness(page, buffers=4) > 0.01)

    button(page.get_by_role("region", name="Writer"), "Stop").tap()
    pads = [button(page, name) for name in ("Kick", "Snare", "Clap")]
    pads[0].scroll_into_view_if_needed()
    page.evaluate("levels.length = 0")
    tablet.touch([(box["x"] + 20, box["y"] + 20) for box in (pad.bounding_box() for pad in pads)])
    eventually(lambda: len(set(page.evaluate("levels.filter((level) => level > 0.001)"))) == 3)


def test_a_midi_take_is_kept_as_played_and_quantising_it_can_be_undone(desk):
    page = desk.start("tune")
    button(page, "Use a MIDI keyboard").click()
    expect(page.get_by_text("MIDI: Test keys")).to_be_visible()
    button(page, "Record").click()
    down, up, pedal = 0x90, 0x80, (0xB0, 64)
    events = [(0.15, down, 60, 40), (0.65, down, 60, 0), (0.7, *pedal, 127)]
    events += [(0.85, down, 67, 110), (1, up, 67, 64), (1.85, *pedal, 0)]
    page.evaluate(PERFORM, events)
    button(page, "Finish").click()

    played = eventually(lambda: len(desk.notes()) == 2 and desk.notes())
    wanted = [(0.15, 0.5, 60, 40), (0.85, 1, 67, 110)]
    assert played == [pytest.approx(note, abs=0.08) for note in wanted]
    button(page, "Quantise").click()
    desk.holds((0, *played[0][1:]), (1, *played[1][1:]))
    desk.type("Control+z")
    desk.holds(*played)


def test_chords_are_tapped_or_typed_and_a_wrong_one_is_named(desk):
    page = desk.page
    page.get_by_role("tab", name="Chords").click()
    button(page, "Am vi · sad").click()
    second = page.get_by_label("Chords in bar 2", exact=True)
    expect(second).to_have_attribute("placeholder", "Am")
    second.fill("H7")
    second.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“H7” is not a chord")
    second.fill("IV G7")
    second.press("Enter")
    expect(page.locator(".roll .symbol")).to_have_text(["Am", "F", "G7"])

"""A teacher and three pupils, from an empty install to an exported gradebook."""

import csv
import re

from playwright.sync_api import expect

from tests.support.assignments import FULL, HALF, NONE
from tests.support.browser import button, sign_up
from tests.support.person import Person
from tests.support.server import eventually

ANSWERS = {"Ada": FULL, "Ben": HALF, "Cleo": NONE}
ASSIGNMENT = "Five rules for beginners"


def link(page, name):
    return page.get_by_role("link", name=name).first


def open_tab(page, name):
    page.get_by_role("radio", name=name).check()


def wait_for_the_chorales(site):
    """Until a new site has read them. It goes on learning their rules meanwhile."""
    visitor = Person(site)
    eventually(lambda: visitor.http.get("/api/styles/chorales").json().get("contents"), 400, 0.5)


def join(pupil, name, address, code=None):
    pupil.goto(address)
    if code:
        pupil.get_by_label("Class code").fill(code)
    pupil.get_by_label("Your name").fill(name)
    button(pupil, "Join").click()
    link(pupil, "Go to my class").click()


def take_the_lesson(pupil):
    link(pupil, "Parallel fifths").click()
    button(pupil, "Next").click()
    button(pupil, "Bass up to D, tenor up to A").click()
    expect(pupil.get_by_text("Yes!")).to_be_visible()
    button(pupil, "Write").last.click()
    button(pupil, "Show me where").click()
    button(pupil, "Use it").first.click()
    expect(pupil.get_by_text("That works!")).to_be_visible()
    link(pupil, "Year 8").click()


def hand_in(pupil, answer):
    open_tab(pupil, "Assignments · 1 to do")
    link(pupil, ASSIGNMENT).click()
    pupil.get_by_role("button", name=re.compile("^Rule 2")).click()
    pupil.get_by_label("Does it agree").fill(answer)
    button(pupil, "Hand in").click()
    button(pupil, "Hand in now").click()
    expect(pupil.get_by_text("Receipt").first).to_be_visible()


def test_from_an_empty_install_to_an_exported_gradebook(own_site, new_page):
    teacher = new_page(own_site.url)
    sign_up(teacher, own_site.owner_link, "Rivera")
    link(teacher, "Classes").click()
    button(teacher, "New class").click()
    teacher.get_by_label("Class name").fill("Year 8")
    button(teacher, "Make the class").click()

    # Two pupils type the code, and one follows the QR code's link.
    button(teacher, "Show the class code").click()
    code = teacher.get_by_test_id("class-code").inner_text()
    ada, ben, cleo = pupils = [new_page(own_site.url) for _ in ANSWERS]
    join(ada, "Ada", "/join", code)
    join(ben, "Ben", "/join", code.lower())
    join(cleo, "Cleo", link(teacher, "QR code").get_attribute("href"))
    expect(teacher.get_by_text("3 pupils in")).to_be_visible()
    button(teacher, "Done").click()

    # A lesson reaches the pupils' open pages, and their answers reach the teacher's.
    wait_for_the_chorales(own_site)
    open_tab(teacher, "Lessons")
    button(teacher, "Add lessons").first.click()
    teacher.get_by_role("checkbox", name="Parallel fifths").check()
    button(teacher, "Add 1 lesson").click()
    link(teacher, "Progress").click()
    for pupil in pupils:
        take_the_lesson(pupil)
    expect(button(teacher, "Go the other way: Started")).to_have_count(3)
    link(teacher, "Year 8").click()

    open_tab(teacher, "Assignments")
    button(teacher, "New assignment").first.click()
    teacher.get_by_role("button", name=ASSIGNMENT).click()
    button(teacher, "Publish").click()
    for pupil, answer in zip(pupils, ANSWERS.values(), strict=True):
        hand_in(pupil, answer)

    # The teacher overrides Ben's mark. Cleo then wins a change to the rubric, which leaves it be.
    open_tab(teacher, "Mark")
    teacher.get_by_role("button", name=re.compile("^Rule 2")).click()
    teacher.get_by_role("listitem", name="Ben").get_by_role("button", name="Give 2 points").click()
    open_tab(teacher, "Discussion")
    button(teacher, "End the work and open the discussion").click()
    open_tab(cleo, "Discussion")
    cleo.get_by_role("button", name=re.compile("^Rule 2")).click()
    button(cleo, "Propose a keyword for idea A").click()
    cleo.get_by_label("Words that should earn it").fill("wiggles")
    cleo.get_by_label("Your reason").fill("Wiggling is moving by step.")
    button(cleo, "Put it to the class").click()
    open_tab(ada, "Discussion")
    ada.get_by_role("button", name=re.compile("^Rule 2")).click()
    ada.get_by_role("button", name=re.compile("^Agree")).click()
    button(teacher, "Accept and regrade").click()
    expect(cleo.get_by_text("Your grade will be here")).to_be_visible()
    button(teacher, "Release grades").click()
    button(teacher, "Release").click()
    expect(cleo.get_by_role("heading", name="1 of 10")).to_be_visible()
    expect(cleo.locator("main")).not_to_contain_text(re.compile("Ada|Ben"))

    link(teacher, "Year 8").click()
    open_tab(teacher, "Gradebook")
    with teacher.expect_download() as saved:
        link(teacher, "Export CSV").click()
    _, *rows = csv.reader(saved.value.path().read_text("utf-8-sig").splitlines())
    assert {name: points for name, _, points, _ in rows} == {"Ada": "2", "Ben": "2", "Cleo": "1"}

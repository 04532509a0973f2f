"""What only a browser can show: drafts through an outage and a stale tab, and marking by keys."""

from playwright.sync_api import expect

from tests.support.assignments import FULL, HALF, NONE, Assignment
from tests.support.browser import button
from tests.support.classroom import Classroom
from tests.support.server import eventually


def test_a_draft_survives_an_outage_and_a_stale_tab(site, teacher, chorales, new_page):
    classroom = Classroom(teacher)
    assignment, pupil = Assignment(classroom).publish(), classroom.join("Ada")
    page = new_page(site.url, pupil)
    answer, status = page.get_by_label("Does it agree"), page.get_by_role("status").first
    page.goto(f"{assignment.path}/#work/2")

    page.route("**/drafts/*", lambda route: route.abort("connectionrefused"))
    answer.fill(HALF)
    expect(status).to_have_text("Not saved yet")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(answer).to_have_value(HALF)
    page.unroute("**/drafts/*")
    expect(status).to_have_text("Saved")

    page.route("**/paper", lambda route: route.abort("connectionrefused"))
    assignment.save(pupil, FULL)
    answer.fill(NONE)
    expect(page.get_by_role("alert")).to_contain_text(FULL)
    page.unroute("**/paper")
    button(page, "Use that answer").click()
    button(page, "Hand in").click()
    button(page, "Hand in now").click()
    expect(page.get_by_role("list", name="Receipts")).to_contain_text("1 of 5 rules answered")
    assert assignment.marks()["Ada"]["points"] == 2


def test_a_group_is_marked_once(site, teacher, new_page):
    classroom = Classroom(teacher)
    assignment, pupils = Assignment(classroom, kind="mashup").publish(), classroom.pupils(*"ABC")
    room = pupils[0].open_room()
    pupils[1].join(pupils[0].share(room))
    for pupil, each in zip(pupils, (room, room, pupils[2].open_room()), strict=True):
        assignment.hand_in(pupil, room=each)
    page = new_page(site.url, teacher)
    page.goto(f"{assignment.path}/#mark")
    for criterion in range(3):
        button(page, "Give 4 points").nth(criterion).click()
    button(page, "Give them the same marks").click()

    def points():
        return [
            each["grade"] and each["grade"]["points"] for each in assignment.standings().values()
        ]

    eventually(lambda: points() == [12, 12, None])


def test_a_teacher_sets_a_due_date_and_marks_by_keyboard(site, teacher, chorales, new_page):
    classroom = Classroom(teacher)
    assignment = Assignment(classroom).publish()
    for pupil, text in zip(classroom.pupils("Ada", "Ben", "Cleo"), (FULL, NONE, HALF), strict=True):
        assignment.hand_in(pupil, text)
    page = new_page(site.url, teacher)
    page.goto(f"{assignment.path}/#setup")
    page.get_by_label("Due", exact=True).fill("2031-07-01")
    page.get_by_label("At what time").fill("09:30")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 Jul 2031, 09:30")).to_be_visible()
    page.goto("about:blank")
    page.goto(f"{assignment.path}/#mark/1")
    expect(page.get_by_role("listitem", name="Cleo")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("listitem", name="Ada")).to_be_focused()
    expect(page.locator("mark")).to_have_text(["step", "leaps", "rare", "stepwise"])

    for key in ("Enter", "c"):
        page.keyboard.press(key)
    expect(page.get_by_label("Comment on Ben")).to_be_focused()
    page.keyboard.type("2 good tries")
    for key in ("Enter", "1", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Next rule")).to_be_focused()

    eventually(lambda: assignment.marks()["Cleo"]["confirmed"])
    marks = [(m["points"], m["overridden"], m["comment"]) for m in assignment.marks().values()]
    assert marks == [(2, False, ""), (1, True, "2 good tries"), (1, False, "")]

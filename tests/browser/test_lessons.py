import re

from playwright.sync_api import expect

from tests.support.browser import button, loudness
from tests.support.classroom import Classroom
from tests.support.lessons import Lesson

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}


def test_a_visitor_on_a_tablet_takes_a_step_by_ear_and_finds_it_saved(site, new_page):
    site.wait_until_idle()
    page = new_page(site.url, **TABLET)
    page.goto("/lessons/")
    page.get_by_role("link", name="Up, down, or the same?").tap()
    button(page, "Next").tap()
    question = page.get_by_role("region", name="Three Blind Mice")
    button(question, "Listen").tap()
    assert loudness(page) > 0.001
    button(question, "Up").tap()
    expect(question).to_contain_text("Not quite")
    button(question, "Down").tap()
    expect(question).to_contain_text("Yes!")

    button(page, "Next").tap()
    button(page, "Note 5: blank").tap()
    for key in ("D", "Next note", "E"):
        button(page, key).tap()
    expect(button(page, "Note 6: E4. Matching the tune")).to_be_visible()
    button(page, "Lower").tap()
    wrong, model = page.get_by_label("Note 6: D4"), page.get_by_label("Note 3: C4")
    expect(wrong).to_be_visible()
    wrong.drag_to(model)  # only its height matters
    expect(page.get_by_text("That works!")).to_be_visible()
    page.reload()
    expect(page.get_by_text("That works!")).to_be_visible()
    expect(page.locator(".score")).to_have_count(0)


def test_a_teacher_edits_a_lesson_and_leads_a_pupil_through_it(site, chorales, teacher, new_page):
    classroom = Classroom(teacher)
    front, desk = new_page(site.url, teacher), new_page(site.url, classroom.join("Ada"))
    lesson = Lesson.given_to(classroom)
    front.goto(f"{lesson.path}/edit/")
    front.get_by_label("Step title").fill("Our first fifths")
    front.get_by_label("Option 2", exact=True).first.fill("Both go up a step")
    desk.goto(f"{lesson.path}/")
    expect(desk.get_by_role("heading", name="Our first fifths")).to_be_visible()
    expect(front.get_by_role("status").filter(has_text="Saved")).to_be_visible()

    front.get_by_role("link", name="Try it").click()
    button(front, "Teach it live").click()
    expect(button(front, "End live lesson")).to_be_visible()
    button(front, "Next").click()
    button(desk, "Both go up a step").click()
    expect(front.get_by_text("1 of 1 answered")).to_be_visible()
    expect(button(desk, "Next")).to_have_count(0)

    button(front, "Write").last.click()
    button(desk, "Show me where").click()
    expect(desk.get_by_role("list", name="Feedback")).to_contain_text("Parallel fifths")
    button(desk, "Hear the fix").click()
    assert loudness(desk) > 0.001
    desk.get_by_label("Staff notation").check()
    expect(desk.locator(".score .marked")).to_have_count(2)

    # Bach's own note goes back in, by keyboard.
    task = lesson.steps[1]["task"]
    for chord, voice in task["free"]:
        wanted, now = task["original"]["pitch"][chord][voice], task["start"][chord][voice]
        if wanted != now:
            name = f"{('soprano', 'alto', 'tenor', 'bass')[voice]}, chord {chord + 1}:"
            desk.get_by_role("button", name=re.compile(name)).click()
            for _ in range(abs(wanted - now)):
                desk.keyboard.press("Shift+ArrowUp" if wanted > now else "Shift+ArrowDown")
    expect(desk.get_by_text("That works!")).to_be_visible()
    expect(front.get_by_role("region", name="The class’s answers")).to_contain_text("1 done")


def test_a_trace_becomes_a_lesson(site, chorales, new_page):
    page = new_page(site.url)
    page.goto("/rules/chorales/")
    button(page, "Make a lesson").click()
    button(page, "Make 4 steps").click()
    page.get_by_role("link", name="Try it").click()
    expect(page.get_by_role("heading", name="Order of the voices").first).to_be_visible()
    page.get_by_role("button", name=re.compile("^Usual order|^The usual order")).click()
    assert loudness(page) > 0.001

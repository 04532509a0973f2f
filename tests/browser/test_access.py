"""The content security policy and the school's sign-in, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.motet.access.table import ROWS
from tests.motet.access.world import shared_world
from tests.support.browser import button, visit
from tests.support.classroom import Classroom

WATCH = """
window.violations = [];
addEventListener("securitypolicyviolation", (e) => violations.push(e.violatedDirective), true);
"""


def test_no_page_breaks_the_policy_or_takes_a_name_for_markup(new_page, site, owner, curriculum):
    world, pages, named = shared_world(site, owner), {}, 0
    for row in (row for row in ROWS if row.is_page):
        # Teachers and pupils are often shown different pages at one address.
        both = row.address.startswith(("/classes/{classroom}", "/assignments/"))
        cast = [who for who in ("teacher", "pupil", "owner", "visitor") if row.cells[who] == "yes"]
        for who in cast[: 2 if both else 1]:
            if who not in pages:
                pages[who] = new_page(site.url, getattr(world, who))
                pages[who].add_init_script(WATCH)
            page = pages[who]
            assert page.goto(row.url(world)).ok, row
            expect(page.locator("main :is(h1, h2, svg)").first).to_be_attached()
            expect(page.locator("[aria-busy=true]")).to_have_count(0)
            assert page.evaluate("violations") == [], row
            assert page.locator("#planted").count() == 0, row
            named += "id=planted" in page.locator("main").inner_text()
    assert named >= 15


@pytest.fixture
def page(browser, school):
    opened = visit(browser, school.url, ignore_https_errors=True)
    opened.add_init_script(WATCH)
    yield opened
    opened.context.close()


def test_the_browser_enforces_the_policy(page):
    page.goto("/account/login/")
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<img src=x onerror=ran=1>')")
    while not page.evaluate("violations.length || window.ran"):
        page.wait_for_timeout(20)
    assert page.evaluate("violations") == ["script-src-attr"]


def test_a_pupil_signs_in_with_their_school_and_works_over_https(page, school):
    classroom = Classroom(school.owner)
    page.goto("/account/login/")
    page.get_by_role("link", name="Sign in with Hillside School").click()
    page.get_by_placeholder("sub").fill(school.register("grace", name="Grace Hopper"))
    button(page, "Authorize").click()
    expect(page.get_by_label("Your name")).to_have_value("Grace Hopper")
    page.get_by_label("Class code").fill(classroom.code)
    button(page, "Make my account").click()
    page.get_by_role("link", name="Year 8 Music").click()
    classroom.teacher.api("PATCH", classroom.path, json={"title": "Year 9 Music"})
    expect(page.get_by_role("heading", name="Year 9 Music")).to_be_visible()  # by its socket
    page.goto("/account/")
    expect(page.get_by_text("You sign in with Hillside School")).to_be_visible()
    assert page.evaluate("violations") == []

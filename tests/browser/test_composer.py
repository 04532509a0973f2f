"""The composer's page, and its ideas in a room."""

import re

from playwright.sync_api import expect

import music
from tests.support.browser import button, loudness, open_the_ready_mashup, settle


def notes(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return page.locator(".decisions .note rect").evaluate_all(
        "all => all.map(e => [e.getAttribute('x'), e.getAttribute('y')])"
    )


def play(page, letters):
    for letter in letters:
        page.keyboard.press(letter, delay=60)


def test_a_visitor_composes_asks_why_and_takes_the_tune_to_a_room(site, new_page):
    page = new_page(site.url)
    page.goto("/compose/")
    button(page, "Play").click()
    assert loudness(page) > 0.001
    button(page, "Pause").click()

    page.get_by_label("Start from").fill("D4 H4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“H4” is not a note")
    button(page, "Play one").click()
    play(page, "sfh")
    expect(page.get_by_label("Start from")).to_have_value(re.compile(r"D4\S* F4\S* A4"))
    usual = notes(page)
    page.get_by_label("From cautious to adventurous").press("End")
    page.wait_for_url(re.compile("adventure%22%3A1"))
    assert (bolder := notes(page)) != usual
    page.reload()
    expect(page.locator(".score .note").first).to_be_attached()
    assert notes(page) == bolder

    roll, known = page.get_by_label("Note to explain"), page.locator("[aria-label=Memory] data")
    roll.press("Home")
    expect(page.get_by_role("heading", name="Why D4?")).to_be_visible()
    at_first = int(known.first.get_attribute("value"))
    roll.press("End")
    assert int(known.first.get_attribute("value")) > at_first

    button(page, "Download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="MIDI").click()
    saved = music.read_bytes(download.value.path().read_bytes(), "tune.mid")
    assert len(saved.parts[0].notes) == len(bolder)
    button(page, "Open in a room").click()
    page.wait_for_url(re.compile("/rooms/"))
    settle(page)


def test_a_call_is_answered_aloud_and_the_conversation_outlives_a_reload(site, new_page):
    page = new_page(site.url)
    page.goto("/compose/")
    page.get_by_label("Call and response").check()
    play(page, "adgh")
    expect(button(page, "Listen to answer 1")).to_be_visible()
    expect(button(page, "Pause")).to_be_visible()
    assert loudness(page) > 0.001
    page.reload()
    expect(button(page, "Listen to answer 1")).to_be_visible()
    button(page, "Open in a room").click()
    page.wait_for_url(re.compile("/rooms/"))
    expect(page.get_by_role("list", name="Parts")).to_contain_text("Response")


def test_an_idea_in_a_room_is_heard_taken_and_undone(site, new_page):
    page = new_page(site.url)
    open_the_ready_mashup(page)
    page.get_by_role("tab", name="Composer").click()
    page.get_by_role("button", name="Countermelody").click()
    idea = page.get_by_role("list", name="Ideas").get_by_role("listitem").nth(2)
    idea.get_by_role("button", name="Listen to").click()
    assert loudness(page) > 0.001
    parts = page.get_by_role("list", name="Parts")
    expect(parts).not_to_contain_text("Countermelody")
    button(idea, "Add as a new part").click()
    expect(parts).to_contain_text("Countermelody")
    expect(page.get_by_text("with Motet's composer").first).to_be_attached()
    page.get_by_role("button", name="Undo").click()
    expect(parts).not_to_contain_text("Countermelody")

import pytest
from playwright.sync_api import expect

from tests.support import browser as steps
from tests.support.browser import button, loudness, settle, shown, slot
from tests.support.person import Person, put
from tests.support.songs import waltz_file


@pytest.fixture
def page(site, new_page, teacher, room):
    page = new_page(site.url, teacher)
    page.goto(f"/rooms/{room}/")
    settle(page)
    return page


def take_out(page, kind):
    button(page, f"More for the {kind}").click()
    button(page, f"Take the {kind} out").click()


def test_a_card_drops_into_its_own_slot_and_no_other(page):
    card = button(page, "Use the rhythm of Happy Birthday")
    card.drag_to(slot(page, "Bass"))
    card.drag_to(slot(page, "Rhythm"))
    expect(slot(page, "Rhythm")).to_contain_text("Happy Birthday")
    expect(slot(page, "Bass")).not_to_contain_text("Happy Birthday")


def test_bars_can_be_chosen_and_undone_by_keyboard(page):
    before = shown(page)
    page.get_by_label("Melody: last bar").fill("6")
    page.keyboard.press("Enter")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuemax", "6")
    page.get_by_role("slider").focus()
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Melody: last bar")).to_have_value("8")
    settle(page)
    assert shown(page) == before


def test_the_playhead_moves_and_loops_through_an_edit(page):
    playhead = page.get_by_role("slider")
    playhead.press("End")
    expect(playhead).to_have_attribute("aria-valuenow", "8")
    playhead.press("Space")
    expect(playhead).to_have_attribute("aria-valuenow", "1")
    take_out(page, "rhythm")
    settle(page)
    assert loudness(page) > 0.01
    expect(page.locator(".score .sounding").first).to_be_attached()


def test_without_the_loop_it_stops_at_the_end(page):
    button(page, "Loop").click()
    page.get_by_role("slider").press("End")
    button(page, "Play").click()
    expect(button(page, "Pause")).to_be_visible()
    expect(button(page, "Play")).to_be_visible()


def test_an_edit_that_never_left_survives_a_reload(page):
    page.evaluate("WebSocket.prototype.send = function () {}; null")  # a line that has gone dead
    take_out(page, "rhythm")
    expect(page.get_by_text("Saving")).to_be_visible()
    page.reload()
    settle(page)
    expect(page.get_by_text("took the rhythm out")).to_have_count(1)


def test_a_refused_edit_says_why(page):
    button(page, "Take Happy Birthday off the shelf").click()
    expect(page.get_by_role("alert")).to_contain_text("Verse uses that song")


def test_a_tune_alone_gets_a_reason_in_place_of_a_score(page):
    for kind in ("texture", "harmony"):
        take_out(page, kind)
    meter = page.get_by_role("region", name="Flow score")
    expect(meter).to_contain_text("Not enough to judge")
    expect(meter.locator("data")).to_have_count(0)


def test_names_and_titles_stay_text(page, site, new_page):
    markup = "<img src=x>"
    guest = new_page(site.url)
    steps.join(guest, steps.share(page), markup)
    button(guest, "Add a song").click()
    steps.upload(guest, "waltz.musicxml", waltz_file(title=markup))
    expect(page.get_by_text(f"{markup} added {markup}")).to_be_visible()
    expect(page.locator("main img")).to_have_count(0)


def test_someone_who_is_removed_is_told(page, site, new_page, guest, room):
    theirs = new_page(site.url, guest)
    theirs.goto(f"/rooms/{room}/")
    settle(theirs)
    button(page, "Share").click()
    button(page, "Remove Guest").click()
    expect(theirs.get_by_text("You are no longer in this room")).to_be_visible()


def test_what_is_half_typed_in_a_removed_section_harms_no_other(page, teacher, guest, room):
    teacher.edit(
        room, put("sections/a/chords/1", "C"), put("sections/b", {"name": "Chorus", "position": 1})
    )
    verse = teacher.arrangement(room)["sections"]["a"]
    button(page, "Chorus").click()
    steps.tab(page, "Chords").click()
    page.get_by_label("Chords in bar 1", exact=True).fill("F#m")
    guest.edit(room, put("sections/b", None))
    expect(
        page.get_by_role("alert").filter(has_text="Guest removed the section Chorus")
    ).to_be_visible()
    page.keyboard.press("Enter")
    settle(page)
    assert teacher.arrangement(room)["sections"] == {"a": verse}


def test_a_mistyped_chord_stays_in_its_box_to_be_put_right(page):
    steps.tab(page, "Chords").click()
    box = page.get_by_label("Chords in bar 1", exact=True)
    box.fill("C Hm")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“Hm” is not a chord")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(box).to_have_value("C Hm")


def test_turning_off_the_link_asks_about_guests_only_if_there_are_any(site, page, room, teacher):
    colleague = Person(site).sign_up(teacher.invite("colleague"), "Colleague")
    colleague.join(steps.share(page))
    button(page, "Share").click()
    expect(button(page, "Remove Colleague")).to_be_visible()
    button(page, "Turn off the link").click()
    button(page, "Make a link").click()
    guest = Person(site).join(page.get_by_label("Room link").input_value(), "Noor")
    expect(button(page, "Remove Noor")).to_be_visible()

    for choice, status in ("Let them stay", 200), ("Remove the guests", 404):
        button(page, "Turn off the link").click()
        expect(page.get_by_role("dialog", name="Turn off the link?")).to_contain_text("Noor")
        button(page, choice).click()
        expect(button(page, "Make a link")).to_be_focused()
        assert guest.http.get(f"/api/rooms/{room}").status_code == status
        page.keyboard.press("Enter")
    assert colleague.http.get(f"/api/rooms/{room}").is_success

"""A song's page, a fragment sent to a friend, and taking a song home."""

import re
import wave

from playwright.sync_api import expect

from tests.support.browser import button, loudness


def test_a_fragment_is_heard_saved_shared_and_opened_in_a_room(site, visitor, new_page):
    page = new_page(site.url)
    page.goto(f"/library/{visitor.starter('night-bus')['id']}/")
    button(page, "Drums").click()
    expect(page.get_by_role("list", name="Parts")).to_have_text("Drums")
    button(page, "Play").click()
    assert loudness(page) > 0.005
    button(page, "Save this fragment").click()
    page.get_by_label("Name").fill("<b>Our beat</b>")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Open it").click()
    button(page, "Share").click()
    button(page, "Make a link").click()

    friend = new_page(site.url, has_touch=True)
    friend.goto(page.get_by_label("Fragment link").input_value())
    expect(friend.get_by_role("heading", level=1)).to_have_text("<b>Our beat</b>")
    button(friend, "Start a room with it").tap()
    friend.wait_for_url(re.compile("/rooms/"))
    expect(friend.get_by_role("list", name="Parts").first).to_contain_text("Drums")


def test_a_chord_is_corrected_and_the_correction_undone(site, visitor, new_page):
    starter = f"/library/{visitor.starter('twinkle')['id']}/"
    page = new_page(site.url)
    page.goto(starter)
    page.get_by_label("Correct the tune, key or chords").check()
    page.get_by_label("Chords in bar 1", exact=True).fill("F#dim")
    page.keyboard.press("Enter")
    expect(page.locator(".score .harm").first).to_contain_text("dim")
    assert starter not in page.url
    page.reload()
    page.get_by_label("Correct the tune, key or chords").check()
    button(page, "Undo all corrections").click()
    expect(page.locator(".score .harm").first).not_to_contain_text("dim")


def test_a_song_goes_home_as_a_recording_and_on_paper(site, visitor, new_page):
    page = new_page(site.url)
    page.goto(f"/library/{visitor.starter('bwv66-6')['id']}/")
    button(page, "Download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="WAV").click()
    assert download.value.suggested_filename == "Chorale in F♯ minor, BWV 66.6.wav"
    with wave.open(str(download.value.path())) as file:
        assert 28 < file.getnframes() / file.getframerate() < 32

    button(page, "Download").click()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Sheet music").click()
    paper = popup.value
    expect(paper.locator(".system .note").first).to_be_visible()
    paper.get_by_role("link", name="Alto").click()
    expect(paper.locator("article header")).to_contain_text("Alto")
    paper.emulate_media(media="print")
    expect(paper.get_by_role("link")).to_have_count(0)

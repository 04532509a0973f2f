from playwright.sync_api import expect

from tests.support import browser as steps
from tests.support.browser import button, loudness, shown, slot
from tests.support.server import Server, eventually
from tests.support.songs import waltz_file


def test_a_visitor_hears_the_mashup_changes_it_with_a_click_and_keeps_it(site, new_page):
    page = new_page(site.url)
    page.goto("/")
    button(page, "Play").click()
    assert loudness(page) > 0.01
    before = shown(page)["roll"]
    tile = page.get_by_role("button", name="Swap the Texture")
    tile.click()
    eventually(lambda: shown(page)["roll"] != before)
    title = tile.locator("strong").inner_text()
    button(page, "Open this in a room").click()
    expect(slot(page, "Texture")).to_contain_text(title)


def test_it_works_by_touch_over_plain_http(tmp_path, new_page):
    with Server(tmp_path, MOTET_ALLOWED_HOSTS="127.0.0.1,classroom") as server:
        tablet = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
        page = new_page(f"http://classroom:{server.port}", **tablet)
        steps.open_the_ready_mashup(page)
        assert not page.evaluate("isSecureContext")
        button(page, "Use the rhythm of Happy Birthday").tap()
        expect(page.get_by_text("took the rhythm of Verse from Happy Birthday")).to_be_visible()
        button(page, "Play").tap()
        assert loudness(page) > 0.01


def test_the_library_takes_music_plays_it_and_explains_the_rest(site, new_page, teacher):
    page = new_page(site.url, teacher)
    page.goto("/library/")
    steps.upload(page, "homework.mid", b"%PDF-1.7\n")
    expect(page.get_by_role("alert")).to_contain_text("PDF")
    steps.upload(page, "waltz.musicxml", waltz_file())
    button(page, "Listen to Little Waltz").click()
    assert loudness(page) > 0.01
    page.get_by_role("link", name="Little Waltz").click()
    expect(page.locator(".score .note.lead")).to_have_count(22)
    button(page, "Take it apart in a room").click()
    expect(button(page, "Use the melody of Little Waltz")).to_be_visible()

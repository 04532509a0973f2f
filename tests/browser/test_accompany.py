import re

from playwright.sync_api import expect

from tests.support.browser import button, loudness, slot
from tests.support.person import place, tempo
from tests.support.server import eventually


def test_a_visitor_hears_a_tune_accompanied_and_sung_and_ranks_the_results(site, new_page):
    page = new_page(site.url)
    page.goto("/rankings/")
    page.get_by_role("link", name="Accompany a melody").first.click()
    button(page, "Accompany Happy Birthday").click()
    cards = page.get_by_role("list", name="Proposals").get_by_role("listitem")
    expect(cards).to_have_count(6)
    name = cards.nth(2).get_by_role("heading").inner_text()
    button(page, f"Listen to {name}").press("Enter")
    expect(page.get_by_role("heading", name=name, level=2)).to_be_visible()
    assert loudness(page) > 0.005
    button(page, "Rank it").click()

    expect(page.get_by_role("group", name=name).locator("data")).to_be_visible()
    page.get_by_role("link", name="Let Motet propose some").click()
    page.get_by_label("A choir in four parts").check()
    page.get_by_label("Melody’s voice").select_option("Alto")
    page.wait_for_url(re.compile("voice=A"))
    page.reload()
    expect(cards.first).to_contain_text("The melody is in the alto")
    expect(page.locator(".score .note").first).to_be_attached()
    button(page, "Add to your ranking").click()
    expect(page.get_by_role("group", name=re.compile("^Motet: "))).to_have_count(2)


def test_a_suggestion_is_heard_by_one_person_and_then_placed_for_all(site, new_page, teacher):
    room = teacher.open_room()
    teacher.edit(room, place("drums", None))
    page = new_page(site.url, teacher, has_touch=True)
    page.goto(f"/rooms/{room}/")
    before = teacher.arrangement(room)
    button(page, "Suggest drums").tap()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Flow cannot hear drums")
    second = dialog.get_by_role("listitem").nth(1)
    title = second.get_by_role("heading").inner_text()
    second.get_by_role("button", name="Listen to").tap()
    assert loudness(page) > 0.005
    assert teacher.arrangement(room) == before

    teacher.edit(room, tempo(100))
    expect(dialog.get_by_role("button", name="The song has changed")).to_be_visible()
    second.get_by_role("button", name=re.compile("^Use")).press("Enter")
    expect(slot(page, "Drums")).to_contain_text(title)
    eventually(lambda: "drums" in teacher.arrangement(room)["sections"]["a"]["slots"])

import re

from playwright.sync_api import expect

from tests.support.browser import button, loudness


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

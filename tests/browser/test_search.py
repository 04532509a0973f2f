"""Finding songs by words and by music."""

import re

from playwright.sync_api import expect

from tests.support.browser import button, loudness, settle


def matches(page):
    return page.get_by_role("list", name="Matches").get_by_role("listitem")


def test_a_search_of_the_library_survives_a_reload_and_leads_to_similar_songs(site, new_page):
    page = new_page(site.url)
    page.goto("/library/")
    page.get_by_label("Search songs").press_sequentially("rooftpo")
    expect(page.get_by_text("here is what comes close")).to_be_visible()
    page.get_by_label("Metre").select_option("6/8")
    expect(page.get_by_text("No song here matches")).to_be_visible()
    page.go_back()
    page.reload()
    expect(page.get_by_label("Search songs")).to_have_value("rooftpo")

    page.get_by_role("link", name="Rooftop Lights").click()
    button(page, "Find similar").click()
    page.get_by_role("link", name="Chords").click()
    expect(page.get_by_role("heading", name="Like Rooftop Lights")).to_be_visible()
    last = page.get_by_label("Look for: last bar")
    last.fill("6")
    last.press("Enter")
    expect(matches(page).filter(has_text="Block Party")).to_contain_text("progression")
    expect(page).to_have_url(re.compile("last=6"))


def test_a_visitor_plays_a_tune_hears_the_match_and_takes_it_to_a_room(site, new_page):
    page = new_page(site.url)
    page.goto("/search/")
    page.get_by_role("radio", name="Drums").check()
    for drum, step in [("Kick", 1), ("Snare", 5), ("Kick", 9), ("Kick", 11), ("Snare", 13)]:
        button(page, f"{drum} on step {step}").click()
    expect(page.get_by_label("Draw a beat")).to_have_value("k... s... k.k. s...")
    expect(matches(page).first).to_contain_text("The same beat")

    page.get_by_role("radio", name="Melody").check()
    # In one go, so that a busy machine cannot put a pause in the middle of the phrase.
    page.evaluate("""() => [..."DDFGGFDSAASD"].forEach((letter, n) =>
        ["keydown", "keyup"].forEach((type, up) => {
            const event = new KeyboardEvent(type, { code: "Key" + letter, bubbles: true });
            Object.defineProperty(event, "timeStamp", { value: 500 * n + 400 * up });
            document.body.dispatchEvent(event);
        }))""")
    expect(page.get_by_label("Play or type a tune")).to_have_value(re.compile("^E4 E4 F4 G4"))
    page.reload()
    expect(matches(page).first).to_contain_text("Ode to Joy")
    expect(matches(page).first).to_contain_text("The same")
    button(page, "Listen to Ode to Joy, bars 1–3").click()
    assert loudness(page) > 0.005
    button(page, "Use bars 1–3 of Ode to Joy in a room").click()
    page.wait_for_url(re.compile("/rooms/"))
    settle(page)

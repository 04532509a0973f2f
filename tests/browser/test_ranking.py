from playwright.sync_api import expect

from tests.support import browser as steps
from tests.support.browser import button, loudness
from tests.support.songs import backing_file, zipped


def row(page, name):
    return page.get_by_role("group", name=name)


def test_a_songwriter_ranks_corrects_and_shares(site, new_page, teacher):
    page = new_page(site.url, teacher)
    page.goto("/rankings/")
    button(page, "Choose a melody").click()
    button(page, "Choose Slow Tide").click()
    button(page, "Start the ranking").click()

    button(page, "Add accompaniments").click()
    takes = {"high.mid": backing_file(semitones=3), "essay.mid": b"%PDF-1.7"}
    steps.upload(page, "takes.zip", zipped(takes))
    button(page, "Add accompaniments").click()
    page.get_by_label("Typed chords").check()
    page.get_by_label("Chords, from bar 1").fill("E | A B")
    button(page, "Add Mercado").click()
    button(page, "Close").click()
    expect(row(page, "essay.mid")).to_contain_text("PDF")
    expect(row(page, "played like Mercado").locator("data")).to_be_visible()

    own = row(page, "Its own accompaniment").locator("data").inner_text()
    button(page, "Move down 3 semitones").click()
    expect(row(page, "high.mid").locator("data")).to_have_text(own)
    expect(page.get_by_text("Too close to call")).to_be_visible()
    button(page, "Undo").click()
    expect(button(page, "Move down 3 semitones")).to_be_visible()

    page.get_by_label("Compare: first bar").fill("3")
    page.keyboard.press("Enter")
    button(page, "Details of high.mid").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuemin", "3")
    expect(page.locator(".roll .mark.clash").first).to_be_visible()
    expect(page.locator(".score .note").first).to_be_attached()

    button(page, "Share").click()
    button(page, "Make a link").click()
    friend = new_page(site.url)
    friend.goto(page.get_by_label("Ranking link").input_value())
    button(friend, "Listen to high.mid with the melody").click()
    assert loudness(friend) > 0.01
    expect(button(friend, "Add accompaniments")).to_have_count(0)


def test_a_listener_rates_blind_and_the_owner_sees_it_arrive(site, new_page, teacher, ranking):
    teacher.scored(ranking)
    page, listener = new_page(site.url, teacher), new_page(site.url)
    page.goto(f"{ranking}/")
    button(page, "New listening study").click()
    button(page, "Make a link for 3 samples").click()
    listener.goto(page.get_by_label("Listeners’ link").input_value())

    for number, onward in enumerate(["Next", "Next", "Finish"], 1):
        expect(listener.get_by_role("heading")).to_have_text(f"Sample {number} of 3")
        expect(listener.get_by_role("radio").first).to_be_disabled()
        button(listener, "Listen to the sample").click()
        assert loudness(listener) > 0.01
        for criterion in listener.get_by_role("group").all():
            criterion.get_by_label("4").check()
        with listener.expect_response(lambda response: response.request.method == "PUT"):
            button(listener, onward).click()
        listener.reload()
    expect(listener.get_by_text("All 3 of your ratings are saved")).to_be_visible()
    expect(page.get_by_text("1 listener so far")).to_be_visible()
    expect(page.get_by_role("cell", name="4.0", exact=True)).to_have_count(12)

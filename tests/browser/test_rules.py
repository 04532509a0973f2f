from playwright.sync_api import expect

from tests.support import browser as steps
from tests.support.browser import button, loudness
from tests.support.songs import hymn_files, zipped


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def trace(page):
    return page.get_by_role("list", name="Rules, as taught").get_by_role("button")


def test_a_visitor_opens_a_rule_hears_it_and_turns_the_knobs(site, new_page, chorales):
    page = new_page(site.url)
    page.goto("/rules/")
    page.get_by_role("link", name="Bach chorales").click()
    trace(page).nth(3).click()
    expect(page.get_by_role("heading", name="Chords of the key")).to_be_visible()
    rule, passages = region(page, "The rule"), region(page, "Passages")
    rule.get_by_role("button", name="G7").click()
    assert loudness(page, buffers=6) > 0.01
    expect(passages.get_by_role("figure").first).to_contain_text("G7")
    expect(passages.get_by_role("figure").first.locator(".marked")).to_have_count(4)
    button(page, "Listen to After rule 4").click()
    assert loudness(page, buffers=6) > 0.01

    page.get_by_label("Difficulty").press("Home")
    expect(trace(page).filter(has_text="Chord families")).to_have_count(0)
    page.get_by_label("Deviation").press("End")
    expect(rule).to_contain_text("As bent")
    page.reload()
    expect(rule.get_by_role("button", name="G7")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(rule.get_by_role("heading")).to_have_text("Order of the voices")


def test_a_novelty_leads_to_a_sequence_rule_and_its_contexts(site, new_page, chorales):
    page = new_page(site.url)
    page.goto("/rules/")
    page.get_by_role("link", name="Tritones that do not resolve").click()
    expect(region(page, "Passages")).to_contain_text("after a tritone")
    expect(region(page, "Passages").locator(".given").first).to_be_attached()
    page.get_by_label("Given", exact=True).select_option(index=1)
    expect(region(page, "Passages")).not_to_contain_text("after a tritone")


def test_the_map_moves_to_a_coarser_rule_and_finds_a_meet(site, new_page, chorales):
    page = new_page(site.url)
    page.goto("/rules/chorales/?view=map&rule=SATB.figured-bass")
    page.get_by_label("Combine it with").select_option("SATB.pitch-class-set")
    expect(page.get_by_role("list", name="Meet")).to_contain_text("Chord types")
    page.get_by_role("list", name="Coarser").get_by_role("button", name="Chord types").click()
    expect(region(page, "The rule").get_by_role("heading")).to_have_text("Chord types")


def test_a_teacher_learns_a_style_and_compares_it(site, new_page, teacher, curriculum):
    page = new_page(site.url, teacher)
    page.goto("/rules/")
    button(page, "Learn a style").click()
    steps.upload(page, "hymns.zip", zipped(hymn_files(8) | {"essay.mid": b"%PDF-1.7"}))
    page.get_by_text("More pieces, and how to learn").click()
    page.get_by_label("Rules on one chord").fill("3")
    button(page, "Learn from 1 file").click()
    expect(trace(page)).to_have_count(3)
    expect(page.get_by_text("1 piece was left out")).to_be_visible()
    page.get_by_label("Compare").check()
    page.get_by_label("Where it differs most from").select_option("fiddle-tunes")
    expect(page.get_by_role("list", name="Differences")).to_contain_text("Fiddle tunes")
    button(page, "Listen to A mixture of the two styles").click()
    assert loudness(page, buffers=6) > 0.01


def test_the_curriculum_shows_every_topic_and_every_failure(site, new_page, curriculum):
    page = new_page(site.url)
    page.goto("/rules/curriculum/")
    expect(page.locator("summary")).to_have_count(75)
    page.get_by_text("Parallel perfect intervals").click()
    expect(page.locator(".marked").first).to_be_attached()
    page.get_by_label("Not recovered").check()
    expect(page.locator("summary")).to_have_count(75 - curriculum["tally"]["confirmed"])

"""Filling and sharing a library, a song's page, sending a fragment, and taking a song home."""

import re
import wave

from playwright.sync_api import expect

from tests.support.browser import button, loudness
from tests.support.classroom import Classroom
from tests.support.songs import waltz_file, zipped
from tests.support.uploads import tune


def test_a_folder_is_uploaded_checked_shared_used_and_deleted(site, teacher, new_page, tmp_path):
    pupil = Classroom(teacher).join("Ada")
    (folder := tmp_path / "Dances").mkdir()
    for name, content in {
        "1 waltz.musicxml": waltz_file(),
        "2 waltz.mid": waltz_file("midi"),
        "reels.zip": zipped({"book.abc": tune(1) + tune(2), "__MACOSX/._book.abc": b"\0"}),
        "steps.pdf": b"%PDF-1.7\n",
        ".DS_Store": b"\0",
    }.items():
        (folder / name).write_bytes(content)

    page = new_page(site.url, teacher)
    page.goto("/library/")
    button(page, "New collection").click()
    page.get_by_label("Name of a new collection").fill("Term 1")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Collection name")).to_have_value("Term 1")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a folder").click()
    chooser.value.set_files(folder)
    results = page.get_by_role("region", name="Upload of Dances")
    expect(results).to_contain_text("3 songs added.")
    page.reload()
    expect(results.get_by_role("listitem")).to_contain_text(
        ["PDF", "same notes as Little Waltz", "G major · 3/4", "A book of tunes: 2 songs added"]
    )
    songs = page.get_by_role("list", name="Songs").get_by_role("listitem")
    button(page, "Keep both: 2 waltz.mid").click()
    expect(songs).to_have_count(4)

    songs.first.get_by_role("checkbox").check()
    button(page, "Select all 4").click()
    expect(page.get_by_text("4 selected")).to_be_visible()
    button(page, "Delete").click()
    expect(songs).to_have_count(0)
    button(page, "Undo").click()
    expect(songs).to_have_count(4)
    button(page, "Share with a class").click()
    page.get_by_label("Year 8 Music").check()
    expect(page.get_by_text("4 songs · Shared with Year 8 Music")).to_be_visible()
    button(page, "Close").click()

    page.get_by_role("link", name="Check it: 1 waltz.musicxml").click()
    page.get_by_label("Song name").fill("Our waltz")
    page.get_by_label("Leave out: Piano").check()
    page.get_by_label("Upbeat").select_option("1 crotchet")
    expect(page.get_by_text("7 bars")).to_be_visible()
    expect(page.locator(".score .note")).to_have_count(22)

    desk = new_page(site.url, pupil)
    desk.goto(f"/rooms/{pupil.open_room()}/")
    button(desk, "Add a song").click()
    desk.get_by_label("Search songs").fill("our waltz")
    button(desk, "Add Our waltz").click()
    button(desk, "Close").click()
    expect(button(desk, "Use the melody of Our waltz")).to_be_visible()

    button(page, "More").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("link", name="Recently deleted").click()
    expect(page.get_by_text("30 days left")).to_be_visible()
    desk.reload()
    expect(button(desk, "Use the melody of Our waltz")).to_be_visible()
    button(page, "Restore Our waltz").click()
    expect(page.get_by_text("Nothing is here.")).to_be_visible()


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
    page.get_by_label("Check and correct").check()
    page.get_by_label("Chords in bar 1", exact=True).fill("F#dim")
    page.keyboard.press("Enter")
    expect(page.locator(".score .harm").first).to_contain_text("dim")
    assert starter not in page.url
    page.reload()
    page.get_by_label("Check and correct").check()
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

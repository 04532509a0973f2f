import pytest
from playwright.sync_api import expect

import music
from tests.support import browser as steps
from tests.support.browser import button, loudness, settle, shown, slot
from tests.support.songs import waltz_file


def test_two_people_make_a_mashup_that_outlives_the_server(own_site, new_page):
    teacher, pupil = new_page(own_site.url), new_page(own_site.url)
    steps.sign_up(teacher, own_site.owner_link, "Teacher")
    steps.open_the_ready_mashup(teacher)
    steps.join(pupil, steps.share(teacher), "Pupil")
    expect(teacher.get_by_role("group", name="Here now").get_by_label("Pupil")).to_be_visible()
    before = shown(teacher)

    # The pupil uploads a file and swaps a fragment. Both see the same new notes and score.
    button(pupil, "Add a song").click()
    steps.upload(pupil, "waltz.musicxml", waltz_file())
    expect(button(pupil, "Added Little Waltz")).to_be_visible()
    button(pupil, "Close").click()
    button(pupil, "Use the texture of Little Waltz").click()
    for page in (pupil, teacher):
        expect(slot(page, "Texture")).to_contain_text("Little Waltz")
        settle(page)
    after = shown(teacher)
    assert shown(pupil) == after
    assert all(after[view] and after[view] != before[view] for view in after)

    button(teacher, "Play").click()
    assert loudness(teacher) > 0.01
    button(teacher, "Pause").click()

    # The server dies. An edit made meanwhile waits, and is stored once when it is back.
    own_site.kill()
    expect(pupil.get_by_text("Reconnecting")).to_be_visible()
    pupil.get_by_label("Tempo").fill("84")
    pupil.keyboard.press("Enter")
    expect(pupil.get_by_text("Offline: 1 change waiting")).to_be_visible()
    own_site.start()
    expect(teacher.get_by_label("Tempo")).to_have_value("84")
    teacher.reload()
    for page in (pupil, teacher):
        settle(page)
        assert shown(page) == after
        expect(page.get_by_text("set the tempo to 84")).to_have_count(1)
        expect(page.get_by_role("article")).to_have_count(3)

    button(teacher, "Download").click()
    for format in ("MusicXML", "MIDI"):
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name=format).click()
        song = music.read(download.value.path())
        assert song.tempos[0].qpm == pytest.approx(84, abs=0.01)
        assert len(song.pitched) == sum(path.count("M") for path in after["roll"])
        button(teacher, "Download").click()

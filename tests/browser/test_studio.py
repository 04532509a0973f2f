"""Three people make a song: one with a mouse, one by keyboard alone, and one by touch."""

from playwright.sync_api import expect

import music
from tests.support import browser as steps
from tests.support.browser import button, loudness, reach, settle, shown, slot, tab

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}


def press(page, target, *keys):
    reach(page, target)
    for key in keys or ["Enter"]:
        page.keyboard.press(key)


def test_three_people_build_a_two_section_song_with_drums(site, new_page, teacher):
    host, keys, touch = (
        new_page(site.url, teacher),
        new_page(site.url),
        new_page(site.url, **TABLET),
    )
    host.goto("/rooms/")
    button(host, "New room").click()
    link = steps.share(host)
    keys.goto(link)
    reach(keys, keys.get_by_label("Your name"))
    keys.keyboard.type("Kim\n")
    touch.goto(link)
    touch.get_by_label("Your name").fill("Tam")
    button(touch, "Join the room").tap()
    expect(host.get_by_role("group", name="Here now").get_by_role("img")).to_have_count(3)

    # By touch: a beat from nothing, claimed so that nobody else can change it.
    tab(touch, "Write").tap()
    button(touch, "New beat").tap()
    grid = touch.get_by_role("application")
    for x in (0.25, 0.45, 0.65):
        grid.tap(position={"x": x * grid.bounding_box()["width"], "y": 50})
    button(touch, "Claim Beat").tap()
    expect(host.get_by_text("Tam wrote a note in Beat (Verse)")).to_have_count(3)
    tab(host, "Write").click()
    expect(host.get_by_text("Tam has claimed this")).to_be_visible()

    # By mouse: a verse from a song's tune and a suggested backing.
    tab(host, "Fragments").click()
    button(host, "Add a song").click()
    button(host, "Add Ode to Joy").click()
    button(host, "Close").click()
    button(host, "Use its tune: Ode to Joy").click()
    settle(host)
    button(host, "Suggest texture").click()
    host.get_by_role("list", name="Suggestions").get_by_role("button", name="Use").first.click()
    expect(slot(host, "Texture").get_by_label("first bar")).to_be_enabled()

    # By keyboard: a chorus, played twice, with its own drums, chords and words.
    press(keys, button(keys, "Add a section"))
    press(keys, button(keys, "Chorus"))
    press(keys, button(keys, "Chorus: settings"))
    press(keys, keys.get_by_label("Times played"), "ArrowUp", "Escape")
    press(keys, tab(keys, "Fragments"), "ArrowRight")
    press(keys, button(keys, "New beat"))
    press(keys, keys.get_by_role("application"), "Enter", *["ArrowRight"] * 4, "Enter")
    press(keys, tab(keys, "Write"), "ArrowRight")
    for bar, chord in ((1, "vi"), (2, "IV")):
        reach(keys, keys.get_by_label(f"Chords in bar {bar}", exact=True))
        keys.keyboard.type(f"{chord}\n")
    press(keys, tab(keys, "Chords"), "ArrowRight")
    reach(keys, keys.get_by_label("Words for bar 1", exact=True))
    keys.keyboard.type("All together now\n")
    expect(host.get_by_role("img", name="Kim is here")).to_be_visible()
    expect(host.get_by_text("wrote “All together now”")).to_be_visible()

    # Undo is each person's own: Tam's takes back a drum, and nothing of Kim's.
    button(touch, "Undo").tap()
    expect(host.get_by_text("Tam undid: wrote a note in Beat (Verse)")).to_be_visible()
    for page in (host, keys, touch):
        expect(page.get_by_text("undid: wrote a note")).to_be_visible()
        settle(page)
    assert shown(host)["score"] == shown(keys)["score"] == shown(touch)["score"] != []

    # On the host's cue everyone hears the chorus, and sees its words.
    button(host, "Chorus").click()
    button(host, "Loop section").click()
    button(host, "Play for everyone").click()
    for page in (keys, touch):
        expect(page.get_by_label("Lyrics being sung")).to_contain_text("All together now")
        assert loudness(page) > 0.01
    button(host, "Stop for everyone").click()
    expect(button(touch, "Play song")).to_be_visible()

    press(keys, button(keys, "Download"))
    with keys.expect_download() as download:
        press(keys, keys.get_by_role("link", name="MIDI"))
    song = music.read(download.value.path())
    assert len(song.bars) == 16 + 2 * 4
    assert [len(part.notes) for part in song.parts if part.name == "Beat"] == [2 + 2 * 2]
    assert {"Melody", "Chords"} <= {part.name for part in song.parts}


def test_a_group_comments_votes_goes_back_and_takes_the_song_home(
    site, new_page, teacher, room, guest
):
    host, other = new_page(site.url, teacher), new_page(site.url, guest)
    for page in (host, other):
        page.goto(f"/rooms/{room}/")
        settle(page)
    opening = shown(host)
    button(host, "History").click()
    host.get_by_label("Name for this version").fill("First go")
    button(host, "Name it").click()
    expect(button(host, "First go")).to_be_visible()
    button(host, "Close").click()

    other.get_by_role("region", name="Comments").get_by_label("Bar").fill("3")
    other.get_by_label("Your comment").fill("Too busy here")
    button(other, "Send the comment").click()
    expect(host.get_by_role("listitem").filter(has_text="Too busy here")).to_contain_text(
        "bar 3, Verse"
    )

    button(other, "More for the rhythm").click()
    other.get_by_role("button", name="Put it to a vote").click()
    button(other, "Start the vote").click()
    for page in (host, other):
        page.get_by_role("button", name="Vote for Happy Birthday").click()
    expect(other.get_by_text("2 of 2 voted")).to_be_visible()
    button(other, "Use Happy Birthday").click()
    expect(slot(host, "Rhythm")).to_contain_text("Happy Birthday")

    button(host, "Share").click()
    host.get_by_label("Role of Guest").select_option("Listener")
    expect(button(other, "Use the bass of Sonata in C, K. 545")).to_be_disabled()
    button(host, "Make a listening link").click()
    link = host.get_by_label("Listening link").input_value()
    button(host, "Close").click()

    button(host, "History").click()
    host.get_by_label("Step", exact=True).fill("1")
    expect(host.get_by_role("dialog")).to_contain_text("Teacher added Happy Birthday")
    button(host, "First go").click()
    button(host, "Go back to this").click()
    expect(host.get_by_text("went back to “First go”")).to_be_visible()
    settle(host)
    assert shown(host) == opening

    home = new_page(site.url)
    home.goto(link)
    expect(home.get_by_text("gave the melody and harmony")).to_be_visible()
    button(home, "Play").click()
    assert loudness(home) > 0.01

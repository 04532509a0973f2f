"""Running a class: its list, its cards, its groups and a pupil's own data."""

import re
import zipfile

from playwright.sync_api import expect

from tests.support.browser import button, loudness, upload
from tests.support.classroom import Classroom
from tests.support.person import place, shelve

LIST = "Hill School;\r\n\r\nSurname;Forename\r\nLovelace;Ada\r\nJones;Zoë\r\nLee;Sam\r\nTotal;3"


def test_a_class_list_becomes_cards_and_a_card_lets_its_pupil_in_and_out(site, teacher, new_page):
    desk, tablet = new_page(site.url, teacher), new_page(site.url)
    desk.goto(f"{Classroom(teacher).path}/")
    button(desk, "Add pupils").click()
    upload(desk, "8B.csv", LIST.encode("cp1252"))
    desk.get_by_label("Add Sam Lee").uncheck()
    desk.get_by_label("Name in row 4").fill("Ada King")
    button(desk, "Add 2 pupils").click()
    desk.get_by_role("link", name="Print their login cards").click()
    expect(desk.get_by_role("heading", level=2)).to_have_text(["Ada King", "Zoë Jones"])
    username, password = desk.get_by_label("Login card for Zoë").locator("code").all_text_contents()
    desk.get_by_role("link", name="Year 8 Music").click()

    tablet.goto("/account/login/")
    tablet.get_by_label("Username").fill(username)
    tablet.get_by_label("Password").fill(password)
    tablet.keyboard.press("Enter")
    expect(tablet.get_by_role("link", name="Year 8 Music")).to_be_visible()
    expect(button(desk, "Zoë Jones")).to_contain_text(username)

    tablet.goto("/account/")
    with tablet.expect_download() as saved:
        button(tablet, "Download my data").click()
    assert "Zoë Jones" in zipfile.ZipFile(saved.value.path()).read("account.json").decode()
    button(tablet, "Delete my account").click()
    tablet.get_by_label("Your password").fill(password)
    button(tablet, "Delete for good").click()
    expect(tablet.get_by_role("link", name="Sign in")).to_be_visible()
    expect(button(desk, "Zoë Jones")).to_have_count(0)


def test_a_teacher_places_pupils_by_keyboard_and_by_dragging_and_listens_in(
    site, teacher, new_page
):
    classroom = Classroom(teacher)
    ada, _ = classroom.pupils("Ada", "Ben")
    desk = new_page(site.url, teacher)
    desk.goto(f"{classroom.path}/#groups")
    button(desk, "I’ll choose who").click()
    first, second = (desk.get_by_role("listitem", name=f"Group {n}") for n in (1, 2))
    button(desk, "Move Ada").press("Enter")
    desk.get_by_role("dialog").get_by_role("button", name="Group 1").press("Enter")
    expect(button(desk, "Move Ben")).to_be_focused()
    button(desk, "Move Ben").drag_to(second)
    expect(second).to_contain_text("Ben")

    [group], song = ada.api("GET", f"{classroom.path}/groups")["groups"], ada.starter("slow-tide")
    with ada.socket(group["room"]) as socket:
        socket.sync()
        socket.edit(shelve(song), place("melody", song))
        expect(first).to_contain_text(re.compile("1 of 1 here.*Ada .*Slow Tide", re.DOTALL))
    button(desk, "Listen to Group 1").click()
    assert loudness(desk) > 0.005

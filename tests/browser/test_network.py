"""A class on the same network as a teacher's computer, over plain HTTP."""

import re

import pytest
from playwright.sync_api import expect

from motet.addresses import own_addresses, reach_of
from tests.support import browser as steps
from tests.support.browser import button, loudness, settle
from tests.support.classroom import Classroom
from tests.support.person import Person
from tests.support.qr import scan, scan_picture
from tests.support.server import Server

OWN = [address for _, address in own_addresses() if reach_of(address) != "computer"]


class OpenServer(Server):
    def command(self):
        return [*super().command(), "--host", "0.0.0.0"]


@pytest.fixture
def open_site(tmp_path):
    with OpenServer(tmp_path) as server:
        yield server


@pytest.mark.skipif(not OWN, reason="this computer is not on a network")
def test_a_pupil_scans_the_console_joins_edits_listens_and_shares(open_site, new_page):
    origin = re.search(r"Others on this network can open (\S+)", open_site.output)[1]
    assert scan(open_site.output) == [f"{origin}/join"]
    owner = Person(open_site).sign_up(open_site.owner_link, "Owner")

    # The teacher is at localhost, and is still shown the address that works for others.
    teacher = new_page(open_site.url, owner)
    teacher.goto("/owner/")
    assert scan_picture(teacher.get_by_alt_text("QR code")) == [f"{origin}/join"]

    pupil = new_page(origin)
    pupil.goto("/join")
    assert pupil.evaluate("isSecureContext") is False
    pupil.get_by_label("Class code").fill(Classroom(owner).code)
    pupil.get_by_label("Your name").fill("Ada")
    button(pupil, "Join").click()
    expect(pupil.get_by_label("Login card")).to_contain_text(origin.removeprefix("http://"))
    expect(pupil.get_by_text("works only on this network")).to_be_visible()

    steps.open_the_ready_mashup(pupil)
    button(pupil, "Play").click()
    assert loudness(pupil) > 0.01
    button(pupil, "Pause").click()

    button(pupil, "Share").click()
    button(pupil, "Make a link").click()
    expect(pupil.get_by_text("This link works only on this network")).to_be_visible()
    button(pupil, "Copy").click()
    pasted = pupil.get_by_label("Your name")
    pasted.evaluate("input => input.removeAttribute('maxlength')")
    pasted.select_text()
    pupil.keyboard.press("ControlOrMeta+V")
    link = pasted.input_value()
    pasted.fill("Ada")
    assert link.startswith(origin)
    assert scan_picture(pupil.get_by_alt_text("QR code")) == [link]
    button(pupil, "Close").click()

    friend = new_page(origin)
    steps.join(friend, link, "Ben")
    friend.get_by_label("Tempo").fill("84")
    friend.keyboard.press("Enter")
    settle(friend)
    expect(pupil.get_by_label("Tempo")).to_have_value("84")
    assert "Traceback" not in open_site.output, open_site.output

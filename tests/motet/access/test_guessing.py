"""Guessing is stopped, and the guesser's school is not."""

import re

from tests.motet.access.guessing import (
    guess_code,
    guess_codes,
    guess_password,
    many_addresses,
    newcomer,
    until_refused,
)
from tests.support.classroom import Classroom
from tests.support.person import PASSWORD

pytestmark = many_addresses


def test_dropping_cookies_and_forging_an_address_buys_no_more_class_codes(site, world):
    guesser, classroom = newcomer(site, "127.0.0.2"), Classroom(world.other)
    assert guess_codes([guesser]) <= 100
    link = world.other.api("GET", f"{classroom.path}/door")["addresses"][0]["link"]
    assert guess_code(guesser, link.split("/")[-2]).is_success  # the QR code
    assert guess_code(newcomer(site, "127.0.0.3"), classroom.code).is_success


def test_right_codes_are_not_counted_against_a_school(site, world):
    pupil, classroom = newcomer(site, "127.0.0.4"), Classroom(world.other)
    world.other.api("PATCH", classroom.path, json={"locked": True})
    assert {guess_code(pupil, classroom.code).status_code for _ in range(120)} == {403}


def test_a_school_signs_in_while_someone_there_guesses_passwords(site, world):
    guesser, pupil, teacher = (newcomer(site, "127.0.0.5") for _ in range(3))
    teacher.sign_in(world.other.username)
    teacher.forget()
    assert until_refused(guess_password, [guesser]) <= 100
    pupil.sign_in(world.classmate.username, world.classmate.card["password"])
    teacher.sign_in(world.other.username)
    assert pupil.signed_in
    assert teacher.signed_in


def test_wrong_passwords_lock_an_account_except_in_a_browser_that_knows_it(site, teacher):
    stranger = newcomer(site, "127.0.0.6")
    for password in ["a guess"] * 5 + [PASSWORD]:
        stranger.http.cookies.clear()
        stranger.http.get("/account/login/")
        stranger.sign_in(teacher.username.upper(), password)
    assert not stranger.signed_in
    teacher.forget()
    teacher.sign_in(teacher.username)
    assert teacher.signed_in


def test_links_are_too_long_to_guess(world):
    keys = [world.join_key, world.hear_key, world.fragment_key, world.spare_class_key]
    assert all(re.fullmatch(r"[\w-]{22}", key) for key in keys)  # 128 bits
    assert re.fullmatch(r"[A-Z2-9]{24}", world.invitation_code)  # 118 bits

"""Signing in by OpenID Connect."""

import uuid
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from tests.support.classroom import Classroom
from tests.support.person import PASSWORD

WELCOME = "/account/school/welcome/"


@pytest.fixture
def someone(school):
    """Registers a new person at the provider."""
    return lambda **claims: school.register(uuid.uuid4().hex, **{"name": "Ada Lovelace"} | claims)


@pytest.fixture(scope="module")
def classroom(school):
    return Classroom(school.owner)


def card_in(classroom):
    name = f"Pupil {uuid.uuid4().hex[:8]}"
    classroom.teacher.api("POST", f"{classroom.path}/pupils", json={"names": [name]})
    return classroom.cards()[name]


def link(person, card):
    return person.http.post(WELCOME, data={key: card[key] for key in ("username", "password")})


def role_of(person):
    me = person.http.get("/api/me")
    return None if me.is_error else "teacher" if me.json()["may_invite"] else "pupil"


@pytest.mark.parametrize(
    ("claims", "role"),
    [
        ({"email": "ada@mail.example", "email_verified": True}, None),
        ({"email": "ada@staff.hillside.example"}, None),
        ({"email": "ada@staff.hillside.example.org", "email_verified": True}, None),
        ({"email": "ada@notstaff.hillside.example", "email_verified": True}, None),
        ({"groups": "staff-room"}, None),
        ({"email": "Ada@Staff.Hillside.example", "email_verified": True}, "teacher"),
        ({"groups": ["choir", "staff"], "hd": "hillside.example"}, "teacher"),
        ({"groups": ["choir"], "hd": "hillside.example"}, "pupil"),
    ],
)
def test_only_the_owners_rules_let_someone_in_unasked(school, someone, claims, role):
    person = school.come_back(someone(**claims))
    assert role_of(person) is None
    person.http.post(WELCOME, data={"name": "Ada"})
    assert role_of(person) == role


def test_a_class_code_makes_a_pupil_who_then_comes_straight_in(school, someone, classroom):
    person = school.come_back(sub := someone())
    assert "No class has" in person.http.post(WELCOME, data={"name": "Bo", "code": "WRONG"}).text
    person.http.post(WELCOME, data={"name": "Bo", "code": classroom.code.lower()})
    again = school.come_back(sub)
    assert again.landed.url.path == "/classes/"
    assert (role_of(again), again.api("GET", "/me")["looked_after_by"]) == ("pupil", [])
    assert "Bo" in classroom.names()


def test_a_classs_qr_code_needs_no_typing(school, someone, classroom):
    door = classroom.teacher.api("GET", f"{classroom.path}/door")["addresses"][0]["link"]
    person = school.come_back(someone(), next=urlsplit(door).path)
    assert person.http.post(WELCOME, data={"name": "Cy"}).url.path == f"{classroom.path}/"


def test_an_invitation_makes_one_teacher(school, someone):
    invitation, people = school.owner.invite("colleague"), [school.person(), school.person()]
    for person in people:
        person.http.get(invitation)
        school.come_back(someone(), person)
    for person in people:
        person.http.post(WELCOME, data={"name": "Di"})
    assert list(map(role_of, people)) == ["teacher", None]


def test_a_matching_name_or_address_takes_over_nothing(school, someone):
    claims = {"email": "head@staff.hillside.example", "email_verified": True, "name": "Owner"}
    usernames = {school.owner.username}
    for _ in range(2):
        person = school.come_back(someone(**claims, preferred_username=school.owner.username))
        person.http.post(WELCOME, data={"name": "Owner"})
        usernames.add(person.api("GET", "/me")["username"])
        assert person.http.get("/api/owner").status_code == 403
    assert len(usernames) == 3


def test_an_account_is_linked_only_by_its_password(school, someone, classroom):
    card, person = card_in(classroom), school.come_back(sub := someone())
    assert "do not match" in link(person, card | {"password": "a guess"}).text
    assert role_of(person) is None
    link(person, card)
    assert school.come_back(sub).api("GET", "/me")["username"] == card["username"]
    assert "linked to another" in link(school.come_back(someone()), card).text


def test_a_browser_left_signed_in_cannot_be_linked_without_the_password(school, someone, classroom):
    card, left = card_in(classroom), school.person()
    left.sign_in(card["username"], card["password"])
    school.come_back(sub := someone(groups=["staff"]), left)
    left.http.post(WELCOME, data={"name": "Eve"})
    assert school.come_back(sub).landed.url.path == WELCOME


def test_unlinking_and_a_reset_each_end_the_link(school, someone, classroom):
    card, sub = card_in(classroom), someone()
    link(person := school.come_back(sub), card)
    person.api("DELETE", "/me/school")
    assert school.come_back(sub, person).landed.url.path == WELCOME
    link(person, card)
    id = person.api("GET", classroom.path)["you"]
    classroom.teacher.api("POST", f"{classroom.path}/pupils/{id}/password")
    assert school.come_back(sub).landed.url.path == WELCOME


def test_someone_with_no_password_is_not_stranded_and_can_leave(school, someone):
    person = school.come_back(someone(hd="hillside.example"))
    person.http.post(WELCOME, data={"name": "Flo"})
    assert person.http.delete("/api/me/school").status_code == 409
    assert "sign in with your school" in person.http.get("/account/password/").text
    other = school.person()
    other.sign_in(person.api("GET", "/me")["username"], PASSWORD)
    assert role_of(other) is None
    person.api("DELETE", "/me", json={})
    assert role_of(person) is None


def test_an_account_that_is_off_stays_off(school, someone, classroom):
    link(person := school.come_back(sub := someone()), card_in(classroom))
    id = person.api("GET", classroom.path)["you"]
    school.owner.api("PATCH", f"/owner/people/{id}", json={"active": False})
    person = school.come_back(sub)
    assert "turned off" in person.landed.text
    assert role_of(person) is None


def test_an_answer_works_only_in_the_browser_that_asked(school, someone, classroom):
    link(school.come_back(sub := someone()), card_in(classroom))
    away = school.leave_for_provider(school.person())
    assert parse_qs(urlsplit(away).query)["code_challenge_method"] == ["S256"]
    back, victim = httpx.post(away, data={"sub": sub}).headers["location"], school.person()
    assert "another browser" in victim.http.get(back).text
    assert role_of(victim) is None


def test_a_refusal_and_a_false_code_are_explained(school):
    person = school.person()
    back = httpx.post(school.leave_for_provider(person), data={"action": "deny"})
    answer = person.http.get(back.headers["location"])
    assert answer.url.path == "/account/login/"
    assert "did not sign you in" in answer.text
    state = parse_qs(urlsplit(school.leave_for_provider(person)).query)["state"][0]
    answer = person.http.get("/account/school/callback/", params={"state": state, "code": "false"})
    assert "did not confirm" in answer.text


def test_it_never_leads_on_to_another_site(school, someone, classroom):
    link(school.come_back(sub := someone()), card_in(classroom))
    assert school.come_back(sub, next="https://evil.example/").landed.url.path == "/classes/"

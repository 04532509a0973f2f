from tests.support.classroom import Classroom
from tests.support.person import PASSWORD, Person, tempo
from tests.support.songs import waltz_file


def test_a_password_signs_in_and_a_wrong_one_does_not(teacher, visitor):
    visitor.sign_in(teacher.username, "not this one")
    assert not visitor.signed_in
    visitor.sign_in(teacher.username)
    assert visitor.signed_in


def test_guessing_locks_one_account_and_not_the_school(site, teacher, outsider, visitor):
    for _ in range(6):
        visitor.sign_in(teacher.username, "a guess")
    visitor.sign_in(teacher.username)
    assert not visitor.signed_in
    visitor.sign_in(outsider.username)
    assert visitor.signed_in


def test_one_browser_cannot_try_every_account_nor_shut_out_its_school(site, teacher, visitor):
    pupils = Classroom(teacher)
    pupils.enrol(32)
    tries = [visitor.sign_in(card["username"], "a guess") for card in pupils.cards().values()]
    assert 429 in {attempt.status_code for attempt in tries}
    card, classmate = pupils.cards()["Pupil 1"], Person(site)
    classmate.sign_in(card["username"], card["password"])
    assert classmate.signed_in


def test_a_password_can_be_changed(teacher, visitor):
    new = "a louder tenor line"
    form = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    teacher.http.post("/account/password/", data=form)
    visitor.sign_in(teacher.username, new)
    assert visitor.signed_in


def test_a_guest_keeps_their_work_when_they_make_an_account(site, teacher, room, guest):
    own_room, piece = guest.open_room(), guest.upload("waltz.musicxml", waltz_file())
    with guest.socket(room) as socket:
        socket.edit(tempo(99))
    joining = {"code": Classroom(teacher).code, "name": "Pupil"}
    card = guest.api("POST", "/classes/join", json=joining)["card"]
    at_home = Person(site)
    at_home.sign_in(card["username"], card["password"])
    assert {listed["id"] for listed in at_home.api("GET", "/rooms")} == {room, own_room}
    assert at_home.api("GET", f"/library/{piece['id']}")["title"] == "Little Waltz"
    assert at_home.api("GET", f"/rooms/{room}/log")["entries"][-1]["name"] == "Pupil"


def test_a_visitor_who_only_looks_gets_no_session(visitor):
    visitor.api("GET", "/showcase")
    assert "motet_session" not in visitor.http.cookies

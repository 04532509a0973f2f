from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.classroom import Classroom
from tests.support.person import Person


def knock(person, code, name="Ada", **more):
    return person.http.post("/api/classes/join", json={"code": code, "name": name, **more})


def key_of(classroom):
    return classroom.teacher.api("GET", f"{classroom.path}/door")["addresses"][0]["link"].split(
        "/"
    )[-2]


def test_a_code_and_a_name_are_enough_however_the_code_is_typed(site, classroom):
    code = classroom.code
    for typed, name in ((code, "Ada"), (f" {code[:4].lower()} - {code[4:]} ", "Ben")):
        pupil = Person(site)
        assert knock(pupil, typed, name).is_success
        assert pupil.api("GET", classroom.path)["teaches"] is False
    assert classroom.names() == ["Ada", "Ben"]


def test_the_card_signs_in_elsewhere_and_leaves_the_first_device_signed_in(classroom, visitor):
    ada = classroom.join("Ada")
    landing = visitor.sign_in(ada.username.upper(), ada.card["password"].replace("-", " ").title())
    assert landing.url.path == "/classes/"
    assert visitor.signed_in
    assert ada.signed_in


def test_another_pupils_password_does_not_sign_in(classroom, visitor):
    ada, ben = classroom.pupils("Ada", "Ben")
    visitor.sign_in(ada.username, ben.card["password"])
    assert not visitor.signed_in


def test_a_name_that_is_in_the_class_makes_no_second_account(site, classroom):
    classroom.join("Zoë O'Neil")
    refusal = knock(Person(site), classroom.code, "zoe oneil")
    assert refusal.status_code == 409
    assert "sign in" in refusal.text
    assert classroom.names() == ["Zoë O'Neil"]


def test_of_several_who_give_one_name_at_once_one_gets_in(site, classroom):
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda _: knock(Person(site), classroom.code).status_code, range(4))
    assert sorted(answers) == [200, 409, 409, 409]


def test_a_new_code_ends_the_old_code_and_link_and_keeps_the_pupils(classroom, visitor):
    ada, old_key = classroom.join("Ada"), key_of(classroom)
    new = classroom.teacher.api("POST", f"{classroom.path}/door")["code"]
    assert knock(visitor, classroom.code, "Ben").status_code == 404
    assert knock(visitor, old_key, "Ben").status_code == 404
    assert knock(visitor, new, "Ben").is_success
    assert ada.api("GET", classroom.path)["title"] == "Year 8 Music"


@pytest.mark.parametrize("closure", ["locked", "archived"])
def test_a_closed_class_admits_nobody_until_it_is_opened(classroom, visitor, closure):
    classroom.teacher.api("PATCH", classroom.path, json={closure: True})
    for way in (classroom.code, key_of(classroom)):
        assert knock(visitor, way).status_code == 403
    classroom.teacher.api("PATCH", classroom.path, json={closure: False})
    assert knock(visitor, classroom.code).is_success


def test_guessing_stops_the_guesser_and_not_the_school(site, classroom, visitor):
    guesses = [knock(visitor, f"AAAAAA{number:02}").status_code for number in range(25)]
    assert set(guesses) == {404, 429}
    assert knock(Person(site), classroom.code, "Ben").is_success
    assert knock(visitor, key_of(classroom)).is_success


def test_a_class_has_a_limit_that_refuses_a_list_whole(classroom, visitor):
    classroom.enrol(499)
    two = {"names": ["Ada", "Ben"]}
    assert (
        "room for 1" in classroom.teacher.http.post(f"/api{classroom.path}/pupils", json=two).text
    )
    assert knock(visitor, classroom.code).is_success
    assert len({card["username"] for card in classroom.cards().values()}) == 500


def test_a_pupil_joins_a_second_class_with_the_same_account(classroom, colleague):
    ada, choir = classroom.join("Ada"), Classroom(colleague, "Choir")
    assert knock(ada, choir.code, None).json()["card"] is None
    assert [one["title"] for one in ada.api("GET", "/classes")] == ["Choir", "Year 8 Music"]


def test_the_teachers_open_page_hears_of_a_join(classroom):
    with classroom.listen(classroom.teacher) as socket:
        classroom.join("Ada")
        assert socket.recv(timeout=30) == "people"


def test_the_door_says_when_only_this_computer_can_reach_it(classroom):
    assert classroom.teacher.api("GET", f"{classroom.path}/door")["reach"] == "computer"

import pytest
from websockets.exceptions import ConnectionClosed

from motet.accounts.phrases import phrase
from tests.support.classroom import Classroom
from tests.support.person import PASSWORD, Person


def powers_over(classroom, person_id):
    """How the teacher is answered on trying to rename, reset, export and delete an account."""
    http, pupil = classroom.teacher.http, f"/api{classroom.path}/pupils/{person_id}"
    answers = [
        http.patch(pupil, json={"name": "Renamed"}),
        http.post(f"{pupil}/password"),
        http.get(f"{pupil}/export"),
        http.delete(pupil),
    ]
    return [answer.status_code for answer in answers]


def enter(person, classroom, **more):
    person.api("POST", "/classes/join", json={"code": classroom.code, **more})
    return person.api("GET", classroom.path)["you"]


def test_a_card_can_be_printed_again_until_the_pupil_chooses_a_password(classroom, visitor):
    ada = classroom.join("Ada")
    assert classroom.cards() == {"Ada": ada.card}
    form = {"oldpassword": ada.card["password"], "password1": PASSWORD, "password2": PASSWORD}
    ada.http.post("/account/password/", data=form)
    assert classroom.cards()["Ada"]["password"] is None
    visitor.sign_in(ada.username, ada.card["password"])
    assert not visitor.signed_in
    visitor.sign_in(ada.username, PASSWORD)
    assert visitor.signed_in


def test_printed_cards_keep_working_in_later_releases():
    assert phrase("secret", "seed") == "honey-hat-chair-647"
    assert phrase("another secret", "seed") != phrase("secret", "seed")


def test_a_reset_signs_the_pupil_out_and_lifts_the_lock_on_their_guesses(classroom, visitor):
    ada = classroom.join("Ada")
    for _ in range(6):
        refusal = visitor.sign_in(ada.username, "forgotten")
    assert "Too many" in refusal.text
    card = classroom.teacher.api("POST", f"{classroom.path}/pupils/{ada.id}/password")
    assert not ada.signed_in
    assert card["password"] != ada.card["password"]
    visitor.sign_in(card["username"], card["password"])
    assert visitor.signed_in


def test_typing_the_code_gives_a_teacher_no_power_over_an_account(classroom, colleague, owner):
    stranger = Classroom(colleague).join("Stranger")
    ids = [
        enter(stranger, classroom),
        *(enter(one, classroom, looked_after=True) for one in (colleague, owner)),
    ]
    assert [powers_over(classroom, one) for one in ids] == [[403] * 4] * 3
    assert classroom.cards() == {}
    assert powers_over(classroom, classroom.join("Ada").id) == [200] * 4


def test_a_pupil_can_allow_resets_but_another_classs_work_stays_out_of_reach(classroom, colleague):
    ada = enter(Classroom(colleague).join("Ada"), classroom, looked_after=True)
    assert powers_over(classroom, ada) == [200, 200, 403, 403]


def test_a_teacher_has_no_power_over_co_teachers_or_others_pupils(classroom, colleague):
    for person_id in (classroom.add_teacher(colleague), Classroom(colleague).join("Ada").id):
        assert powers_over(classroom, person_id) == [404] * 4


def test_a_removed_pupil_is_shut_out_at_once_and_keeps_their_account(classroom):
    ada = classroom.join("Ada")
    with classroom.listen(ada) as socket:
        classroom.teacher.api("DELETE", f"{classroom.path}/people/{ada.id}")
        with pytest.raises(ConnectionClosed):
            socket.recv(timeout=30)
    assert ada.http.get(f"/api{classroom.path}").status_code == 404
    assert ada.signed_in
    assert classroom.names() == []
    assert powers_over(classroom, ada.id) == [404] * 4


def test_a_link_makes_one_co_teacher_with_or_without_an_account(site, classroom, colleague):
    first, second = (
        classroom.teacher.api("POST", f"{classroom.path}/teachers/link")["link"] for _ in "12"
    )
    classroom.join("Ada").http.post(first)
    colleague.http.post(first)
    assert Person(site).http.post(first).status_code == 404
    newcomer = Person(site)
    newcomer.http.post(second)
    assert newcomer.sign_up("/account/signup/", "Newcomer").api("GET", classroom.path)["teaches"]
    assert classroom.names("teachers") == ["Teacher", "Colleague", "Newcomer"]


def test_a_pupil_cannot_be_made_a_teacher(classroom):
    ada = {"username": classroom.join("Ada").username}
    assert (
        classroom.teacher.http.post(f"/api{classroom.path}/teachers", json=ada).status_code == 422
    )


def test_a_removed_teacher_cannot_come_back_by_a_link_of_their_own(classroom, colleague):
    person_id = classroom.add_teacher(colleague)
    link = colleague.api("POST", f"{classroom.path}/teachers/link")["link"]
    classroom.teacher.api("DELETE", f"{classroom.path}/people/{person_id}")
    assert colleague.http.post(link).status_code == 404


def test_a_class_keeps_a_teacher_and_its_first_leaves_only_by_choice(classroom, colleague):
    first = f"/api{classroom.path}/people/{classroom.teacher.api('GET', classroom.path)['you']}"
    assert classroom.teacher.http.delete(first).status_code == 422
    classroom.add_teacher(colleague)
    assert colleague.http.delete(first).status_code == 403
    assert classroom.teacher.http.delete(first).is_success
    assert colleague.api("GET", classroom.path)["teachers"] == ["Colleague"]


def test_a_preview_is_a_pupils_seat_on_one_device_and_no_pupil(site, classroom):
    laptop = Person(site)
    laptop.sign_in(classroom.teacher.username)
    assert classroom.preview()["previewing"]
    assert classroom.teacher.http.get(f"/api{classroom.path}/people").status_code == 403
    assert laptop.api("GET", f"{classroom.path}/people")["pupils"] == []
    assert classroom.preview(False)["teaches"]


def test_an_archived_class_is_read_but_not_changed_until_it_is_restored(classroom):
    ada, rename = classroom.join("Ada"), {"json": {"title": "Year 9"}}
    classroom.archive()
    assert ada.api("GET", classroom.path)["archived"]
    assert classroom.names() == ["Ada"]
    assert classroom.teacher.http.patch(f"/api{classroom.path}", **rename).status_code == 409
    classroom.archive(False)
    assert classroom.teacher.api("PATCH", classroom.path, **rename)["title"] == "Year 9"


def test_a_class_is_deleted_only_once_archived_and_its_pupils_keep_their_accounts(classroom):
    ada = classroom.join("Ada")
    assert classroom.teacher.http.delete(f"/api{classroom.path}").status_code == 409
    classroom.archive()
    classroom.teacher.api("DELETE", classroom.path)
    assert ada.signed_in
    assert ada.api("GET", "/classes") == []


def test_nobody_has_an_impossibly_large_id(classroom):
    assert powers_over(classroom, 10**30) == [404] * 4
    assert classroom.teacher.http.delete(f"/api{classroom.path}/people/{10**30}").status_code == 404


def test_a_username_keeps_every_letter_of_a_first_name(classroom):
    pupils = classroom.pupils("Łukasz Kowalski", "Søren", "Zoë")
    assert [pupil.username[:-3] for pupil in pupils] == ["lukasz", "soren", "zoe"]

import re

from tests.support.classroom import Classroom
from tests.support.person import Person
from tests.support.server import Server


def test_sign_up_is_closed_without_an_invitation(visitor):
    assert not visitor.sign_up("/account/signup/", "Stranger").signed_in


def test_open_sign_up_is_a_setting(tmp_path):
    with Server(tmp_path, MOTET_OPEN_SIGNUP="true") as server:
        assert Person(server).sign_up("/account/signup/", "Stranger").signed_in


def test_the_owners_link_works_once(site, owner, visitor):
    assert owner.signed_in
    assert not visitor.sign_up(site.owner_link, "Second").signed_in


def test_another_hosts_link_for_the_owner_is_dead_once_there_is_one(site, owner, visitor):
    link = owner.invite("colleague")
    site.sql(f"UPDATE accounts_invitation SET kind = 'owner' WHERE code = '{link.split('/')[3]}'")
    assert not visitor.sign_up(link, "Second").signed_in


def test_the_owners_link_is_printed_until_it_has_been_used(own_site):
    link = own_site.owner_link
    own_site.kill()
    assert own_site.start().owner_link == link
    Person(own_site).sign_up(link, "Owner")
    own_site.kill()
    assert own_site.start().owner_link is None


def test_an_invitation_admits_one_person_even_if_two_open_it(site, teacher):
    link, first, second = teacher.invite("colleague"), Person(site), Person(site)
    second.http.get(link)
    assert first.sign_up(link, "First").signed_in
    assert not second.sign_up("/account/signup/", "Second").signed_in


def test_a_wrong_link_says_so(visitor):
    assert "mistyped" in visitor.http.get("/account/code/AAAAAAAA/").text


def test_pupils_cannot_invite(teacher):
    pupil = Classroom(teacher).join("Pupil")
    assert teacher.http.get("/account/invite/").status_code == 200
    assert pupil.http.get("/account/invite/").status_code == 403


def test_only_its_sender_can_withdraw_an_invitation(teacher, outsider, visitor):
    link = teacher.invite("colleague")
    withdraw = re.search(
        r"/account/invite/\d+/withdraw/", teacher.http.get("/account/invite/").text
    )
    assert outsider.http.post(withdraw[0]).status_code == 404
    teacher.http.post(withdraw[0])
    assert not visitor.sign_up(link, "Late").signed_in

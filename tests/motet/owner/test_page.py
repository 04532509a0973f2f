"""The owner's page, through its API. The site is shared, so each test looks for its own people."""

import io
import re
import uuid
import zipfile

import pytest

from tests.support.classroom import Classroom
from tests.support.person import Person
from tests.support.queries import count_queries
from tests.support.server import eventually
from tests.support.songs import waltz_file


@pytest.fixture
def surname():
    return f"S{uuid.uuid4().hex[:8]}"


def find(owner, q, **query):
    return owner.api("GET", "/owner/people", params={"q": q, **query})


def names(found):
    return [person["name"].split()[0] for person in found["people"]]


def entry(owner, person):
    [found] = find(owner, person.username)["people"]
    return found


def enrol(teacher, names):
    classroom = Classroom(teacher)
    teacher.api("POST", f"{classroom.path}/pupils", json={"names": names})


def test_only_the_owner_is_shown_the_way_and_let_in(owner, teacher, visitor):
    assert 'href="/owner/"' in owner.http.get("/rooms/").text
    assert 'href="/owner/"' not in teacher.http.get("/rooms/").text
    assert [each.http.get("/owner/").status_code for each in (owner, teacher)] == [200, 403]
    assert visitor.http.get("/owner/").url.path == "/account/login/"
    paths = visitor.api("GET", "/openapi.json")["paths"]
    routes = [(verb, path) for path in paths if "/owner" in path for verb in paths[path]]
    assert routes
    for verb, path in routes:
        address = re.sub("{.*}", "1", path)
        answers = [each.http.request(verb, address).status_code for each in (visitor, teacher)]
        assert answers == [401, 403], path


def test_people_are_found_whatever_the_case_accents_or_order(owner, teacher, surname):
    enrol(teacher, [f"{name} {surname}" for name in ("Émile", "Zoë", "Дима", "100%")])
    for typed, wanted in {"EMILE": "Émile", "zoë": "Zoë", "дима": "Дима", "%": "100%"}.items():
        assert names(find(owner, f" {surname.lower()}  {typed}")) == [wanted]
    assert find(owner, surname, crowd="colleagues")["total"] == 0


def test_pages_hold_everyone_once_and_cost_the_same_however_full(site, owner, teacher, surname):
    wanted = [f"P{number:02}" for number in range(30)]
    enrol(teacher, [f"{name} {surname}" for name in reversed(wanted)])
    first, second, beyond = (find(owner, surname, page=page) for page in (1, 2, 9))
    assert (first["total"], first["pages"]) == (30, 2)
    assert names(first) + names(second) == wanted
    assert beyond == second
    pages = [(owner, f"/api/owner/people?q={surname}{more}") for more in ("", "+P07")]
    full, single = count_queries(site, pages)
    assert full == single


def test_storage_follows_a_persons_work_and_shows_none_of_it(owner, teacher):
    assert not any(entry(owner, teacher)["storage"].values())
    file = waltz_file(title="Secret Waltz")
    piece = teacher.upload("secret.musicxml", file)
    room = teacher.open_room()
    teacher.api("PATCH", f"/rooms/{room}", json={"title": "Secret room"})
    used = entry(owner, teacher)["storage"]
    assert len(file) < used["Songs"] < 2 * len(file)
    assert (used["Rooms"] > 0, used["Styles"]) == (True, 0)

    whole = owner.api("GET", "/owner/storage")
    assert whole["kinds"]["Songs"] > used["Songs"]
    assert 0 < whole["built_in"] < sum(whole["kinds"].values())
    largest = [person["id"] for person in whole["largest"]]
    assert find(owner, "", order="storage")["people"][0]["id"] in largest

    classroom = Classroom(teacher, "Secret class")
    teacher.api("POST", f"{classroom.path}/teachers/link")
    paths = ("", "/storage", "/invitations", f"/people?q={teacher.username}")
    seen = "".join(owner.http.get(f"/api/owner{path}").text for path in paths)
    assert not re.search(f"(?i)secret|{room}|{piece['id']}|classes/teach", seen)


def test_switching_off_keeps_someone_out_until_they_are_switched_on(site, owner, teacher):
    path = f"/owner/people/{entry(owner, teacher)['id']}"
    assert owner.api("PATCH", path, json={"active": False})["active"] is False
    assert not teacher.signed_in
    assert find(owner, teacher.username, crowd="off")["total"] == 1
    owner.api("PATCH", path, json={"active": True})
    again = Person(site)
    again.sign_in(teacher.username)
    assert again.signed_in


def test_a_new_role_a_new_password_and_deletion(site, owner, teacher):
    path = f"/owner/people/{entry(owner, teacher)['id']}"
    assert owner.api("PATCH", path, json={"role": "owner"})["role"] == "owner"
    assert teacher.http.get("/owner/").status_code == 200
    assert owner.api("PATCH", path, json={"role": "pupil"})["role"] == "pupil"
    assert teacher.http.get("/owner/").status_code == 403

    card, again = owner.api("POST", f"{path}/password"), Person(site)
    again.sign_in(card["username"], card["password"])
    assert (teacher.signed_in, again.signed_in) == (False, True)

    owner.api("DELETE", path)
    assert (find(owner, teacher.username)["total"], again.signed_in) == (0, False)
    assert owner.http.delete(f"/api{path}").status_code == 404


def test_the_owner_cannot_lock_themselves_out(owner):
    path = f"/api/owner/people/{entry(owner, owner)['id']}"
    for change in ({"active": False}, {"role": "member"}):
        assert owner.http.patch(path, json=change).status_code == 422
    assert owner.http.delete(path).status_code == 422
    assert entry(owner, owner)["role"] == "owner"


def test_an_invitation_makes_one_account(site, owner, surname):
    made = owner.post_patiently("/api/owner/invitations", json={"label": surname}).json()[0]
    assert made["label"] == surname
    assert Person(site).sign_up(made["link"], "Colleague").signed_in
    assert made not in owner.api("GET", "/owner/invitations")


def test_a_colleagues_invitation_can_be_withdrawn_but_not_used(site, owner, teacher):
    link = teacher.invite("colleague")
    newest = owner.api("GET", "/owner/invitations")[0]
    assert (newest["sender"], newest["link"]) == ("Teacher", None)
    assert newest not in owner.api("DELETE", f"/owner/invitations/{newest['id']}")
    assert not Person(site).sign_up(link, "Late").signed_in


def test_the_overview_has_the_disk_and_both_queues_workers(owner):
    eventually(
        lambda: all(each["workers"] for each in owner.api("GET", "/owner")["work"]["queues"])
    )
    overview = owner.api("GET", "/owner")
    assert {queue["name"] for queue in overview["work"]["queues"]} == {"live", "heavy"}
    assert overview["database"] > 100_000
    assert overview["scaled"] or 0 < overview["disk"]["free"] < overview["disk"]["total"]


def test_a_downloaded_backup_is_whole_and_is_noted(owner):
    backup = owner.http.get("/api/owner/backup").content
    assert zipfile.ZipFile(io.BytesIO(backup)).testzip() is None
    assert owner.api("GET", "/owner")["backup"]["size"] == len(backup)

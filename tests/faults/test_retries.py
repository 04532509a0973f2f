"""A write that is sent again under the same key is done once, and answered alike."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.classroom import Classroom
from tests.support.person import Person


def keyed():
    return {"Idempotency-Key": uuid.uuid4().hex}


def test_copies_that_race_open_one_room(teacher):
    headers = keyed()
    with ThreadPoolExecutor() as threads:
        sent = [
            threads.submit(teacher.api, "POST", "/rooms", json={}, headers=headers) for _ in "abcd"
        ]
    (room,) = teacher.api("GET", "/rooms")
    assert {each.result()["id"] for each in sent} == {room["id"]}


def test_a_deletion_is_answered_alike_the_second_time(teacher, room):
    path, headers = f"/api/rooms/{room}", keyed()
    statuses = [
        teacher.http.delete(path, headers=h).status_code for h in (headers, headers, keyed())
    ]
    assert statuses == [200, 200, 404]


def test_a_pupil_whose_welcome_was_lost_is_signed_in_by_the_next(site, teacher):
    classroom, pupil, headers = Classroom(teacher), Person(site), keyed()
    body, cookies = {"code": classroom.code, "name": "Ada"}, httpx.Cookies(pupil.http.cookies)
    lost = pupil.api("POST", "/classes/join", json=body, headers=headers)
    pupil.http.cookies = cookies
    assert pupil.api("POST", "/classes/join", json=body, headers=headers) == lost
    assert pupil.http.get(f"/api{classroom.path}").is_success
    assert classroom.names() == ["Ada"]


def test_a_key_is_of_no_use_to_anyone_else(teacher, visitor):
    headers = keyed()
    rooms = [each.api("POST", "/rooms", json={}, headers=headers) for each in (teacher, visitor)]
    assert rooms[0]["id"] != rooms[1]["id"]


def test_a_refusal_is_not_remembered(teacher):
    headers = keyed()
    assert teacher.http.post("/api/rooms", json={"title": ""}, headers=headers).status_code == 422
    assert teacher.api("POST", "/rooms", json={"title": "Mended"}, headers=headers)["id"]

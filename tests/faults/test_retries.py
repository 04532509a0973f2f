"""A write that is sent again under the same key is done once, and answered alike."""

import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.classroom import Classroom
from tests.support.person import Person
from tests.support.server import MOTET

# A visitor becomes a guest, waits in a lane that is taken, writes, and then fails.
WAITER = """
from threading import Event, Thread
from django.db import connections
from django.http import HttpResponse
from django.test import RequestFactory
from motet.accounts.identity import person_or_new_guest
from motet.accounts.models import Person
from motet.retries.middleware import only_once
from motet.runtime import lanes
from tests.support.server import eventually

request, arrived = RequestFactory().post("/", headers={"Idempotency-Key": "k"}), Event()
request.user, request.session = None, {}

def view(request):
    request.database, guest = connections["default"], person_or_new_guest(request)
    arrived.set()
    with lanes.brief():
        request.renamed = Person.objects.filter(pk=guest.pk).update(name="Undone")
    return HttpResponse(status=500)

with lanes.brief():
    (waiter := Thread(target=only_once(view), args=[request], daemon=True)).start()
    assert arrived.wait(60)
    guest = Person.objects.filter(pk=request.session["guest"])
    assert guest.update(name="Meanwhile") == 1
    if request.database.vendor == "postgresql":
        eventually(lambda: request.database.connection is None, seconds=20)
waiter.join()
assert request.renamed == 1 and guest.get().name == "Meanwhile"
"""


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


def test_a_request_that_waits_its_turn_keeps_nobody_from_the_database(site):
    command = [MOTET, "manage", "shell", "-c", WAITER]
    done = subprocess.run(command, env=site.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

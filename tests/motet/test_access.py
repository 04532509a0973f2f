"""Who may call what. The table must name every route of the API."""

import pytest

from tests.support.person import Person, shelve, tempo
from tests.support.songs import waltz_file

PAGE = {"params": {"first": 1, "last": 2}}
MIDI = {"params": {"format": "midi"}}
EDIT = {"json": {"type": "edit", "id": "access", "edit": tempo(90)}}

# The teacher owns the room, the piece and the job. The guest is in the room.
# Answers for: visitor, outsider, guest, teacher. Deletions come last.
TABLE = [
    ("PUT /me", {"json": {"name": "Outsider"}}, (401, 200, 200, 200)),
    ("GET /showcase", {}, (200, 200, 200, 200)),
    ("GET /showcase/notation", PAGE, (200, 200, 200, 200)),
    ("GET /library", {}, (200, 200, 200, 200)),
    ("POST /library", {"files": {"file": ("a.mid", b"")}}, (401, 200, 200, 200)),
    ("GET /library/{piece_id}", {}, (404, 404, 404, 200)),
    ("GET /library/{piece_id}/notes", {}, (404, 404, 404, 200)),
    ("GET /library/{piece_id}/notation", PAGE, (404, 404, 404, 200)),
    ("GET /library/{piece_id}/download", MIDI, (404, 404, 404, 200)),
    ("GET /jobs/{job_id}", {}, (401, 404, 404, 200)),
    ("GET /rooms", {}, (200, 200, 200, 200)),
    ("GET /rooms/{room_id}", {}, (404, 404, 200, 200)),
    ("PATCH /rooms/{room_id}", {"json": {"title": "New"}}, (404, 404, 403, 200)),
    ("GET /rooms/{room_id}/log", {}, (404, 404, 200, 200)),
    ("POST /rooms/{room_id}/log", EDIT, (404, 404, 200, 200)),
    ("GET /rooms/{room_id}/shelf/{song}", {}, (404, 404, 200, 200)),
    ("GET /rooms/{room_id}/shelf/{song}/{kind}", {}, (404, 404, 200, 200)),
    ("GET /rooms/{room_id}/notation", PAGE, (404, 404, 200, 200)),
    ("GET /rooms/{room_id}/download", MIDI, (404, 404, 200, 200)),
    ("DELETE /jobs/{job_id}", {}, (401, 404, 404, 200)),
    ("DELETE /library/{piece_id}", {}, (401, 404, 404, 200)),
    ("DELETE /rooms/{room_id}/members/{person_id}", {}, (401, 404, 403, 200)),
    ("DELETE /rooms/{room_id}", {}, (404, 404, 403, 200)),
    ("POST /rooms", {"json": {}}, (200, 200, 200, 200)),
]


@pytest.fixture
def ids(site, teacher, room):
    job = teacher.send_file("waltz.musicxml", waltz_file())
    piece = teacher.api("GET", f"/library/{job['result']}")
    with teacher.socket(room) as socket:
        socket.edit(shelve(piece))
        socket.expect("mix")
    classmate = Person(site).join(teacher.share(room)).api("GET", f"/rooms/{room}")["you"]
    return {
        "job_id": job["id"],
        "piece_id": piece["id"],
        "song": piece["song"],
        "kind": "melody",
        "room_id": room,
        "person_id": classmate,
    }


def test_each_route_answers_each_person_as_the_table_says(ids, visitor, outsider, guest, teacher):
    for route, options, expected in TABLE:
        method, path = route.format(**ids).split()
        answers = tuple(
            person.http.request(method, f"/api{path}", **options).status_code
            for person in (visitor, outsider, guest, teacher)
        )
        assert (route, answers) == (route, expected)


def test_the_table_names_every_route(visitor):
    paths = visitor.api("GET", "/openapi.json")["paths"]
    routes = {
        f"{verb.upper()} {path.removeprefix('/api')}" for path in paths for verb in paths[path]
    }
    assert routes == {route for route, _, _ in TABLE}


def test_private_pages_do_not_exist_for_others(ids, teacher, outsider):
    for page in (f"/rooms/{ids['room_id']}/", f"/library/{ids['piece_id']}/"):
        assert teacher.http.get(page).status_code == 200
        assert outsider.http.get(page).status_code == 404


def test_a_write_needs_the_csrf_token(teacher):
    forged = teacher.http.post("/api/rooms", json={}, headers={"X-CSRFToken": "x" * 32})
    assert forged.status_code == 403

"""Who may call what. This table and those of the apps must name every route of the API."""

from importlib import import_module
from pathlib import Path

import pytest

from tests.support.person import shelve
from tests.support.songs import waltz_file

PAGE = {"params": {"first": 1, "last": 2}}
MIDI = {"params": {"format": "midi"}}
MARKS = {"json": {"quality": 1, "novelty": 2, "complexity": 3, "interaction": 4}}
CANDIDATE = "/rankings/{ref}/candidates/{candidate_id}"
CHART = {"params": {"format": "csv"}}
RULE = "/styles/{ref}/rules/{rule}"
OWNER_ONLY, ANYONE = (404, 404, 404, 200), (200, 200, 200, 200)

# The teacher owns the room, the piece, the job, the ranking, the study and the style.
# The guest is in the room.
# Answers for: visitor, outsider, guest, teacher. Deletions come last.
TABLE = [
    ("PUT /me", {"json": {"name": "Outsider"}}, (401, 200, 200, 200)),
    ("GET /addresses", {"params": {"path": "/rooms/"}}, (401, 200, 200, 200)),
    ("GET /showcase", {}, ANYONE),
    ("GET /showcase/notation", PAGE, ANYONE),
    ("GET /library", {}, ANYONE),
    ("POST /library", {"files": {"file": ("a.mid", b"")}}, (401, 200, 200, 200)),
    ("GET /library/{piece_id}", {}, OWNER_ONLY),
    ("GET /library/{piece_id}/notes", {}, OWNER_ONLY),
    ("GET /library/{piece_id}/notation", PAGE, OWNER_ONLY),
    ("GET /library/{piece_id}/download", MIDI, OWNER_ONLY),
    ("GET /jobs/{job_id}", {}, (401, 404, 404, 200)),
    ("GET /rankings", {}, ANYONE),
    ("GET /rankings/{ref}", {}, OWNER_ONLY),
    ("GET /rankings/{ref}/csv", {}, OWNER_ONLY),
    ("PATCH /rankings/{ref}", {"json": {"title": "New"}}, OWNER_ONLY),
    ("POST /rankings/{ref}/files", {"files": {"files": ("a.mid", b"")}}, OWNER_ONLY),
    ("POST /rankings/{ref}/songs", {"json": "song"}, OWNER_ONLY),
    ("POST /rankings/{ref}/chords", {"json": "chords"}, OWNER_ONLY),
    (f"GET {CANDIDATE}", {}, OWNER_ONLY),
    (f"GET {CANDIDATE}/notation", PAGE, OWNER_ONLY),
    (f"GET {CANDIDATE}/download", MIDI, OWNER_ONLY),
    ("GET /rankings/{ref}/studies", {}, OWNER_ONLY),
    ("POST /rankings/{ref}/studies", {"json": "study"}, OWNER_ONLY),
    ("GET /studies/{study_id}/csv", {}, OWNER_ONLY),
    ("GET /listen/{key}", {}, ANYONE),
    ("POST /listen/{key}", {}, ANYONE),
    ("GET /listen/{key}/{sample_id}", {}, ANYONE),
    ("PUT /listen/{key}/{sample_id}", MARKS, ANYONE),
    ("GET /styles", {}, ANYONE),
    ("GET /styles/{ref}", {}, OWNER_ONLY),
    ("PATCH /styles/{ref}", {"json": {"title": "New"}}, OWNER_ONLY),
    ("GET /styles/{ref}/trace", {}, OWNER_ONLY),
    ("GET /styles/{ref}/trace/download", CHART, OWNER_ONLY),
    ("GET /styles/{ref}/student", {}, OWNER_ONLY),
    ("GET /styles/{ref}/partitions", {}, OWNER_ONLY),
    ("GET /styles/{ref}/novelties", {}, OWNER_ONLY),
    ("GET /styles/{ref}/against/{other}", {}, OWNER_ONLY),
    (f"GET {RULE}", {}, OWNER_ONLY),
    (f"GET {RULE}/download", CHART, OWNER_ONLY),
    (f"GET {RULE}/passages", {"params": {"want": "exceptions"}}, OWNER_ONLY),
    (f"GET {RULE}/neighbours", {}, OWNER_ONLY),
    (f"GET {RULE}/with/{{second}}", {}, OWNER_ONLY),
    ("GET /student", {"params": "lesson"}, OWNER_ONLY),
    ("GET /curriculum", {}, ANYONE),
    ("GET /curriculum/{number}/examples", {}, ANYONE),
    ("POST /styles/{ref}/pieces", {"data": "style"}, OWNER_ONLY),
    ("DELETE /styles/{ref}", {}, OWNER_ONLY),
    ("POST /styles", {"data": "style"}, (422, 422, 422, 200)),
    ("PATCH /studies/{study_id}", {"json": {"open": False}}, OWNER_ONLY),
    (f"POST {CANDIDATE}/corrections", {}, (404, 404, 404, 409)),
    (f"DELETE {CANDIDATE}/corrections", {}, OWNER_ONLY),
    (f"DELETE {CANDIDATE}", {}, OWNER_ONLY),
    ("DELETE /studies/{study_id}", {}, OWNER_ONLY),
    ("DELETE /rankings/{ref}", {}, OWNER_ONLY),
    ("POST /rankings", {"json": "song"}, (422, 422, 422, 200)),
    ("DELETE /jobs/{job_id}", {}, (401, 404, 404, 200)),
    ("DELETE /library/{piece_id}", {}, (401, 404, 404, 200)),
]


@pytest.fixture
def ids(teacher, room, ranking, style, curriculum):
    job = teacher.send_file("waltz.musicxml", waltz_file())
    piece = teacher.api("GET", f"/library/{job['result']}")
    with teacher.socket(room) as socket:
        socket.edit(shelve(piece))
        socket.expect("mix")
    candidates = [row["id"] for row in teacher.scored(ranking)["rows"]]
    study = teacher.api("POST", f"{ranking}/studies", json={"candidates": candidates})
    key = study["link"].split("/")[2]
    style = style.removeprefix("/styles/")
    return {
        "style": style,
        "other": style,
        "rule": "S",
        "second": "B",
        "number": 1,
        "ref": ranking.removeprefix("/rankings/"),
        "candidate_id": candidates[0],
        "study_id": study["id"],
        "key": key,
        "sample_id": teacher.api("GET", f"/listen/{key}")[0]["id"],
        "bodies": {
            "song": {"song": piece["song"]},
            "chords": {"chords": "D A", "texture": piece["song"]},
            "lesson": {"rule": f"{style}:S"},
            "style": {"title": "Waltzes", "songs": [piece["song"]]},
            "study": {"candidates": candidates},
        },
        "job_id": job["id"],
        "piece_id": piece["id"],
        "song": piece["song"],
        "kind": "melody",
        "room_id": room,
    }


def test_each_route_answers_each_person_as_the_table_says(ids, visitor, outsider, guest, teacher):
    for route, options, expected in TABLE:
        method, path = route.replace("/styles/{ref}", "/styles/{style}").format(**ids).split()
        options = {k: ids["bodies"][v] if isinstance(v, str) else v for k, v in options.items()}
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
    apps = [path.parent.name for path in Path(__file__).parent.glob("*/test_access.py")]
    tables = [TABLE, *(import_module(f"tests.motet.{app}.test_access").TABLE for app in apps)]
    assert routes == {row[0] for table in tables for row in table}


def test_private_pages_do_not_exist_for_others(ids, teacher, outsider):
    for page in (
        "/rooms/{room_id}/",
        "/library/{piece_id}/",
        "/rankings/{ref}/",
        "/rules/{style}/",
    ):
        page = page.format(**ids)
        assert teacher.http.get(page).status_code == 200
        assert outsider.http.get(page).status_code == 404


def test_a_write_needs_the_csrf_token(teacher):
    forged = teacher.http.post("/api/rooms", json={}, headers={"X-CSRFToken": "x" * 32})
    assert forged.status_code == 403

"""The teacher owns the song and the room, and the guest is in the room."""

import json

from tests.support.songs import waltz_file

ANYONE, OWN_SONG, MEMBERS = (200, 200, 200, 200), (422, 422, 422, 200), (404, 404, 200, 200)

# Answers for: visitor, outsider, guest, teacher.
TABLE = [
    ("POST /compose", "json", OWN_SONG),
    ("POST /compose/seed", "json", ANYONE),
    ("POST /compose/answer", "json", ANYONE),
    ("GET /compose/notation", "params", OWN_SONG),
    ("GET /compose/download", "params", OWN_SONG),
    ("POST /compose/keep", "json", OWN_SONG),
    ("GET /rooms/{room_id}/sections/{section}/players", "params", MEMBERS),
    ("GET /rooms/{room_id}/sections/{section}/offers", "params", MEMBERS),
]


def test_each_route_answers_each_person_as_the_table_says(visitor, outsider, guest, teacher, room):
    seed = {"song": teacher.upload("waltz.musicxml", waltz_file())["song"]}
    work = {"kind": "tune", "seed": seed, "bars": 4}
    asked = {"task": "continue", "part": "new", "first": 1, "last": 2}
    sent = {
        "json": work | {"work": work, "played": [[0, 1, 60]]},
        "params": asked | {"work": json.dumps(work), "format": "midi"},
    }
    for route, how, expected in TABLE:
        method, path = route.format(room_id=room, section="a").split()
        answers = tuple(
            person.http.request(method, f"/api{path}", **{how: sent[how]}).status_code
            for person in (visitor, outsider, guest, teacher)
        )
        assert (route, answers) == (route, expected)
    printed = f"/compose/print/{json.dumps(work)}"
    assert [person.http.get(printed).status_code for person in (outsider, teacher)] == [422, 200]


def test_nobody_follows_the_rules_of_a_style_that_is_not_theirs(teacher, outsider, style):
    recipe = {"seed": "C4 E4 G4", "style": style.split("/")[-1]}
    assert outsider.http.post("/api/compose", json=recipe).status_code == 404
    assert "rules" in [
        each["name"] for each in teacher.api("POST", "/compose", json=recipe)["components"]
    ]

"""Who may call what in a room."""

from tests.support.person import Person, put, tempo

ROOM = "/rooms/{room_id}"
POLL, MOMENT = f"{ROOM}/polls/{{poll_id}}", f"{ROOM}/history/{{seq}}"
PAGE, MIDI = {"params": {"first": 1, "last": 2}}, {"params": {"format": "midi"}}
BALLOT = {"json": {"option": 0}}
OPTIONS = [{"label": str(qpm), "changes": [tempo(qpm)]} for qpm in (80, 90)]
VOTE = {"json": {"question": "How fast?", "options": OPTIONS}}
COMMENT = {"json": {"section": "a", "bar": 1, "words": "Louder"}}

# Answers for: visitor, outsider, listener, editor, owner. Deletions come last.
ANYONE, MEMBERS = (200,) * 5, (404, 404, 200, 200, 200)
EDITORS, OWNER = (404, 404, 403, 200, 200), (404, 404, 403, 403, 200)
TABLE = [
    ("GET /rooms", {}, ANYONE),
    (f"GET {ROOM}", {}, MEMBERS),
    (f"PATCH {ROOM}", {"json": {"title": "New"}}, OWNER),
    (f"GET {ROOM}/log", {}, MEMBERS),
    (f"POST {ROOM}/log", {"json": {"type": "edit", "id": "x", "changes": []}}, EDITORS),
    (f"GET {ROOM}/mix", {}, MEMBERS),
    (f"POST {ROOM}/audition", {"json": {"changes": [tempo(90)]}}, MEMBERS),
    (f"GET {ROOM}/flow", {"params": {"a": "Melody", "b": "Melody"}}, MEMBERS),
    (f"POST {ROOM}/shelf", {"json": {"section": "a"}}, EDITORS),
    (f"GET {ROOM}/shelf/{{song}}", {}, MEMBERS),
    (f"GET {ROOM}/shelf/{{song}}/{{kind}}", {}, MEMBERS),
    (f"POST {ROOM}/fragments", {"json": "fragment"}, EDITORS),
    (f"POST {ROOM}/styles", {"json": {"ref": "chorales"}}, EDITORS),
    (f"GET {ROOM}/credits", {}, MEMBERS),
    (f"GET {ROOM}/notation", PAGE, MEMBERS),
    (f"GET {ROOM}/download", MIDI, MEMBERS),
    ("GET /hear/{key}/notation", PAGE, ANYONE),
    ("GET /hear/{key}/download", MIDI, ANYONE),
    (f"GET {ROOM}/history", {}, MEMBERS),
    (f"GET {MOMENT}", {}, MEMBERS),
    (f"PUT {MOMENT}/name", {"json": {"name": "Early"}}, EDITORS),
    (f"POST {MOMENT}/fork", {"json": {"title": "Mine"}}, EDITORS),
    (f"PUT {ROOM}/claims", {"json": "claim"}, (404, 404, 403, 200, 409)),
    (f"POST {ROOM}/comments", COMMENT, MEMBERS),
    (f"POST {ROOM}/polls", VOTE, EDITORS),
    (f"GET {POLL}/options/{{option}}", {}, MEMBERS),
    (f"PUT {POLL}/vote", BALLOT, MEMBERS),
    (f"PUT {POLL}/winner", BALLOT, OWNER),
    (f"PUT {ROOM}/members/{{person_id}}", {"json": {"standing": "editor"}}, OWNER),
    (f"DELETE {POLL}", {}, OWNER),
    (f"DELETE {ROOM}/comments/{{comment_id}}", {}, OWNER),
    (f"DELETE {MOMENT}/name", {}, OWNER),
    (f"DELETE {ROOM}/members/{{person_id}}", {}, (401, 404, 403, 403, 200)),
    (f"DELETE {ROOM}", {}, OWNER),
    ("POST /rooms", {"json": {}}, ANYONE),
]


def test_each_route_answers_each_person_as_the_table_says(
    site, teacher, room, guest, visitor, outsider, chorales
):
    path = f"/rooms/{room}"
    view = teacher.api("PATCH", path, json={"newcomers_edit": False, "listen_shared": True})
    listener, other = (Person(site).join(teacher.share(room)) for _ in range(2))
    with teacher.socket(room) as socket:
        socket.edit(put("swing", 10))
        socket.expect("mix")
    for route, options in (("/polls", VOTE), ("/polls", VOTE), ("/comments", COMMENT)):
        teacher.api("POST", path + route, **options)
    teacher.api("PUT", f"{path}/history/1/name", json={"name": "First"})
    song = teacher.starter("k545")["song"]
    ids = {"room_id": room, "song": song, "kind": "melody", "seq": 1, "option": 0}
    ids |= {"key": view["listen_link"].split("/")[2], "person_id": other.api("GET", path)["you"]}
    bodies = {
        "fragment": {"song": song, "kind": "melody", "name": "Mozart's"},
        "claim": {"place": "sections/a/slots/bass", "claimed": True},
    }
    for route, options, expected in TABLE:
        if "{poll_id}" in route or "{comment_id}" in route:
            view = teacher.api("GET", path)
            ids |= {"poll_id": view["polls"][0]["id"], "comment_id": view["comments"][0]["id"]}
        method, url = route.format(**ids).split()
        options = {k: bodies[v] if isinstance(v, str) else v for k, v in options.items()}
        answers = tuple(
            person.http.request(method, f"/api{url}", **options).status_code
            for person in (visitor, outsider, listener, guest, teacher)
        )
        assert (route, answers) == (route, expected)

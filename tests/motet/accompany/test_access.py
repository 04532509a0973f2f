"""The teacher owns the song and the room, and the guest is in the room."""

from tests.support.songs import waltz_file

OWN_SONG = (422, 422, 422, 200)  # to anyone else, it is not in their library

# Answers for: visitor, outsider, guest, teacher.
TABLE = [
    ("GET /accompaniments", "params", OWN_SONG),
    ("GET /accompaniments/take", "params", OWN_SONG),
    ("GET /accompaniments/take/notation", "params", OWN_SONG),
    ("GET /accompaniments/take/download", "params", OWN_SONG),
    ("POST /accompaniments/ranking", "json", OWN_SONG),
    ("POST /accompaniments/room", "json", OWN_SONG),
    ("GET /rooms/{room_id}/suggestions", "params", (404, 404, 200, 200)),
]


def test_each_route_answers_each_person_as_the_table_says(visitor, outsider, guest, teacher, room):
    song = teacher.upload("waltz.musicxml", waltz_file())["song"]
    take = {"song": song, "part": 0, "start": 1, "end": 4, "ensemble": "choir", "number": 0}
    query = {"first": 1, "last": 2, "format": "midi", "section": "a", "kind": "drums"}
    sent = {"params": take | query, "json": take | {"takes": [take]}}
    for route, how, expected in TABLE:
        method, path = route.format(room_id=room).split()
        answers = tuple(
            person.http.request(method, f"/api{path}", **{how: sent[how]}).status_code
            for person in (visitor, outsider, guest, teacher)
        )
        assert (route, answers) == (route, expected)
    assert teacher.http.get(f"/accompany/?song={song}").status_code == 200
    assert outsider.http.get(f"/accompany/?song={song}").status_code == 422


def test_nobody_borrows_the_style_of_a_song_that_is_not_theirs(teacher, outsider):
    private = teacher.upload("waltz.musicxml", waltz_file())["song"]
    wish = {"song": teacher.starter("amazing-grace")["song"], "part": 0, "start": 1, "end": 8}
    for person, offered in ((teacher, True), (outsider, False)):
        takes = person.api("GET", "/accompaniments", params=wish)
        assert (private in {take["style"] for take in takes}) == offered
        asked = person.http.get("/api/accompaniments/take", params=takes[0] | {"style": private})
        assert asked.is_success == offered

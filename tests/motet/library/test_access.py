"""Who may call the library's routes for fragments and corrections."""

from tests.support.person import Person
from tests.support.songs import waltz_file

BARS = {"params": {"start": 1, "end": 4}}
PAGE = {"params": {"start": 1, "end": 4, "first": 1, "last": 2}}
OWNER_ONLY, ANYONE = (404, 404, 200), (200, 200, 200)

# The teacher owns the piece and has shared a fragment. Answers for: visitor, outsider, teacher.
TABLE = [
    ("GET /library/{piece_id}/fragments", BARS, OWNER_ONLY),
    ("GET /library/{piece_id}/fragments/{kind}", BARS, OWNER_ONLY),
    ("GET /library/{piece_id}/fragments/{kind}/notation", PAGE, OWNER_ONLY),
    ("POST /fragments", {"json": "fragment"}, (422, 422, 200)),
    ("PATCH /library/{piece_id}", {"json": {"title": "Mine"}}, (401, 404, 200)),
    ("PUT /library/{piece_id}/correction", {"json": {"lead": 1}}, OWNER_ONLY),
    ("GET /shared-fragments/{key}/notes", {}, ANYONE),
    ("GET /shared-fragments/{key}/notation", PAGE, ANYONE),
    ("POST /shared-fragments/{key}/copy", {}, ANYONE),
]


def test_each_route_answers_each_person_as_the_table_says(site, visitor, owner, teacher):
    # Not the usual outsider, who would be left with a copy.
    outsider = Person(site).sign_up(owner.invite("colleague"), "Outsider")
    piece = teacher.upload("waltz.mid", waltz_file("midi"))
    fragment = {"song": piece["song"], "kind": "melody", "name": "Tune"}
    saved = teacher.api("POST", "/fragments", json=fragment)
    link = teacher.api("PATCH", f"/library/{saved['id']}", json={"shared": True})["link"]
    ids = {"piece_id": piece["id"], "kind": "melody", "key": link.split("/")[3]}
    for route, options, expected in TABLE:
        method, path = route.format(**ids).split()
        options = {name: fragment if it == "fragment" else it for name, it in options.items()}
        answers = tuple(
            person.http.request(method, f"/api{path}", **options).status_code
            for person in (visitor, outsider, teacher)
        )
        assert (route, answers) == (route, expected)
    for page in (f"/library/{piece['id']}/print/", f"/library/{saved['id']}/"):
        answers = tuple(each.http.get(page).status_code for each in (visitor, outsider, teacher))
        assert answers == OWNER_ONLY

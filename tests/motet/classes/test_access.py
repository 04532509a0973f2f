"""Who may call the routes of classes and accounts."""

CLASS = "/classes/{class_id}"
PUPIL = CLASS + "/pupils/{person_id}"
MEMBERS, TEACHERS = (404, 404, 200, 200), (404, 404, 403, 200)

# Answers for: visitor, outsider, pupil, teacher. Deletions come last.
TABLE = [
    ("GET /me", {}, (401, 200, 200, 200)),
    ("GET /me/export", {}, (401, 200, 200, 200)),
    ("DELETE /me", {"json": {"password": "wrong"}}, (401, 403, 403, 403)),
    ("GET /classes", {}, (200, 200, 200, 200)),
    ("POST /classes", {"json": {"title": "Choir"}}, (401, 200, 403, 200)),
    ("POST /classes/join", {"json": {"code": "WRONG"}}, (404, 404, 404, 404)),
    (f"GET {CLASS}", {}, MEMBERS),
    (f"PATCH {CLASS}", {"json": {"title": "New"}}, TEACHERS),
    (f"PUT {CLASS}/preview", {"json": {"on": False}}, TEACHERS),
    (f"GET {CLASS}/door", {}, TEACHERS),
    (f"POST {CLASS}/door", {}, TEACHERS),
    (f"GET {CLASS}/people", {}, TEACHERS),
    (f"GET {CLASS}/cards", {}, TEACHERS),
    (f"POST {CLASS}/roster", {"files": {"file": ("a.csv", b"Cy")}}, TEACHERS),
    (f"POST {CLASS}/pupils", {"json": {"names": ["Cy"]}}, TEACHERS),
    (f"POST {CLASS}/teachers", {"json": {"username": "nobody"}}, (404, 404, 403, 422)),
    (f"POST {CLASS}/teachers/link", {}, TEACHERS),
    (f"PATCH {PUPIL}", {"json": {"name": "New"}}, TEACHERS),
    (f"POST {PUPIL}/password", {}, TEACHERS),
    (f"GET {PUPIL}/export", {}, TEACHERS),
    (f"PUT {PUPIL}/group", {"json": {"group": None}}, TEACHERS),
    (f"GET {CLASS}/groups", {}, MEMBERS),
    (f"POST {CLASS}/groups", {"json": {"count": 1, "deal": True}}, TEACHERS),
    (f"GET {CLASS}/groups/{{group_id}}/activity", {}, TEACHERS),
    (f"DELETE {CLASS}/groups", {}, TEACHERS),
    (f"DELETE {PUPIL}", {}, TEACHERS),
    (f"DELETE {CLASS}/people/{{person_id}}", {}, TEACHERS),
    (f"DELETE {CLASS}", {}, (404, 404, 403, 409)),
]


def test_each_route_answers_each_person_as_the_table_says(classroom, visitor, outsider):
    pupil, classmates, [group] = classroom.join("Ada"), classroom.enrol(2), classroom.split(1)
    for route, options, expected in TABLE:
        person_id = (
            classmates.pop()
            if route.startswith("DELETE") and "person" in route
            else classmates and classmates[0]
        )
        method, path = route.format(
            class_id=classroom.id, person_id=person_id, group_id=group["id"]
        ).split()
        answers = tuple(
            person.http.request(method, f"/api{path}", **options).status_code
            for person in (visitor, outsider, pupil, classroom.teacher)
        )
        assert (route, answers) == (route, expected)


def test_pages_are_guarded_as_their_routes_are(classroom, visitor, outsider):
    people = (outsider, classroom.join("Ada"), classroom.teacher)
    for page, expected in (("/", MEMBERS), ("/cards/", TEACHERS)):
        assert visitor.http.get(classroom.path + page).url.path == "/account/login/"
        assert (
            tuple(one.http.get(classroom.path + page).status_code for one in people) == expected[1:]
        )

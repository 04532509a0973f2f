"""Who may call what on a class's lesson."""

from tests.support.lessons import Lesson

ANYONE, MEMBERS, TEACHER = (200, 200, 200, 200), (404, 404, 200, 200), (404, 404, 403, 200)
STEP, CLASS = "/lessons/{ref}/steps/{step_id}", "/classes/{class_id}/lessons"
EXERCISE = {"checks": ["fifths"], "kind": "repair"}

# Answers for: visitor, outsider, pupil, teacher. A string names one of the test's own bodies.
TABLE = [
    ("GET /lessons", {}, ANYONE),
    ("POST /phrases/notation", {"json": {"phrase": {"pitch": [[60]], "lengths": [1]}}}, ANYONE),
    ("GET /lessons/{ref}", {}, MEMBERS),
    (f"GET {STEP}", {}, MEMBERS),
    (f"GET {STEP}/example", {"params": {"cell": "2"}}, MEMBERS),
    ("PUT /lessons/{ref}/questions/{item}", {"json": {"choice": "a"}}, MEMBERS),
    ("PUT /lessons/{ref}/exercises/{item}", {"json": "writing"}, MEMBERS),
    (f"GET {STEP}/answers", {}, TEACHER),
    ("PATCH /lessons/{ref}", {"json": {"live": "step-1/learn"}}, TEACHER),
    ("GET /lessons/{ref}/plan", {}, TEACHER),
    ("PUT /lessons/{ref}/plan", {"json": "plan"}, TEACHER),
    ("POST /lessons/{ref}/plan/step", {"json": {"id": "new", "rule": "A"}}, TEACHER),
    ("POST /lessons/{ref}/plan/exercise", {"json": EXERCISE}, TEACHER),
    ("POST /lessons/{ref}/copies", {"json": "class"}, TEACHER),
    ("POST /styles/{ref}/lessons", {"json": "lesson"}, TEACHER),
    ("POST /personal-lessons", {"json": "class"}, (404, 404, 200, 403)),
    ("POST /lessons/{ref}/next", {"json": {}}, (404, 404, 403, 403)),
    ("GET /lessons/{ref}/student", {}, (404, 404, 403, 403)),
    (f"GET {CLASS}", {}, MEMBERS),
    (f"GET {CLASS}/progress", {}, TEACHER),
    (f"GET {CLASS}/work/{{person_id}}", {"params": "exercise"}, TEACHER),
    ("DELETE /lessons/{ref}", {}, TEACHER),
]


def test_each_route_answers_each_person_as_the_table_says(classroom, lesson, visitor, outsider):
    pupil, bench = classroom.join("Ada"), classroom.teacher.api("GET", f"{lesson.path}/plan")
    task = lesson.step(pupil, "step-2")["task"]
    bodies = {
        "writing": {"pitch": task["start"]},
        "plan": {"plan": bench["plan"], "version": bench["version"]},
        "class": {"classroom": classroom.id},
        "lesson": {"title": "Altos", "rules": ["A"], "classroom": classroom.id},
        "exercise": {"exercise": f"{lesson.ref}:{task['id']}"},
    }
    ids = {"ref": lesson.ref, "step_id": "step-1", "class_id": classroom.id, "person_id": pupil.id}
    for route, options, expected in TABLE:
        item = task["id"] if "exercises" in route else "step-1-q1"
        method, path = (
            route.replace("styles/{ref}", "styles/chorales").format(item=item, **ids).split()
        )
        options = {k: bodies[v] if isinstance(v, str) else v for k, v in options.items()}
        answers = tuple(
            person.http.request(method, f"/api{path}", **options).status_code
            for person in (visitor, outsider, pupil, classroom.teacher)
        )
        assert (route, answers) == (route, expected)


def test_pages_are_refused_as_their_routes_are(classroom, lesson, outsider):
    people = outsider, classroom.join("Ada"), classroom.teacher
    for page, expected in (
        (f"{lesson.path}/", [404, 200, 200]),
        (f"{lesson.path}/edit/", [404, 403, 200]),
        (f"/lessons/progress/{classroom.id}/", [404, 403, 200]),
        ("/lessons/fifths/edit/", [403, 403, 403]),
    ):
        assert [person.http.get(page).status_code for person in people] == expected


def test_a_hidden_lesson_does_not_exist_for_pupils_until_it_is_led(classroom, lesson):
    pupil = classroom.join("Ada")
    classroom.teacher.api("PATCH", lesson.path, json={"hidden": True})
    assert pupil.http.get(f"/api{lesson.path}").status_code == 404
    assert pupil.api("GET", f"{classroom.path}/lessons")["lessons"] == []
    classroom.teacher.api("PATCH", lesson.path, json={"live": "step-1/learn"})
    assert pupil.api("GET", lesson.path)["live"] == "step-1/learn"


def test_own_and_personal_lessons_are_nobody_elses(classroom):
    ada, ben = classroom.pupils("Ada", "Ben")
    personal = ada.api("POST", "/personal-lessons", json={"classroom": classroom.id})
    own = Lesson(
        classroom.teacher, classroom.teacher.api("POST", "/lessons/fifths/copies", json={})
    )
    for path, expected in ((f"/lessons/{personal}", [200, 404, 404]), (own.path, [404, 404, 200])):
        found = [p.http.get(f"/api{path}").status_code for p in (ada, ben, classroom.teacher)]
        assert found == expected
    assert ada.http.get(f"/api/lessons/{personal}/plan").status_code == 403


def test_an_archived_class_can_read_its_lessons_but_not_answer(classroom, lesson):
    pupil = classroom.join("Ada")
    classroom.archive()
    assert lesson.step(pupil, "step-1")["questions"]
    refused = pupil.http.put(f"/api{lesson.path}/questions/step-1-q1", json={"choice": "a"})
    assert refused.status_code == 409

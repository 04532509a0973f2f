"""Who may call what, of assignments."""

from tests.support.assignments import FULL, Assignment
from tests.support.lessons import Lesson

ONE = "/assignments/{assignment_id}"
ITEM = f"{ONE}/items/{{item_id}}"
COPY = f"{ONE}/hand-ins/{{hand_in_id}}"
PROPOSAL = f"{ONE}/proposals/{{proposal_id}}"
CSV = {"params": {"format": "csv"}}
CRITERION = {"json": {"title": "Daring", "points": 5}}
RUBRIC = {"json": {"ideas": [{"claim": "", "keywords": ["steps"], "points": 1}], "edition": 0}}

# Answers for: visitor, outsider, classmate, pupil, teacher.
TEACHER, PUPILS = (404, 404, 403, 403, 200), (404, 404, 200, 200, 403)
CLASS, OWN = (404, 404, 200, 200, 200), (404, 404, 404, 200, 200)
DRAFT = (404, 404, 404, 404, 200)

# Each row names the assignment that it is tried on. The pupil owns the hand-in and the proposal.
TABLE = [
    ("GET /assignment-templates", "open", {}, (200,) * 5),
    ("GET /classes/{class_id}/assignments", "open", {}, CLASS),
    ("POST /classes/{class_id}/assignments", "open", {"json": {}}, TEACHER),
    ("GET /classes/{class_id}/writing-exercises", "open", {}, TEACHER),
    ("GET /classes/{class_id}/gradebook", "open", {}, TEACHER),
    ("GET /classes/{class_id}/gradebook/download", "open", CSV, TEACHER),
    (f"GET {ONE}", "open", {}, TEACHER),
    (f"PATCH {ONE}", "open", {"json": {"title": "Mine"}}, TEACHER),
    (f"POST {ONE}/rules", "draft", {"json": {"style": "chorales", "rule": "S"}}, DRAFT),
    (f"PUT {ITEM}/rubric", "draft", RUBRIC, DRAFT),
    (f"PUT {ITEM}/rubric", "open", RUBRIC, (404, 404, 403, 403, 409)),
    (f"PUT {ITEM}/position", "draft", {"json": {"position": 1}}, DRAFT),
    (f"DELETE {ITEM}", "draft", {}, DRAFT),
    (f"POST {ONE}/criteria", "criteria", CRITERION, DRAFT),
    (f"PUT {ITEM}/criterion", "criteria", CRITERION, DRAFT),
    (f"GET {ITEM}/trial", "open", {"params": {"text": "steps"}}, TEACHER),
    (f"GET {ONE}/paper", "open", {}, PUPILS),
    (
        f"PUT {ONE}/drafts/{{item_id}}",
        "open",
        {"json": {"known": "a", "new": "", "version": 0}},
        PUPILS,
    ),
    (f"POST {ONE}/hand-ins", "open", {"json": "handing"}, PUPILS),
    (f"POST {ONE}/revise", "open", {}, PUPILS),
    (f"GET {ONE}/writing", "writing", {}, CLASS),
    (f"GET {COPY}", "mashup", {}, OWN),
    (f"GET {COPY}/notation", "mashup", {"params": {"first": 1, "last": 2}}, OWN),
    (f"GET {COPY}/download", "mashup", {"params": {"format": "midi"}}, OWN),
    (f"GET {ITEM}/marks", "over", {}, TEACHER),
    (f"POST {ITEM}/marks", "over", {"json": {"attempts": {}}}, TEACHER),
    (f"PUT {ITEM}/marks/{{person_id}}", "over", {"json": {"attempt": 1, "points": 2}}, TEACHER),
    (f"GET {ONE}/pupils/{{person_id}}", "over", {}, TEACHER),
    (f"PATCH {ONE}/pupils/{{person_id}}", "over", {"json": {"comment": "Good"}}, TEACHER),
    (f"GET {ONE}/results", "over", {}, TEACHER),
    (f"GET {ONE}/results/download", "over", CSV, TEACHER),
    (f"GET {ONE}/proposals", "over", {}, CLASS),
    (f"POST {ONE}/proposals", "over", {"json": "proposal"}, (404, 404, 200, 409, 403)),
    (f"PUT {PROPOSAL}/vote", "over", {"json": {"agrees": True}}, PUPILS),
    (f"GET {PROPOSAL}/effect", "over", {}, TEACHER),
    (f"PUT {PROPOSAL}/decision", "over", {"json": {"accepted": True}}, TEACHER),
    (f"DELETE {PROPOSAL}", "over", {}, (404, 404, 403, 409, 200)),
    (f"DELETE {ONE}", "over", {}, TEACHER),
]


def test_each_route_answers_each_person_as_the_table_says(
    classroom, visitor, outsider, classmate, pupil, teacher
):
    Lesson.given_to(classroom)
    exercise = teacher.api("GET", f"{classroom.path}/writing-exercises")[0]["ref"]
    cases = {
        "draft": Assignment(classroom),
        "criteria": Assignment(classroom, kind="mashup"),
        "open": Assignment(classroom).publish(),
        "over": Assignment(classroom).publish(),
        "mashup": Assignment(classroom, kind="mashup").publish(),
        "writing": Assignment(classroom, kind="writing", exercise=exercise).publish(),
    }
    items = {name: each.items[0]["id"] for name, each in cases.items()}
    for each in (pupil, classmate):
        cases["over"].hand_in(each, FULL)
    cases["over"].change(due_now=True, discussing=True)
    handed = cases["mashup"].hand_in(pupil, room=pupil.open_room()).json()
    ids = {
        "class_id": classroom.id,
        "person_id": pupil.id,
        "hand_in_id": handed["receipts"][0]["id"],
        "proposal_id": cases["over"].propose(pupil, "wiggles").json()[0]["id"],
    }
    bodies = {
        "handing": {"key": "one", "versions": {items["open"]: 1}},
        "proposal": {"item": items["over"], "idea": 0, "keyword": "glides", "reason": "Why not?"},
    }
    for route, case, options, expected in TABLE:
        method, path = route.format(
            assignment_id=cases[case].id, item_id=items[case], **ids
        ).split()
        options = {k: bodies[v] if isinstance(v, str) else v for k, v in options.items()}
        answers = tuple(
            person.http.request(method, f"/api{path}", **options).status_code
            for person in (visitor, outsider, classmate, pupil, teacher)
        )
        assert (route, answers) == (route, expected)


def test_an_archived_class_can_read_its_assignments_but_not_change_them(
    classroom, assignment, pupil
):
    assignment.save(pupil, FULL)
    classroom.archive()
    assert assignment.hand_in(pupil).status_code == 409
    assert FULL in pupil.http.get(f"{assignment.path}/").text

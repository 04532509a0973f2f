"""Mashups and writing exercises, handed in as copies."""

import json

from tests.support.assignments import Assignment
from tests.support.lessons import Lesson, in_parallel
from tests.support.person import tempo


def copy_of(assignment, reply):
    return f"{assignment.path}/hand-ins/{reply.json()['receipts'][-1]['id']}"


def test_a_mashup_is_handed_in_by_each_member_and_outlives_its_room(
    classroom, teacher, pupil, classmate
):
    assignment = Assignment(classroom, kind="mashup").publish()
    room = pupil.open_room(title="Ours")
    assert assignment.hand_in(classmate, room=room).status_code == 404
    classmate.join(pupil.share(room), "Ben")
    copies = [copy_of(assignment, assignment.hand_in(p, room=room)) for p in (pupil, classmate)]

    def held():
        midi = {"format": "midi"}
        return [
            (
                teacher.api("GET", copy),
                teacher.http.get(f"/api{copy}/download", params=midi).content,
            )
            for copy in copies
        ]

    before = held()
    pupil.api("DELETE", f"/rooms/{room}")
    assert held() == before
    copy, midi = before[1]
    assert (copy["summary"], midi[:4]) == ("Ours", b"MThd")
    assert [each["name"] for each in copy["mashup"]["credits"]["people"]] == ["Ada"]
    assert "flow" not in json.dumps(copy)


def test_a_deleted_persons_name_leaves_a_classmates_copy(classroom, teacher, classmate):
    assignment, leaver = Assignment(classroom, kind="mashup").publish(), classroom.join("Zebedee")
    room = leaver.open_room(title="Ours")
    leaver.edit(room, tempo(99), machine=True)
    classmate.join(leaver.share(room), "Ben").edit(room, tempo(101))
    copy = f"/api{copy_of(assignment, assignment.hand_in(classmate, room=room))}"

    def named(name):
        paths = (copy, f"{copy}/download?format=musicxml")
        return [name in teacher.http.get(path).text for path in paths]

    leaver.api("PUT", "/me", json={"name": "Zeb"})
    assert named("Zebedee") == [True, True]
    teacher.api("DELETE", f"{classroom.path}/pupils/{leaver.id}")
    assert (named("Zebedee"), named("Ben")) == ([False, False], [True, True])


def test_a_mashup_has_only_the_marks_that_its_teacher_gives(classroom, teacher, pupil):
    assignment = Assignment(classroom, kind="mashup")
    teacher.api("PUT", f"{assignment.item(1)}/criterion", json={"title": "Daring", "points": 10})
    assignment.publish().hand_in(pupil, room=pupil.open_room())
    assignment.give(pupil, number=1, points=9)
    assert assignment.change(released=True).paper(pupil)["standing"]["grade"] is None
    for number in (2, 3):
        assignment.give(pupil, number=number, points=3)
    paper = assignment.paper(pupil)
    assert (paper["standing"]["grade"]["points"], paper["facts"]["points"]) == (15, 20)


def test_writing_stays_as_it_was_handed_in(classroom, teacher, pupil):
    lesson = Lesson.given_to(classroom)
    step = lesson.steps[-1]
    exercise = teacher.api("GET", f"{classroom.path}/writing-exercises")[-1]
    assignment = Assignment(classroom, kind="writing", exercise=exercise["ref"]).publish()
    assert "Write something" in assignment.hand_in(pupil).json()["detail"]

    right = step["task"]["original"]["pitch"]
    lesson.write(pupil, step["id"], right)
    copy = copy_of(assignment, assignment.hand_in(pupil))
    lesson.write(pupil, step["id"], in_parallel(step["task"]))
    assignment.change(released=True)
    teacher.api("DELETE", lesson.path)
    assert teacher.api("GET", copy)["writing"]["manuscript"]["phrase"]["pitch"] == right


def test_an_exercise_that_is_set_cannot_be_taken_from_under_its_pupils(classroom, teacher):
    lesson = Lesson.given_to(classroom)
    exercise = teacher.api("GET", f"{classroom.path}/writing-exercises")[-1]
    Assignment(classroom, kind="writing", exercise=exercise["ref"], title="Homework").publish()
    for reply in (
        teacher.http.delete(f"/api{lesson.path}"),
        teacher.http.patch(f"/api{lesson.path}", json={"hidden": True}),
        lesson.edit(lambda plan: plan["steps"].pop()),
    ):
        assert (reply.status_code, "“Homework”" in reply.json()["detail"]) == (409, True)
    assert lesson.edit(lambda plan: plan["steps"].pop(0)).is_success

"""What a teacher sees of a class, live and afterwards."""

from tests.support.classroom import Classroom
from tests.support.lessons import Lesson, in_parallel, wrong_option
from tests.support.queries import count_queries


def test_progress_says_who_is_stuck_on_which_rule(tutor, classroom):
    lesson = Lesson.given_to(classroom, "octaves")
    ada, ben, cy, _ = classroom.pupils("Ada", "Ben", "Cy", "Di")
    first, second = lesson.steps
    lesson.finish(ada)
    lesson.choose(ben, first["questions"][0]["id"], wrong_option(first["questions"][0]))
    pitch = in_parallel(second["task"])
    for attempt in range(6):
        pitch[-1][1] += 1 if attempt % 2 else -1
        lesson.write(cy, second["id"], pitch)
    classroom.preview()
    lesson.choose(tutor, first["questions"][0]["id"], wrong_option(first["questions"][0]))
    classroom.preview(on=False)

    progress = tutor.api("GET", f"{classroom.path}/lessons/progress")
    assert progress["lessons"][0]["overall"] == ["done", "stuck", "stuck", "new"]
    worst = progress["stuck"][0]
    assert worst["rule"] == "Parallel octaves"
    assert [snag["pupil"]["name"] for snag in worst["snags"]] == ["Ben", "Cy"]
    exercise = {"exercise": worst["snags"][1]["exercise"]}
    work = tutor.api("GET", f"{classroom.path}/lessons/work/{cy.id}", params=exercise)
    assert work["manuscript"]["phrase"]["pitch"] == pitch


def test_a_live_step_reaches_pupils_and_their_answers_only_the_teacher(tutor, classroom, lesson):
    ada, _ = classroom.pupils("Ada", "Ben")
    other = Lesson.given_to(classroom)
    tutor.api("PATCH", other.path, json={"live": "step-1/learn"})
    with classroom.listen(ada) as pupils, classroom.listen(tutor) as teachers:
        lesson.choose(ada, "step-1-q1", "b")
        tutor.api("PATCH", lesson.path, json={"live": "step-1/check"})
        assert pupils.recv(timeout=30) == "lessons"
        assert {teachers.recv(timeout=30) for _ in range(2)} == {"lessons", "lesson answers"}
    left_behind = ada.api("GET", other.path)
    assert (left_behind["live"], left_behind["leading"]) == ("", lesson.ref)

    tally = tutor.api("GET", f"{lesson.path}/steps/step-1/answers")["questions"][0]
    assert [option["pupils"] for option in tally["options"]] == [[], ["Ada"], []]
    assert tally["waiting"] == ["Ben"]


def test_a_class_of_300_takes_as_many_queries_as_one_of_3(site, tutor):
    requests = []
    for size, answering in ((3, 1), (300, 3)):
        classroom = Classroom(tutor)
        lesson = Lesson.given_to(classroom)
        for pupil in classroom.pupils(*(f"Keen {number}" for number in range(answering))):
            lesson.choose(pupil, "step-1-q1", "a")
        classroom.enrol(size - answering)
        pages = (
            f"/lessons/progress/{classroom.id}/",
            f"/api{classroom.path}/lessons",
            f"/api{lesson.path}/steps/step-1/answers",
        )
        requests += [(tutor, page) for page in pages]
    counts = count_queries(site, requests)
    assert counts[:3] == counts[3:]

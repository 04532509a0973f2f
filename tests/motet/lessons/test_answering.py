import io
import json
import zipfile

import pytest

import music
from tests.support.lessons import Lesson, in_parallel, wrong_option
from tests.support.person import Person
from tests.support.server import Server


def test_right_answers_are_sent_only_once_they_are_earned(classroom, lesson):
    pupil, step = classroom.join("Ada"), lesson.steps[1]
    question, original = step["questions"][0], step["task"]["original"]["pitch"]

    def everything():
        views = pupil.api("GET", lesson.path), lesson.step(pupil, step["id"])
        return json.dumps(views) + pupil.http.get(f"{lesson.path}/").text

    secrets = '"right": "', question["why"], json.dumps(original)
    assert not any(secret in everything() for secret in secrets)
    wrong = lesson.choose(pupil, question["id"], wrong_option(question))
    assert (wrong["right"], wrong["why"]) == (False, "")
    assert lesson.write(pupil, step["id"], step["task"]["start"])["original"] is None
    assert lesson.choose(pupil, question["id"], question["right"])["why"] == question["why"]
    assert lesson.write(pupil, step["id"], original)["original"] == original


def test_work_is_there_on_return_and_is_the_pupils_own(classroom, lesson):
    ada, ben = classroom.pupils("Ada", "Ben")
    task = lesson.steps[1]["task"]
    fault = lesson.write(ada, "step-2", task["start"])["feedback"]["faults"][0]
    assert fault["name"] == "Parallel fifths"
    assert lesson.write(ada, "step-2", fault["fix"]["pitch"])["feedback"]["passed"]

    mine, theirs = (lesson.step(pupil, "step-2")["task"] for pupil in (ada, ben))
    assert mine["manuscript"]["phrase"]["pitch"] == fault["fix"]["pitch"]
    assert (theirs["manuscript"]["phrase"]["pitch"], theirs["checked"]) == (task["start"], None)
    assert lesson.states(ada)["step-2/write"] == "done"


def test_a_stale_page_does_not_overwrite_newer_work(classroom, lesson):
    pupil, task = classroom.join("Ada"), lesson.steps[1]["task"]
    path = f"/api{lesson.path}/exercises/{lesson.step(pupil, 'step-2')['task']['id']}"
    newer, stale = (
        {"pitch": pitch, "turn": 0} for pitch in (task["original"]["pitch"], task["start"])
    )
    assert [pupil.http.put(path, json=b).status_code for b in (newer, newer, stale)] == [
        200,
        200,
        412,
    ]
    assert lesson.states(pupil)["step-2/write"] == "done"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda pitch: pitch[:-1], "not for this exercise"),
        (lambda pitch: [[note + 1 for note in chord] for chord in pitch], "given notes"),
        (lambda pitch: [[*chord[:2], 3, chord[3]] for chord in pitch], "between C0 and G8"),
    ],
)
def test_notes_that_are_no_answer_are_refused_with_the_reason(chorales, visitor, change, reason):
    task = visitor.api("GET", "/lessons/fifths/steps/step-2")["task"]
    body = {"pitch": change(task["start"])}
    refused = visitor.http.put(f"/api/lessons/fifths/exercises/{task['id']}", json=body)
    assert refused.status_code == 422
    assert reason in refused.json()["detail"]


def test_a_visitors_work_follows_them_into_their_account_and_its_export(tutor, visitor):
    ready = Lesson(None, "fifths")
    ready.choose(tutor, "step-1-q1", "a")
    ready.choose(visitor, "step-1-q1", "b")
    start = ready.step(visitor, "step-2")["task"]["start"]
    ready.write(visitor, "step-2", start)
    visitor.sign_in(tutor.username)
    assert ready.step(tutor, "step-1")["questions"][0]["verdict"]["chosen"] == "b"

    export = zipfile.ZipFile(io.BytesIO(tutor.http.get("/api/me/export").content))
    answers = json.loads(export.read("lessons/answers/fifths.json"))["answers"]
    assert [each["answer"] for each in answers] == ["Bass up to D, tenor up to A", start]
    assert len(music.read_bytes(export.read("lessons/answers/fifths/step-2.mid")).parts) == 4


def test_a_personal_lesson_grows_from_what_its_pupil_writes(classroom):
    pupil = classroom.join("Ada")
    own = Lesson(None, pupil.api("POST", "/personal-lessons", json={"classroom": classroom.id}))
    early = pupil.http.post(f"/api{own.path}/next", json={})
    assert (early.status_code, "Finish this phrase" in early.text) == (422, True)

    own.write(pupil, "turn-1", in_parallel(own.step(pupil, "turn-1")["task"]))
    assert not pupil.api("POST", f"{own.path}/next", json={})["satisfied"]
    step = own.step(pupil, "turn-2")
    assert step["contrast"]["gap"] > 1
    assert step["task"]["kind"] == "harmonise"
    progress = classroom.teacher.api("GET", f"{classroom.path}/lessons/progress")
    assert progress["personal"] == [step["title"]]
    assert len(pupil.api("GET", f"{own.path}/student")["parts"]) == 4


def test_a_new_site_lists_its_lessons_and_says_what_they_wait_for(tmp_path):
    (tmp_path / "data").mkdir()
    with Server(tmp_path) as site:
        visitor = Person(site)
        assert len(visitor.api("GET", "/lessons")["courses"]) == 2
        assert visitor.http.get("/api/lessons/home-note").status_code == 409
        page = visitor.http.get("/lessons/home-note/")
        assert (page.status_code, "still learning" in page.text) == (200, True)

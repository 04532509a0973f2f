import pytest

from tests.support.lessons import Lesson, wrong_option
from tests.support.songs import hymn_files


def test_reordering_and_rewording_leave_each_answer_with_its_question(classroom, lesson):
    pupil, (first, second) = classroom.join("Ada"), lesson.steps
    lesson.finish(pupil)
    lesson.choose(pupil, second["questions"][0]["id"], wrong_option(second["questions"][0]))
    before = lesson.states(pupil)

    def shuffle(plan):
        plan["steps"].reverse()
        for step in plan["steps"]:
            step["title"], step["task"]["prompt"] = "Another title", "Other words"
            step["questions"].reverse()
            for question in step["questions"]:
                question["options"].reverse()

    assert lesson.edit(shuffle).is_success
    assert lesson.states(pupil) == before
    assert before[f"{first['id']}/check"] != before[f"{second['id']}/check"]


def test_a_changed_key_remarks_and_other_music_starts_afresh(classroom, lesson):
    pupil = classroom.join("Ada")
    lesson.finish(pupil)
    body = {"checks": ["fifths"], "kind": "harmonise"}
    other = classroom.teacher.api("POST", f"{lesson.path}/plan/exercise", json=body)

    def change(plan):
        question = plan["steps"][0]["questions"][0]
        question["right"], plan["steps"][1]["task"] = wrong_option(question), other

    assert lesson.edit(change).is_success
    assert list(lesson.states(pupil).values()) == ["stuck", "done", "done", "new"]


def test_the_teacher_chooses_what_is_an_error_even_after_it_is_written(classroom, lesson):
    pupil, start = classroom.join("Ada"), lesson.steps[1]["task"]["start"]
    seen = []
    for marking in ("off", "error", "advice"):
        assert lesson.edit(lambda plan, m=marking: plan["marking"].update(fifths=m)).is_success
        if not seen:
            lesson.write(pupil, "step-2", start)
        faults = lesson.step(pupil, "step-2")["task"]["checked"]["feedback"]["faults"]
        seen.append(([f["error"] for f in faults], lesson.states(pupil)["step-2/write"]))
    assert seen == [([], "done"), ([True], "started"), ([False], "done")]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda plan: plan["steps"][0]["questions"][0].update(right="z"), "one is right"),
        (lambda plan: plan["steps"][0].update(rule="Q.diff"), "must start with voices"),
        (lambda plan: plan["steps"][0].update(checks=["home"]), "not a rule for music in these"),
        (lambda plan: plan["steps"][0].update(clips=[{"starter": "nope"}]), "no starter piece"),
        (lambda plan: plan["steps"][1].update(id="step-1"), "an id of its own"),
        (lambda plan: plan["steps"][1]["task"].update(free=[[99, 0]]), "not in the phrase"),
        (lambda plan: plan.update(title=" \a"), "need a title"),
    ],
)
def test_a_plan_that_could_not_be_taken_is_refused(lesson, change, reason):
    before, refused = lesson.steps, lesson.edit(change)
    assert refused.status_code == 422
    assert reason in refused.json()["detail"]
    assert lesson.steps == before


def test_a_stale_editor_is_refused(tutor, lesson):
    bench = tutor.api("GET", f"{lesson.path}/plan")
    assert lesson.edit(lambda plan: plan.update(title="Newer")).is_success
    stale = {"plan": bench["plan"], "version": bench["version"]}
    assert tutor.http.put(f"/api{lesson.path}/plan", json=stale).status_code == 409
    assert tutor.api("GET", lesson.path)["title"] == "Newer"


def test_a_lesson_from_a_private_style_reaches_the_class_and_outlives_the_style(tutor, classroom):
    style = tutor.start_style(hymn_files(), rules=2, n=2)
    tutor.learned(style)
    rules = [step["id"] for step in tutor.api("GET", f"{style}/trace")["steps"]]
    own = tutor.api("POST", f"{style}/lessons", json={"title": "Hymns", "rules": rules})
    lesson = Lesson.given_to(classroom, own)
    tutor.api("DELETE", style)
    tutor.api("DELETE", f"/lessons/{own}")

    pupil = classroom.join("Ada")
    assert [lesson.step(pupil, s["id"])["chart"]["rule"]["id"] for s in lesson.steps] == rules
    lesson.finish(pupil)
    assert set(lesson.states(pupil).values()) == {"done"}

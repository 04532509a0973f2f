"""Every lesson can be taken: its right answers pass, and its wrong ones do not."""

import pytest

from lattice import curriculum, explore
from lattice.rules import collect
from lattice.teaching import COURSES, READY, LessonPlan, lesson_from, review
from lattice.teaching.clips import marks_of, song_of


@pytest.fixture(scope="module")
def fiddle():
    return collect(map(curriculum.piece, curriculum.keys("fiddle tunes")[:30]))


def assert_can_be_taken(style, lesson):
    assert LessonPlan.model_validate_json(lesson.model_dump_json()) == lesson
    for step in lesson.steps:
        assert step.clips
        assert not step.rule or explore.histogram(style, step.rule, step.context).total
        for clip in step.all_clips:
            parts, (marked, given) = song_of(clip).parts, marks_of(clip)
            for onset, pitch, part in marked + given:
                assert pitch in parts[part].notes.pitch[parts[part].notes.onset == onset]

        task, marking = step.task, lesson.marking_of(step)
        assert review(style, task, task.original.pitch, marking).passed
        wrong = [(*task.start[:-1], c) for c in task.choices if c != task.original.pitch[-1]]
        assert len(wrong) == 2 * (task.kind == "choose")
        for pitch in wrong or [task.start]:
            feedback = review(style, task, pitch, marking)
            assert not feedback.passed
            if task.kind in ("choose", "repair"):
                assert step.checks[0] in [fault.check for fault in feedback.faults]
                assert review(style, task, feedback.faults[0].fix.pitch, marking).passed


def test_there_are_six_lessons_by_ear_and_ten_on_the_chorales():
    assert [(course.by_ear, len(course.slugs)) for course in COURSES] == [(True, 6), (False, 10)]


@pytest.mark.parametrize("slug", READY)
def test_a_ready_lesson_can_be_taken(bach, fiddle, slug):
    ready = READY[slug]
    style = fiddle if ready.course.by_ear else bach
    lesson = ready.lesson(style)
    assert_can_be_taken(style, lesson)
    for step, plan in zip(lesson.steps, ready.steps, strict=True):
        heard = [quiz for quiz in step.questions if quiz.clip or quiz.options[0].clip]
        if lesson.by_ear:
            assert heard == list(step.questions)
        else:
            assert (len(heard), step.task.kind) == (1, plan["write"])


def test_a_rule_is_only_advice_until_the_course_has_taught_it(bach):
    before, after = (READY[slug].lesson(bach).marking for slug in ("doubling", "octaves"))
    assert (before["fifths"], after["fifths"]) == ("advice", "error")


def test_a_lesson_from_single_chord_rules_can_be_taken(training, chord_trace):
    rules = [rule.id for rule in chord_trace.rules[:6]]
    lesson = lesson_from(training, rules, "Chords")
    assert [step.task.kind for step in lesson.steps] == ["choose", "repair", "harmonise"] * 2
    assert_can_be_taken(training, lesson)


def test_a_lesson_from_sequence_rules_can_be_taken(training, sequence_trace):
    rules = [rule.id for rule in sequence_trace.rules[::6]]
    assert_can_be_taken(training, lesson_from(training, rules, "Sequences"))


def test_a_lesson_from_a_handful_of_pieces_can_be_taken(bach):
    few = bach.only(range(5))
    rules = ["SATB.mod12.sort", "SATB.quality", "SATB.order", "SATB.set-class"]
    assert_can_be_taken(few, lesson_from(few, rules, "Hymns"))


def test_lessons_on_one_or_two_voices_can_be_taken(fiddle, duets):
    tunes = ["S", "S.semitones_given_S.mod12.back1", "S.steps_given_beat"]
    assert_can_be_taken(fiddle, lesson_from(fiddle, tunes, "Tunes"))
    assert_can_be_taken(duets, lesson_from(duets, ["SB.diff", "B", "SB.relative"], "Duets"))

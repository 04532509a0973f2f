"""Saving a pupil's answers."""

from django.db import transaction

from lattice.teaching import CHECKS, Feedback, LessonStep, Quiz, WritingTask, review
from lattice.teaching.lesson import Marking
from lattice.teaching.phrases import Pitches
from motet.accounts.models import Person
from motet.classes.live import announce
from motet.errors import RefusedError, refusing
from motet.lessons.models import Answer, Lesson

ANSWERS = "lesson answers"  # the topic that teachers' pages watch


def choose(lesson: Lesson, person: Person, quiz: Quiz, choice: str) -> Answer:
    if all(option.id != choice for option in quiz.options):
        raise RefusedError("That is not one of this question’s options. Reload the page.")
    with transaction.atomic():
        answer = _locked(lesson, person, quiz.id)
        answer.choice = choice
        _save(lesson, answer, wrong=choice != quiz.right)
    return answer


def write(
    lesson: Lesson, person: Person, step: LessonStep, task: WritingTask, pitch: Pitches, turn: int
) -> tuple[Answer, Feedback]:
    """`turn` is that of the answer which the writer last saw, so a stale page loses nothing."""
    marking = lesson.plan.marking_of(step)
    # A teacher may turn a rule on later, so those that are off are noted too.
    off = [id for id, check in CHECKS.items() if check.voices == task.original.voices == "SATB"]
    unmarked: dict[str, Marking] = {id: "off" for id in (*off, *step.checks) if id not in marking}
    with refusing():
        feedback = review(lesson.music, task, pitch, marking)
        unseen = review(lesson.music, task, pitch, unmarked, fixes=0)
    notes = [list(chord) for chord in pitch]
    with transaction.atomic():
        answer = _locked(lesson, person, step.task_id)
        if answer.pitch == notes:
            return answer, feedback
        if answer.turn != turn:
            raise RefusedError("You have changed this in another window. Here it is.", status=412)
        answer.pitch, answer.complete = notes, not feedback.blanks
        answer.broken = list(dict.fromkeys(f.check for f in feedback.faults + unseen.faults))
        _save(lesson, answer, wrong=any(fault.error for fault in feedback.faults))
    return answer, feedback


def _locked(lesson: Lesson, person: Person, item: str) -> Answer:
    answers = Answer.objects.select_for_update()
    return answers.get_or_create(lesson=lesson, person=person, item=item)[0]


def _save(lesson: Lesson, answer: Answer, wrong: bool) -> None:
    answer.turn += 1
    answer.misses = answer.misses + 1 if wrong else 0
    answer.save()
    if lesson.classroom_id:
        announce(lesson.classroom_id, ANSWERS, teachers_only=True)

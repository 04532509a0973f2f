"""Writing exercises as other apps see them: which can be set, and someone's work on one."""

from datetime import datetime

from django.dispatch import Signal

from lattice.teaching import Feedback, LessonPlan, LessonStep, review
from motet.accounts.models import Person
from motet.classes.models import Classroom
from motet.errors import RefusedError
from motet.lessons.models import Lesson
from motet.lessons.steps import Manuscript
from motet.links import ID
from motet.schema import Schema

# Sent with a `classroom`'s id and the `refs` of exercises that its pupils are about to lose.
# A receiver may refuse.
taking_away = Signal()


class WritingExercise(Schema):
    ref: str
    title: str
    lesson: str  # its title
    prompt: str
    link: str  # where a pupil works on it
    hidden: bool  # whether pupils cannot open its lesson at present


class WrittenWork(Schema):
    """It stands alone: no later change to the lesson or the checker alters it."""

    exercise: WritingExercise
    manuscript: Manuscript
    feedback: Feedback
    by_ear: bool
    saved: datetime


def writing_exercises(classroom: Classroom) -> list[WritingExercise]:
    lessons = Lesson.objects.set_for(classroom)
    return [
        _exercise(lesson, step) for lesson in lessons for step in lesson.plan.steps if step.task
    ]


def present_work(classroom: Classroom, person: Person, ref: str) -> WrittenWork | None:
    """None if they have not begun. Refuses an exercise that the class no longer has."""
    lesson_id, _, task_id = ref.partition(":")
    lessons = (
        Lesson.objects.set_for(classroom).filter(pk=lesson_id) if ID.fullmatch(lesson_id) else []
    )
    for lesson in lessons:
        for step in lesson.plan.steps:
            if step.task and step.task_id == task_id:
                if not (answer := lesson.answers.filter(person=person, item=task_id).first()):
                    return None
                return WrittenWork(
                    exercise=_exercise(lesson, step),
                    manuscript=Manuscript.of(step.task, answer.pitch),
                    feedback=review(
                        lesson.music, step.task, answer.pitch, lesson.plan.marking_of(step)
                    ),
                    by_ear=lesson.plan.by_ear,
                    saved=answer.updated,
                )
    raise RefusedError("This exercise is no longer in the class’s lessons.", status=404)


def take_away(lesson: Lesson, leaving: LessonPlan | None = None) -> None:
    """Ask leave to take a lesson's exercises from its class, except for those in `leaving`."""
    kept = {step.task_id for step in leaving.steps} if leaving else set()
    refs = {f"{lesson.ref}:{id}" for id in {step.task_id for step in lesson.plan.steps} - kept}
    if lesson.classroom_id and refs:
        taking_away.send(Lesson, classroom=lesson.classroom_id, refs=refs)


def _exercise(lesson: Lesson, step: LessonStep) -> WritingExercise:
    return WritingExercise(
        ref=f"{lesson.ref}:{step.task_id}",
        title=step.title,
        lesson=lesson.plan.title,
        prompt=step.task.prompt if step.task else "",
        link=f"{lesson.get_absolute_url()}#{step.id}/write",
        hidden=lesson.hidden,
    )

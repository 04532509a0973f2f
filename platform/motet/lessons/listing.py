"""Lessons as pages and programs are told them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Self
from uuid import UUID

from django.db.models import Q

from lattice.teaching import COURSES, READY
from motet.accounts.models import Person
from motet.classes.models import Classroom
from motet.lessons.access import Visit
from motet.lessons.models import Answer, Lesson
from motet.lessons.standing import Answers, Judge, Stage, State, answers_of, lesson_state
from motet.schema import Schema


class ClassName(Schema):
    id: UUID
    title: str

    @classmethod
    def of(cls, classroom: Classroom) -> Self:
        return cls(id=classroom.pk, title=classroom.title)


class Screen(Schema):
    """One stage of one step."""

    step: str
    title: str
    stage: Stage
    state: State | None  # None where there is nothing to answer


class LessonView(Schema):
    ref: str
    title: str
    blurb: str
    music: str  # the name of its collection
    by_ear: bool
    personal: bool
    version: int
    screens: list[Screen]
    live: str  # "step/stage", while a teacher leads it
    leading: str | None  # the ref of the lesson that its class is being led through
    hidden: bool
    edits: bool
    teaches: bool
    classroom: ClassName | None
    following: str | None  # the next lesson of a ready course

    @classmethod
    def of(cls, visit: Visit) -> Self:
        lesson, screens = visit.lesson, list[Screen]()
        answers = answers_of(lesson, visit.person)
        for judge in Judge.all_of(lesson.plan):
            step = judge.step
            screens.append(Screen(step=step.id, title=step.title, stage="learn", state=None))
            for stage, state in judge.stages(answers).items():
                screens.append(Screen(step=step.id, title=step.title, stage=stage, state=state))
        course = READY[lesson.slug].course.slugs if lesson.slug else ()
        led = Lesson.objects.filter(classroom=lesson.classroom_id).exclude(live="")
        leading = led.values_list("pk", flat=True).first() if visit.seat else None
        return cls(
            ref=lesson.ref,
            title=lesson.plan.title,
            blurb=lesson.plan.blurb,
            music=lesson.music.name,
            by_ear=lesson.plan.by_ear,
            personal=lesson.personal,
            version=lesson.version,
            screens=screens,
            live=lesson.live,
            leading=str(leading) if leading else None,
            hidden=lesson.hidden,
            edits=visit.edits,
            teaches=visit.teaches,
            classroom=ClassName.of(visit.seat.classroom) if visit.seat else None,
            following=dict(pairwise(course)).get(lesson.ref),
        )


class LessonCard(Schema):
    ref: str
    title: str
    blurb: str
    by_ear: bool
    personal: bool = False
    hidden: bool = False
    live: bool = False
    steps: list[State]  # the caller's own
    state: State = "new"

    @classmethod
    def of(cls, lesson: Lesson, answers: Answers) -> Self:
        plan, judges = lesson.plan, Judge.all_of(lesson.plan)
        return cls(
            ref=lesson.ref,
            title=plan.title,
            blurb=plan.blurb,
            by_ear=plan.by_ear,
            personal=lesson.personal,
            hidden=lesson.hidden,
            live=bool(lesson.live),
            steps=[judge.state(answers) for judge in judges],
            state=lesson_state(judges, answers),
        )

    @classmethod
    def unopened(cls, slug: str) -> Self:
        ready = READY[slug]
        return cls(
            ref=slug,
            by_ear=ready.course.by_ear,
            steps=["new"] * len(ready.steps),
            title=ready.title,
            blurb=ready.blurb,
        )


class CourseView(Schema):
    title: str
    blurb: str
    by_ear: bool
    lessons: list[LessonCard]


class LessonCatalogue(Schema):
    courses: list[CourseView]
    mine: list[LessonCard]  # made by the caller, or personal
    teaching: list[ClassName]  # the classes to which the caller can give a lesson

    @classmethod
    def of(cls, person: Person | None) -> Self:
        cards, classes = {}, []
        if person:
            mine = Q(owner=person, classroom=None) | Q(slug__in=READY)
            cards = {
                card.ref: card for card in cards_of(Lesson.objects.light().filter(mine), person)
            }
            taught = Classroom.objects.filter(memberships__person=person, memberships__teaches=True)
            classes = [ClassName.of(each) for each in taught if not each.archived]
        courses = [
            CourseView(
                title=course.title,
                blurb=course.blurb,
                by_ear=course.by_ear,
                lessons=[cards.pop(slug, LessonCard.unopened(slug)) for slug in course.slugs],
            )
            for course in COURSES
        ]
        return cls(courses=courses, mine=list(cards.values())[::-1], teaching=classes)


def cards_of(lessons: Iterable[Lesson], person: Person) -> list[LessonCard]:
    lessons, answers = list(lessons), defaultdict[UUID, dict[str, Answer]](dict)
    for answer in Answer.objects.filter(person=person, lesson__in=lessons).defer("pitch"):
        answers[answer.lesson_id][answer.item] = answer
    return [LessonCard.of(lesson, answers[lesson.pk]) for lesson in lessons]

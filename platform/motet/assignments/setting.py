"""Making an assignment, and taking it from a draft to released grades."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from lattice.marking import TEMPLATES, Question, ready_question
from motet.accounts.models import Person
from motet.assignments import grading
from motet.assignments.access import tell_class
from motet.assignments.models import Assignment, Item
from motet.classes.models import Classroom
from motet.errors import RefusedError
from motet.lessons.handing_in import WritingExercise, taking_away, writing_exercises
from motet.rules.models import Style

MOST_ASSIGNMENTS = 200
MOST_ITEMS = 50

# Somewhere to start from. The teacher changes them to their own.
CRITERIA = {
    Assignment.Kind.WRITING: ["Chords that suit the line", "Smooth, independent voices"],
    Assignment.Kind.MASHUP: ["Parts that fit together", "A clear shape", "Ideas of your own"],
}
CRITERION_POINTS = 5


def from_template(classroom: Classroom, name: str, chorales: Style) -> Assignment:
    template = TEMPLATES[name]
    questions = [ready_question(chorales.music, each) for each in template.questions]
    copied = ("title", "instructions", "labels", "pass_mark")
    settings = {field: getattr(template, field) for field in copied}
    return start(classroom, Assignment.Kind.RULES, questions, **settings)


@transaction.atomic
def start(
    classroom: Classroom, kind: Assignment.Kind, questions: Iterable[Question] = (), **settings: Any
) -> Assignment:
    if classroom.assignments.count() >= MOST_ASSIGNMENTS:
        raise RefusedError(f"A class can have {MOST_ASSIGNMENTS} assignments. Delete one first.")
    assignment = Assignment.objects.create(classroom=classroom, kind=kind, **settings)
    items = [Item(title=title, points=CRITERION_POINTS) for title in CRITERIA.get(kind, ())]
    _append(assignment, items + [item_asking(question) for question in questions])
    return assignment


def exercise_in(classroom: Classroom, ref: str) -> WritingExercise:
    for exercise in writing_exercises(classroom):
        if exercise.ref == ref:
            return exercise
    raise RefusedError("That exercise is not in this class’s lessons.", 404)


@receiver(taking_away)
def keep_exercises(classroom: UUID, refs: set[str], **_: Any) -> None:
    """Pupils would lose what they had written, and have nothing to hand in."""
    published = Assignment.objects.filter(classroom=classroom).exclude(published=None)
    if waiting := published.filter(exercise__in=refs, released=False).first():
        raise RefusedError(
            f"Pupils need an exercise here for the assignment “{waiting}”. "
            "Release its grades or delete it first.",
            409,
        )


def item_asking(question: Question) -> Item:
    item = Item()
    item.ask(question)
    return item


@transaction.atomic
def add_item(assignment: Assignment, item: Item) -> None:
    _lock_draft(assignment)
    if bool(item.frozen) != (assignment.kind == Assignment.Kind.RULES):
        raise RefusedError("Rules and criteria cannot share an assignment.")
    _append(assignment, [item])


@transaction.atomic
def change_criterion(item: Item, title: str, points: float) -> None:
    _lock_draft(item.assignment)
    item.assignment.items.filter(pk=item.pk).update(title=title, points=points)


@transaction.atomic
def place_item(item: Item, position: int | None) -> None:
    """Move it, or with no position take it out."""
    _lock_draft(item.assignment)
    items = list(item.assignment.items.exclude(pk=item.pk).only("position", "assignment"))
    if position is None:
        item.delete()
    else:
        items.insert(position, item)
    for at, each in enumerate(items):
        each.position = at
    Item.objects.bulk_update(items, ["position"])


@transaction.atomic
def change(assignment: Assignment, teacher: Person, changes: dict[str, Any]) -> None:
    assignment.lock()
    published, released = changes.pop("published", None), changes.get("released")
    if assignment.published and changes.get("labels", assignment.labels) != assignment.labels:
        raise RefusedError("The charts were frozen when this was published.", 409)
    for name, value in changes.items():
        setattr(assignment, name, value)
    if published is not None:
        (_publish if published else _withdraw)(assignment)
    if assignment.published:
        _check_pass_mark(assignment)
    if changes.get("discussing"):
        _check_discussion(assignment)
    if released:
        if not assignment.published:
            raise RefusedError("There are no grades to release until this is published.", 409)
        grading.confirm_all(assignment, teacher)
    assignment.revealed |= assignment.discussing or assignment.released
    assignment.save()
    tell_class(assignment)


@transaction.atomic
def delete(assignment: Assignment) -> None:
    tell_class(assignment)
    assignment.delete()


def _append(assignment: Assignment, items: list[Item]) -> None:
    held = assignment.items.count()
    if held + len(items) > MOST_ITEMS:
        raise RefusedError(f"An assignment can have {MOST_ITEMS} rules or criteria.")
    for position, item in enumerate(items, held):
        item.assignment, item.position = assignment, position
    Item.objects.bulk_create(items)


def _lock_draft(assignment: Assignment) -> None:
    assignment.lock()
    if assignment.published:
        raise RefusedError("What is asked was frozen when this was published.", 409)


def _publish(assignment: Assignment) -> None:
    if not assignment.items.exists():
        needed = "rule" if assignment.kind == Assignment.Kind.RULES else "criterion"
        raise RefusedError(f"Add at least one {needed} before you publish this.")
    if assignment.exercise and exercise_in(assignment.classroom, assignment.exercise).hidden:
        raise RefusedError("Pupils cannot open this exercise. Show them its lesson first.", 409)
    assignment.published = assignment.published or timezone.now()


def _withdraw(assignment: Assignment) -> None:
    # A pupil who has been removed may come back. Only a teacher's stand-in is inactive.
    works = assignment.works.filter(person__is_active=True)
    if works.filter(attempts__gt=0).exists() or works.filter(drafts__isnull=False).exists():
        raise RefusedError("Pupils have started on this, so it cannot be taken back.", 409)
    assignment.published = None
    assignment.discussing = assignment.released = assignment.revealed = False


def _check_pass_mark(assignment: Assignment) -> None:
    most = sum(assignment.items.values_list("points", flat=True))
    if (assignment.pass_mark or 0) > most:
        raise RefusedError(f"Nobody could pass: there are only {most:g} points to earn.")


def _check_discussion(assignment: Assignment) -> None:
    if assignment.kind != Assignment.Kind.RULES or not assignment.published:
        raise RefusedError("Only a published assignment on rules has a rubric to discuss.", 409)
    if not assignment.due or assignment.due > timezone.now():
        raise RefusedError("The discussion shows the answers, so it waits for the deadline.", 409)

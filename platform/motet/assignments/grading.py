"""Marks: suggested by the rubric, settled by a teacher, and made afresh when the rubric changes."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from django.db import transaction

from lattice import marking
from lattice.marking import Idea, Rubric, Suggestion, read_keyword
from motet.accounts.models import Person
from motet.assignments.access import tell_class, tell_teachers
from motet.assignments.copies import Copy
from motet.assignments.models import SUGGESTION, Assignment, Item, Mark, MarkChange, Work
from motet.errors import RefusedError, refusing

FIELDS = ["known", "new", "found", "points", "confirmed", "overridden"]
Marker = Callable[[Rubric, str], Suggestion]


def rehearsed(answers: Iterable[tuple[Rubric, str]]) -> Marker:
    """A marker that has read these already. Reading is slow, and must not hold up other writers."""
    suggest = cache(marking.suggest)
    for rubric, answer in answers:
        suggest(rubric, answer)
    return suggest


def rehearse_regrade(item: Item, ideas: tuple[Idea, ...]) -> Marker:
    with refusing():
        for idea in ideas:
            for keyword in idea.keywords:
                read_keyword(keyword)
    rubric = replace(item.question.rubric, ideas=ideas)
    return rehearsed((rubric, mark.answer) for mark in item.marks.all())


def receive(work: Work, copy: Copy, suggest: Marker) -> None:
    """Suggest marks for a hand-in. An answer that is as it was keeps the mark that it had."""
    marks = {mark.item_id: mark for mark in work.marks.all()}
    answers = {answer.item: (answer.known, answer.new) for answer in copy.answers}
    fresh, changes = [], []
    for item in work.assignment.items.all():
        mark, answer = marks.get(item.pk), answers.get(item.pk)
        if mark is None:
            fresh.append(mark := Mark(work=work, item=item))
        elif answer == (mark.known, mark.new):
            continue
        else:
            had = f", so the mark of {mark.points:g} needs another look" if mark.confirmed else ""
            changes.append(MarkChange(mark=mark, what=f"Handed in again{had}."))
            mark.confirmed = mark.overridden = False
        if answer:
            mark.known, mark.new = answer
            _apply(mark, suggest(item.question.rubric, mark.answer))
    Mark.objects.bulk_create(fresh)
    _save(changes)


@transaction.atomic
def settle(
    mark: Mark, teacher: Person, attempt: int, points: float | None, comment: str | None
) -> None:
    """Give points, or a comment, on the hand-in that the teacher was looking at."""
    assignment = mark.item.assignment
    assignment.lock()
    mark = Mark.objects.select_related("work", "item").get(pk=mark.pk)
    if attempt != mark.work.attempts:
        raise RefusedError(f"{mark.work.person} has just handed in again. Look once more.", 409)
    if (points or 0) > mark.item.points:
        raise RefusedError(f"The most that this can earn is {mark.item.points:g}.")
    said = []
    if points is not None and not (mark.confirmed and points == mark.points):
        found = mark.suggestion
        mark.points, mark.confirmed = points, True
        mark.overridden = found is not None and points != found.points
        if found and mark.overridden:
            said.append(f"Gave {points:g} in place of the suggested {found.points:g}.")
        else:
            said.append(f"{'Confirmed' if found else 'Gave'} {points:g}.")
    if comment is not None and comment != mark.comment:
        mark.comment = comment
        said.append(f"Commented: {comment}" if comment else "Took the comment away.")
    mark.save()
    MarkChange.objects.bulk_create(MarkChange(mark=mark, author=teacher, what=it) for it in said)
    _tell(assignment)


@transaction.atomic
def confirm_seen(item: Item, teacher: Person, attempts: dict[int, int]) -> None:
    """Confirm one rule's suggestions, given the hand-in that was on the page for each pupil."""
    item.assignment.lock()
    marks = item.marks.filter(confirmed=False).select_related("work")
    _confirm((m for m in marks if attempts.get(m.work.person_id) == m.work.attempts), teacher)
    _tell(item.assignment)


def confirm_all(assignment: Assignment, teacher: Person) -> None:
    """Criteria have no suggestions, so there only a teacher's own marks count."""
    if assignment.kind == Assignment.Kind.RULES:
        marks = Mark.objects.filter(item__assignment=assignment, confirmed=False)
        _confirm(marks, teacher, " on releasing the grades")


def change_rubric(item: Item, teacher: Person, edition: int, ideas: tuple[Idea, ...]) -> None:
    assignment, suggest = item.assignment, rehearse_regrade(item, ideas)
    with transaction.atomic():
        assignment.lock()
        item.refresh_from_db(fields=["frozen", "edition"])
        if edition != item.edition:
            raise RefusedError("This rubric has just been changed elsewhere. Look once more.", 409)
        before = [idea.points for idea in item.question.rubric.ideas]
        if assignment.published and [idea.points for idea in ideas] != before:
            raise RefusedError(
                "Keywords can change once this is published, but points cannot.", 409
            )
        regrade(item, teacher, ideas, "The rubric changed", suggest)


def regrade(
    item: Item, teacher: Person, ideas: tuple[Idea, ...], cause: str, suggest: Marker
) -> None:
    """Mark every answer by new ideas. A teacher's overrides stand."""
    item.set_ideas(ideas)
    item.save()
    rubric, changes, changed = item.question.rubric, [], []
    for mark in item.marks.all():
        before = mark.suggestion
        assert before is not None
        if _apply(mark, suggest(rubric, mark.answer)) == before.points:
            changed += [mark] if mark.suggestion != before else []
            continue
        assert mark.suggestion is not None
        moved = f"the suggestion went from {before.points:g} to {mark.suggestion.points:g}"
        kept = f" The override of {mark.points:g} stands." * mark.overridden
        changes.append(MarkChange(mark=mark, author=teacher, what=f"{cause}: {moved}.{kept}"))
    Mark.objects.bulk_update(changed, ["found"])
    _save(changes)
    tell_class(item.assignment)


def would_change(item: Item, ideas: tuple[Idea, ...]) -> list[tuple[Mark, float]]:
    """The class's marks that a regrade would move, each with its new points."""
    rubric, suggest = replace(item.question.rubric, ideas=ideas), marking.suggest
    marks = item.marks.filter(work__person__in=item.assignment.classroom.pupils, overridden=False)
    found = ((m, suggest(rubric, m.answer).points) for m in marks.select_related("work__person"))
    return [(mark, points) for mark, points in found if points != mark.points]


def _apply(mark: Mark, found: Suggestion) -> float:
    mark.found = SUGGESTION.dump_python(found, mode="json")
    if not mark.overridden:
        mark.points = found.points
    return found.points


def _confirm(marks: Iterable[Mark], teacher: Person, occasion: str = "") -> None:
    changes = [
        MarkChange(mark=mark, author=teacher, what=f"Confirmed {mark.points:g}{occasion}.")
        for mark in marks
    ]
    Mark.objects.filter(pk__in=[change.mark_id for change in changes]).update(confirmed=True)
    MarkChange.objects.bulk_create(changes)


def _save(changes: list[MarkChange]) -> None:
    Mark.objects.bulk_update([change.mark for change in changes], FIELDS)
    MarkChange.objects.bulk_create(changes)


def _tell(assignment: Assignment) -> None:
    (tell_class if assignment.released else tell_teachers)(assignment)

"""A pupil's drafts and hand-ins, and what a teacher allows one pupil."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from lattice import marking
from motet.accounts.models import Person
from motet.assignments import grading
from motet.assignments.access import tell_class, tell_teachers
from motet.assignments.copies import Copy, HandedAnswer
from motet.assignments.models import Draft, HandIn, Item, Mention, Work
from motet.errors import RefusedError
from motet.lessons.handing_in import WrittenWork
from motet.rooms.freezing import freeze
from motet.rooms.models import Room
from music import storage

MOST_ATTEMPTS = 20


@transaction.atomic
def save_draft(work: Work, item: Item, known: str, new: str, version: int) -> Draft:
    """Write over `version`, and no other. Returns the draft as it stands, written or not."""
    work = _locked(work)
    draft = work.drafts.filter(item=item).first() or Draft(work=work, item=item)
    if (known, new) == (draft.known, draft.new):
        return draft
    _require_editable(work)
    if version == draft.version:
        if not work.drafts.exists():
            tell_teachers(work.assignment)
        draft.known, draft.new, draft.version = known, new, version + 1
        draft.save()
    return draft


def hand_in_answers(work: Work, key: str, seen: dict[int, int]) -> None:
    """Hand in the drafts, given the version of each that was seen."""
    drafts = Draft.objects.filter(work=work.pk).select_related("item")
    suggest = grading.rehearsed((draft.item.question.rubric, draft.answer) for draft in drafts)
    with transaction.atomic():
        if turn := _take_turn(work, key):
            _store(turn, key, _copy_drafts(turn, seen), suggest)


@transaction.atomic
def hand_in_writing(work: Work, key: str, written: WrittenWork) -> None:
    if turn := _take_turn(work, key):
        _store(turn, key, Copy.of_writing(written))


def hand_in_mashup(work: Work, key: str, room: Room) -> None:
    frozen = freeze(room)
    copy, song = Copy.of_mashup(frozen), storage.pack(replace(frozen.written, credits=""))
    with transaction.atomic():
        if turn := _take_turn(work, key):
            hand_in = _store(turn, key, copy, song=song, room=room.pk)
            Mention.objects.bulk_create(
                Mention(hand_in=hand_in, person=author, name=str(author))
                for author in Person.objects.filter(pk__in=room.log.values("author"))
            )


@transaction.atomic
def revise(work: Work) -> None:
    """Take it back to change it. What was handed in stands until it is handed in again."""
    work = _locked(work)
    if not work.may_hand_in:
        raise RefusedError("This can no longer be changed. Ask your teacher to reopen it.", 409)
    work.revising = True
    work.save()


@transaction.atomic
def allow(work: Work, changes: dict[str, Any]) -> None:
    """Set a pupil's extension, whether they may hand in again, or the comment on their work."""
    due, extension = work.assignment.due, changes.get("extension")
    if extension and not (due and extension > due):
        raise RefusedError("An extension must be later than the due date.")
    Work.objects.filter(pk=_locked(work).pk).update(**changes)
    tell_class(work.assignment)


def _take_turn(work: Work, key: str) -> Work | None:
    """The work, ready to be handed in, or None if this very hand-in has come before."""
    work.assignment.lock()
    work = _locked(work)
    if work.hand_ins.filter(key=key).exists():
        return None
    _require_editable(work)
    if work.attempts >= MOST_ATTEMPTS:
        raise RefusedError(f"This can be handed in {MOST_ATTEMPTS} times at most.", 409)
    return work


def _store(
    work: Work, key: str, copy: Copy, suggest: grading.Marker = marking.suggest, **mashup: object
) -> HandIn:
    work.attempts += 1
    work.handed_in = work.handed_in or work.now
    work.revising = work.reopened = False
    work.save()
    grading.receive(work, copy, suggest)
    tell_teachers(work.assignment)
    return work.hand_ins.create(
        number=work.attempts,
        key=key,
        at=work.now,
        summary=copy.summary,
        content=copy.model_dump(mode="json"),
        **mashup,
    )


def _locked(work: Work) -> Work:
    works = Work.objects.select_for_update()
    found, _ = works.get_or_create(assignment=work.assignment, person_id=work.person_id)
    found.assignment, found.now = work.assignment, work.now
    return found


def _require_editable(work: Work) -> None:
    if work.editable:
        return
    if work.attempts:
        raise RefusedError("This has been handed in, so it was not changed.", 409)
    raise RefusedError("The deadline has passed. Ask your teacher for an extension.", 409)


def _copy_drafts(work: Work, seen: dict[int, int]) -> Copy:
    drafts = {draft.item_id: draft for draft in work.drafts.all()}
    if any(draft.version != seen.get(item, 0) for item, draft in drafts.items()):
        raise RefusedError(
            "Some answers were changed in another tab or on another device. "
            "Look them over, then hand in again.",
            409,
        )
    items = work.assignment.items.values_list("pk", flat=True)
    found = [drafts.get(item) or Draft(item_id=item) for item in items]
    answers = [HandedAnswer(item=each.item_id, known=each.known, new=each.new) for each in found]
    if not (written := sum(bool(f"{each.known}{each.new}".strip()) for each in answers)):
        raise RefusedError("Answer at least one rule before you hand this in.")
    return Copy(summary=f"{written} of {len(answers)} rules answered", answers=answers)

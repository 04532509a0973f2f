"""Changing a room's arrangement: the only way anything enters its log."""

import uuid

from django.db import transaction
from django.shortcuts import get_object_or_404

from composer import Arrangement, Edit, EditError, Place, Shelve, Source, still_stands
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library import revisions
from motet.library.cards import Card
from motet.library.models import Revision
from motet.rates import Rate
from motet.rooms.history import log_message, parse_edit
from motet.rooms.messages import Change, EditRequest, LogMessage, announce
from motet.rooms.models import Op, Room
from motet.rooms.tasks import request_rendering

EDITS = Rate("changes", 600)
MOST_SONGS = 40  # on a shelf
MOST_BARS = 128  # in a slot


def change(room_id: uuid.UUID, person: Person, request: Change) -> LogMessage:
    """Store a change, once however often it is sent, and tell the room."""
    EDITS.count(person.pk)
    with transaction.atomic():
        room = get_object_or_404(person.rooms.select_for_update(of=["self"]), pk=room_id)
        if known := room.log.filter(op_id=request.id).first():
            return log_message(room, [known])
        if isinstance(request, EditRequest):
            op: Op | None = append(room, person, request.edit, request.id)
        else:
            op = _undo(room, person, request.id)
        if op:
            message = log_message(room, [op])
            request_rendering(room.pk)
            announce(room.pk, message.model_dump_json())
            return message
    raise RefusedError("Someone has changed that since, so it stays as they left it.")


def append(room: Room, person: Person, edit: Edit, op_id: str, undoes: int | None = None) -> Op:
    """Apply an edit to a room that the caller has locked."""
    before = Arrangement.model_validate(room.arrangement)
    try:
        after = edit.apply(before)
    except EditError as error:
        raise RefusedError(str(error)) from None
    if len(after.shelf) > MOST_SONGS:
        raise RefusedError(f"A shelf holds {MOST_SONGS} songs. Take one off first.")
    if isinstance(edit, Shelve) and not undoes:
        revisions.visible(edit.song, person)
    if isinstance(edit, Place) and edit.source:
        _check_source(edit.kind, edit.source)
    room.seq += 1
    room.arrangement = after.model_dump(mode="json")
    room.save(update_fields=["seq", "arrangement", "updated"])
    return Op.objects.create(
        room=room,
        seq=room.seq,
        op_id=op_id,
        author=person,
        edit=edit.model_dump(mode="json"),
        inverse=None if undoes else edit.invert(before).model_dump(mode="json"),
        undoes=undoes,
        revision_id=edit.song if isinstance(edit, Shelve) else None,
    )


def _undo(room: Room, person: Person, op_id: str) -> Op | None:
    """Take back the person's latest change, or pass over it if someone has built on it."""
    latest = room.log.filter(author=person, inverse__isnull=False).last()
    if latest is None:
        raise RefusedError("You have nothing to undo.")
    room.log.filter(pk=latest.pk).update(inverse=None)
    if not still_stands(parse_edit(latest.edit), Arrangement.model_validate(room.arrangement)):
        return None
    try:
        return append(room, person, parse_edit(latest.inverse), op_id, undoes=latest.seq)
    except RefusedError:
        return None


def _check_source(kind: str, source: Source) -> None:
    card = Card.of(Revision.objects.defer("data").get(pk=source.song))
    if kind not in card.facts.kinds:
        raise RefusedError(f"{card.title} has no {kind}.")
    lowest = min(1, card.facts.bars)
    first, last = source.bars or (lowest, card.facts.bars)
    if not lowest <= first <= last <= card.facts.bars:
        raise RefusedError(f"{card.title} has bars 1 to {card.facts.bars}. Choose among those.")
    if last - first >= MOST_BARS:
        raise RefusedError(f"A slot holds up to {MOST_BARS} bars. Choose fewer.")

"""Changing a room's arrangement: the only way anything enters its log."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from composer import Arrangement, Change, edits
from composer.edits import Document
from composer.transposing import following
from motet.accounts.models import Person
from motet.errors import RefusedError, refusing
from motet.rates import Rate
from motet.rooms import access, claims, history, sources
from motet.rooms.messages import (
    Edit,
    EditMessage,
    EditRequest,
    Receipt,
    RestoreRequest,
    announce,
)
from motet.rooms.models import Op, Room
from motet.rooms.tasks import request_rendering
from motet.rooms.wording import tell

EDITS = Rate("changes", 600)
LARGEST_LOG = 50_000_000  # characters of changes


def change(room_id: UUID, person: Person, request: Edit) -> Receipt:
    """Store an edit, once however often it is sent, and tell the room."""
    with transaction.atomic():
        room = access.locked(room_id, person)
        if known := room.log.filter(op_id=request.id).values_list("seq", flat=True).first():
            return Receipt(id=request.id, seq=known)
        EDITS.count(person.pk)
        access.require_editor(room, person)
        refused = None
        if isinstance(request, EditRequest):
            append(
                room, person, request.changes, request.id, request.carry, machine=request.machine
            )
        elif isinstance(request, RestoreRequest):
            back = edits.difference(room.document, history.document_at(room, request.seq))
            version = room.versions.filter(seq=request.seq).only("name").first()
            words = f"went back to {f'“{version}”' if version else f'step {request.seq}'}"
            append(room, person, back, request.id, words=words, credit="")
        else:
            refused = _reverse(room, person, Op.Next(request.type), request.id)
        return Receipt(id=request.id, seq=room.seq, refused=refused)


def tried(room: Room, person: Person, changes: Sequence[Change]) -> Arrangement:
    """What the person's edit would make of the room's arrangement. Nothing is stored."""
    return Arrangement.model_validate(_checked(room, person, changes)[0])


def append(
    room: Room,
    person: Person,
    changes: Sequence[Change],
    op_id: str,
    carry: bool = False,
    **fields: Any,
) -> None:
    """Apply an edit to a room that the caller has locked. `fields` are the op's."""
    before = room.document
    after, new_songs = _checked(room, person, changes)
    done = edits.difference(before, after)
    told = tell(done, before, after)
    if carry:
        after = edits.apply(
            after, following(room.arrangement, Arrangement(**after), sources.LIBRARY)
        )
        done = edits.difference(before, after)
    claims.respect(room, person, after)
    usual = told._asdict() | {"next": Op.Next.UNDO if done else ""}
    op = Op(
        room=room,
        seq=room.seq + 1,
        op_id=op_id,
        author=person,
        changes=[each.model_dump() for each in done],
        inverse=[{"at": each.at, "to": edits.value_at(before, each.at)} for each in done],
        **usual | fields,
    )
    if done and op.reverses is None:
        room.log.filter(author=person, next=Op.Next.REDO).update(next=Op.Next.NEITHER)
    op.save()
    message = EditMessage(entry=history.entry(op), changes=done).model_dump_json()
    room.seq, room.size, room.document = op.seq, room.size + len(message), after
    if room.size > LARGEST_LOG:
        raise RefusedError("This room's history is full. Download the song, and start another.")
    room.save(update_fields=["seq", "size", "document", "updated"])
    room.hold(new_songs)
    announce(room.pk, message)
    request_rendering(room.pk)


def _checked(room: Room, person: Person, changes: Sequence[Change]) -> tuple[Document, set[str]]:
    with refusing():
        after = edits.apply(room.document, changes)
    return after, sources.check(room, person, after)


def _reverse(room: Room, person: Person, way: Op.Next, op_id: str) -> str | None:
    """Undo the person's latest edit or redo their latest undo. Returns why not, if it is not done.

    An attempt that fails is logged too, so that a resend cannot take back something else.
    """
    latest = room.log.filter(author=person, next=way).last()
    if latest is None:
        append(room, person, [], op_id)
        return f"You have nothing to {way}."
    room.log.filter(pk=latest.pk).update(next=Op.Next.NEITHER)
    changes, inverse = ([Change(**c) for c in each] for each in (latest.changes, latest.inverse))
    if not edits.stands(changes, room.document) or not _fits(inverse, room.document):
        append(room, person, [], op_id)
        return "Someone has changed that since, so it stays as they left it."
    original = room.log.filter(seq=latest.reverses or latest.seq)
    seq, words = original.values_list("seq", "words").get()
    undoing = way == Op.Next.UNDO
    original.update(undone=undoing)
    append(
        room,
        person,
        inverse,
        op_id,
        words=f"{'undid' if undoing else 'redid'}: {words}",
        credit="",
        next=Op.Next.REDO if undoing else Op.Next.UNDO,
        reverses=seq,
    )
    return None


def _fits(changes: list[Change], document: Document) -> bool:
    try:
        edits.apply(document, changes)
    except edits.EditError:
        return False
    return True

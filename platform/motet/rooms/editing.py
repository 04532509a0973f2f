"""Changing a room's arrangement: the only way anything enters its log."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from composer import Arrangement, Change, edits
from composer.anchoring import anchoring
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
KEY_SETTINGS = ("key",), ("one_mode",), ("sections", "key")  # paths, less any section's id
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
        if isinstance(request, EditRequest) and request.carry:
            _change_key(room, person, request)
        elif isinstance(request, EditRequest):
            append(room, person, request.changes, request.id, machine=request.machine)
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
    with refusing():
        after = edits.apply(room.document, changes)
    sources.check(room, person, after)
    return Arrangement.model_validate(after)


def append(
    room: Room, person: Person, changes: Sequence[Change], op_id: str, **fields: Any
) -> None:
    """Apply an edit to a room that the caller has locked. `fields` are the op's."""
    before = room.document
    with refusing():
        after = edits.apply(before, changes)
        room.hold(sources.check(room, person, after))
        told = tell(edits.difference(before, after), before, after)
        if anchors := list(anchoring(Arrangement.model_validate(after), sources.LIBRARY)):
            after = edits.apply(after, anchors)
    if not fields.get("carried"):  # a claimed part must stay in tune with the rest
        claims.respect(room, person, after)
    done = edits.difference(before, after)
    op = Op(
        room=room,
        seq=room.seq + 1,
        op_id=op_id,
        author=person,
        changes=[each.model_dump() for each in done],
        inverse=[{"at": each.at, "to": edits.value_at(before, each.at)} for each in done],
        **told._asdict() | {"next": Op.Next.UNDO if done else Op.Next.NEITHER} | fields,
    )
    if done and op.reverses is None:
        room.log.filter(author=person, next=Op.Next.REDO).update(next=Op.Next.NEITHER)
    op.save()
    message = EditMessage(entry=history.entry(op), changes=done).model_dump_json()
    room.seq, room.size, room.document = op.seq, room.size + len(message), after
    if room.size > LARGEST_LOG:
        raise RefusedError("This room's history is full. Download the song, and start another.")
    room.save(update_fields=["seq", "size", "document", "updated"])
    announce(room.pk, message)
    request_rendering(room.pk)


def _change_key(room: Room, person: Person, request: EditRequest) -> None:
    """Set a key, and take what is written along."""
    if any(change.at[::2] not in KEY_SETTINGS or len(change.at) > 3 for change in request.changes):
        raise RefusedError("Only a change of key can carry written music along.")
    after = tried(room, person, request.changes)
    document = edits.document(after)
    told = tell(edits.difference(room.document, document), room.document, document)
    changes = [*request.changes, *following(room.arrangement, after, sources.LIBRARY)]
    append(room, person, changes, request.id, carried=True, **told._asdict())


def _reverse(room: Room, person: Person, way: Op.Next, op_id: str) -> str | None:
    """Undo the person's latest edit or redo their latest undo. Returns why not, if it is not done.

    An attempt that fails is logged too, so that a resend cannot take back something else, and the
    next attempt goes on to the edit before.
    """
    latest = room.log.filter(author=person, next=way).last()
    try:
        if latest is None:
            raise RefusedError(f"You have nothing to {way}.")
        room.log.filter(pk=latest.pk).update(next=Op.Next.NEITHER)
        with transaction.atomic():
            original = room.log.filter(seq=latest.reverses or latest.seq)
            seq, words = original.values_list("seq", "words").get()
            undoing = way == Op.Next.UNDO
            original.update(undone=undoing)
            append(
                room,
                person,
                _way_back(room, latest),
                op_id,
                words=f"{'undid' if undoing else 'redid'}: {words}",
                credit="",
                next=Op.Next.REDO if undoing else Op.Next.UNDO,
                reverses=seq,
                carried=latest.carried,
            )
    except RefusedError as error:
        room.refresh_from_db()
        append(room, person, [], op_id)
        return str(error)
    return None


def _way_back(room: Room, op: Op) -> list[Change]:
    changes, inverse = ([Change(**c) for c in each] for each in (op.changes, op.inverse))
    try:
        back = edits.edited(room.arrangement, *inverse)
    except edits.EditError:
        back = None
    if back is None or not edits.stands(changes, room.document):
        raise RefusedError("Someone has changed that since, so it stays as they left it.")
    if not op.carried:
        # What the edit anchored stays so, if others' music has come to depend on it.
        needed = {change.at for change in anchoring(back, sources.LIBRARY)}
        return [change for change in inverse if change.at not in needed]
    # What has been written since the key changed goes back with it.
    then = history.document_at(room, op.seq)
    return inverse + [
        change
        for change in following(room.arrangement, back, sources.LIBRARY)
        if edits.value_at(then, change.at) != edits.value_at(room.document, change.at)
    ]

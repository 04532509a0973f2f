"""People's requests to change a room's arrangement."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.http import Http404

from composer import Arrangement, Change, edits
from composer.transposing import following
from motet.accounts.models import Person
from motet.errors import RefusedError, refusing
from motet.rates import Rate
from motet.rooms import access, history, sources
from motet.rooms.desk import Desk
from motet.rooms.messages import Edit, EditRequest, Receipt, RestoreRequest
from motet.rooms.models import Op, Room
from motet.rooms.undoing import reverse
from motet.rooms.wording import tell

EDITS = Rate("changes", 600)
KEY_SETTINGS = ("key",), ("one_mode",), ("sections", "key")  # paths, less any section's id


class Submission(NamedTuple):
    room_id: UUID
    person: Person
    request: Edit


def change(room_id: UUID, person: Person, request: Edit) -> Receipt:
    """Store an edit, once however often it is sent, and tell the room."""
    (outcome,) = change_all([Submission(room_id, person, request)])
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@transaction.atomic
def change_all(batch: Sequence[Submission]) -> list[Receipt | Exception]:
    """`change` for each in turn, with one commit and a few queries for them all."""
    ids, people = {each.room_id for each in batch}, {each.person.pk for each in batch}
    rooms = list(Room.objects.filter(pk__in=ids).order_by("pk").select_for_update())
    desks = {desk.room.pk: desk for desk in Desk.open(rooms)}
    members, listeners = (
        set(table.objects.filter(room__in=ids, person__in=people).values_list("room", "person"))
        for table in (Room.members.through, Room.listeners.through)
    )
    resent = Op.objects.filter(room__in=ids, op_id__in=[each.request.id for each in batch])
    stored = {row[:2]: row[2] for row in resent.order_by().values_list("room", "op_id", "seq")}

    def take(room_id: UUID, person: Person, request: Edit) -> Receipt | Exception:
        if (room_id, person.pk) not in members:
            return Http404()
        refused, desk = None, desks[room_id]
        if (room_id, request.id) not in stored:
            try:
                EDITS.count(person.pk)
                access.require_editor(desk.room, person, (room_id, person.pk) in listeners)
                refused = _carry_out(desk, person, request)
            except RefusedError as error:
                return error
            stored[room_id, request.id] = desk.room.seq
        return Receipt(id=request.id, seq=stored[room_id, request.id], refused=refused)

    outcomes = [take(*each) for each in batch]
    Desk.store(desks.values())
    return outcomes


def tried(room: Room, person: Person, changes: Sequence[Change]) -> Arrangement:
    """What the person's edit would make of the room's arrangement. Nothing is stored."""
    with refusing():
        after = room.draft.edited(changes)
    sources.check(room, person, after.document)
    return after.arrangement


def append(
    room: Room, person: Person, changes: Sequence[Change], op_id: str, **fields: Any
) -> None:
    """Apply an edit to a room that the caller has locked. `fields` are the op's."""
    (desk,) = Desk.open([room])
    desk.append(person, changes, op_id, **fields)
    Desk.store([desk])


def _carry_out(desk: Desk, person: Person, request: Edit) -> str | None:
    if isinstance(request, EditRequest) and request.carry:
        _change_key(desk, person, request)
    elif isinstance(request, EditRequest):
        desk.append(person, request.changes, request.id, machine=request.machine)
    else:
        Desk.store([desk])  # these read the log
        if not isinstance(request, RestoreRequest):
            return reverse(desk, person, Op.Next(request.type), request.id)
        _restore(desk, person, request)
    return None


def _restore(desk: Desk, person: Person, request: RestoreRequest) -> None:
    room = desk.room
    back = edits.difference(room.document, history.document_at(room, request.seq))
    version = room.versions.filter(seq=request.seq).only("name").first()
    words = f"went back to {f'“{version}”' if version else f'step {request.seq}'}"
    desk.append(person, back, request.id, words=words, credit="")


def _change_key(desk: Desk, person: Person, request: EditRequest) -> None:
    """Set a key, and take what is written along. It is told as the change of key alone."""
    if any(change.at[::2] not in KEY_SETTINGS or len(change.at) > 3 for change in request.changes):
        raise RefusedError("Only a change of key can carry written music along.")
    before = desk.room.draft
    with refusing():
        after = before.edited(request.changes)
    told = tell(edits.difference(before.document, after.document), before.document, after.document)
    changes = [*request.changes, *following(before.arrangement, after.arrangement, sources.LIBRARY)]
    desk.append(person, changes, request.id, carried=True, **told._asdict())

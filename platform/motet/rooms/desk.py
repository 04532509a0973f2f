"""Writing to a locked room's log: the only way that anything enters it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from composer import Change, edits
from composer.anchoring import anchoring
from motet.accounts.models import Person
from motet.errors import RefusedError, refusing
from motet.rooms import claims, drafts, history, sources
from motet.rooms.drafts import SNAPSHOT_EVERY
from motet.rooms.messages import EditMessage, announce
from motet.rooms.models import Claim, Op, Room
from motet.rooms.tasks import request_rendering
from motet.rooms.wording import tell

LARGEST_LOG = 50_000_000  # characters of changes


@dataclass
class Desk:
    """Takes edits one by one, and stores them together. One that is refused leaves no trace."""

    room: Room
    claims: list[Claim]
    _unstored: list[tuple[Op, str]] = field(default_factory=list)  # each with its announcement

    @classmethod
    def open(cls, rooms: Sequence[Room]) -> list["Desk"]:
        held = Claim.objects.filter(room__in=rooms)
        return [cls(room, [each for each in held if each.room_id == room.pk]) for room in rooms]

    def append(
        self,
        person: Person,
        changes: Sequence[Change],
        op_id: str,
        carried: bool = False,
        **fields: Any,
    ) -> None:
        """`fields` are the op's."""
        room, before = self.room, self.room.document
        with refusing():
            after = room.draft.edited(changes)
            new_songs = sources.check(room, person, after.document)
            done = edits.difference(before, after.document)
            told = tell(done, before, after.document)
            if anchors := list(anchoring(after.arrangement, sources.LIBRARY)):
                after = after.edited(anchors)
                done = edits.difference(before, after.document)
        if not carried:  # a claimed part must stay in tune with the rest
            claims.respect(self.claims, room, person, after.document)
        op = Op(
            room=room,
            seq=room.seq + 1,
            op_id=op_id,
            author=person,
            changes=[each.model_dump() for each in done],
            inverse=[{"at": each.at, "to": edits.value_at(before, each.at)} for each in done],
            carried=carried,
            **told._asdict() | {"next": Op.Next.UNDO if done else Op.Next.NEITHER} | fields,
        )
        message = EditMessage(entry=history.entry(op), changes=done).model_dump_json()
        if room.size + len(message) > LARGEST_LOG:
            raise RefusedError("This room's history is full. Download the song, and start another.")
        room.hold(new_songs)
        room.seq, room.size, room.updated = op.seq, room.size + len(message), op.created
        room.draft = after
        self.claims = claims.remaining(self.claims, room)
        self._unstored.append((op, message))

    @staticmethod
    def store(desks: Iterable["Desk"]) -> None:
        """Write what has been appended, and tell the rooms after the commit."""
        changed = [desk for desk in desks if desk._unstored]
        Op.objects.bulk_create(op for desk in changed for op, _ in desk._unstored)
        for desk in changed:
            room = desk.room
            room.save(update_fields=["seq", "size", "updated"])
            if room.seq % SNAPSHOT_EVERY < len(desk._unstored):
                room.snapshots.all().delete()
                room.snapshots.create(seq=room.seq, document=room.document)
            drafts.remember(room, room.draft)
            first, *more = messages = [message for _, message in desk._unstored]
            announce(room.pk, f"[{','.join(messages)}]" if more else first)
            desk._unstored.clear()
        if changed:
            request_rendering()

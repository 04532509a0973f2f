"""The outcome of a room's log, worked out from the nearest moment that is already known."""

from datetime import datetime
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.db import transaction

from composer import Arrangement, Change
from composer.edits import Draft

if TYPE_CHECKING:
    from motet.rooms.models import Room

SNAPSHOT_EVERY = 100  # entries


class Moment(NamedTuple):
    seq: int
    time: datetime  # of that entry, which tells it from another after a backup is restored
    draft: Draft


_known = LRUCache[UUID, Moment](maxsize=64)
_turn = Lock()


def outcome(room: "Room") -> Draft:
    with _turn:
        known = _known.get(room.pk)
    if known and (known.seq, known.time) == (room.seq, room.updated):
        return known.draft
    draft = (known and _caught_up(room, known)) or _from_snapshot(room)
    remember(room, draft)
    return draft


def remember(room: "Room", draft: Draft) -> None:
    """Keep the room's present outcome in this process, unless the transaction fails."""
    room_id, moment = room.pk, Moment(room.seq, room.updated, draft)

    def keep() -> None:
        with _turn:
            if room_id not in _known or _known[room_id].time <= moment.time:
                _known[room_id] = moment

    transaction.on_commit(keep)


def _caught_up(room: "Room", known: Moment) -> Draft | None:
    if abs(room.seq - known.seq) > SNAPSHOT_EVERY:
        return None
    if not room.log.filter(seq=known.seq, created=known.time).exists():
        return None
    return _moved(room, known.draft, known.seq)


def _from_snapshot(room: "Room") -> Draft:
    seq, document = room.snapshots.values_list("seq", "document").first() or (0, {})
    return _moved(room, Draft.of(Arrangement.model_validate(document)), seq)


def _moved(room: "Room", draft: Draft, seq: int) -> Draft:
    """It may be from after the room was fetched, if others are editing."""
    between = room.log.filter(seq__gt=min(seq, room.seq), seq__lte=max(seq, room.seq))
    ops, way = (between, "changes") if seq < room.seq else (between.reverse(), "inverse")
    return draft.edited(Change(**each) for op in ops.values_list(way, flat=True) for each in op)

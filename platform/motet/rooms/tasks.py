"""The live worker's job: recomposing and scoring the rooms whose logs have moved on."""

import logging
import time
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple
from uuid import UUID

import numpy as np
from cachetools import LRUCache
from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, F

from motet.errors import explained
from motet.rooms.messages import MixMessage, announce
from motet.rooms.mixes import mixes
from motet.rooms.models import UNHEARD, Rendering, Room
from motet.runtime import aside
from motet.runtime.workers import app, every, wake
from music import storage

logger = logging.getLogger(__name__)

FAULT = "These fragments would not fit together. That is Motet's fault, and your choices are saved."

LARGEST_BATCH = 3  # rooms scored in one call; the first waits for the last to be recomposed
# Every member is sent each rendering, so a crowd's edits are left to gather between two of them.
CROWDS, RESTS = (0, 25, 500), (0, 0.25, 1)  # members, and seconds
SHIFT = 1  # seconds after which other live tasks get a turn
LEASE = 10  # seconds for which a worker that is killed keeps others from its rooms
WOKEN = "rooms:woken"

_rested = LRUCache[UUID, float](maxsize=1000)  # when each room may next be rendered


class Outcome(NamedTuple):
    text: str  # a `MixMessage`
    song: bytes = b""
    flow: float | None = None
    moved: float | None = None


def request_rendering() -> None:
    def wake_once() -> None:
        if cache.add(WOKEN, True, timeout=1):
            wake(render_rooms)

    transaction.on_commit(wake_once, robust=True)


@every(seconds=1)
@app.task(queue="live")
def render_rooms() -> None:
    """Take the rooms that have waited longest. A burst of edits is rendered once."""
    cache.delete(WOKEN)
    behind = Room.objects.filter(UNHEARD).order_by("updated").values_list("pk", flat=True)
    until = time.monotonic() + SHIFT
    while waiting := sorted(behind.all(), key=lambda room: _rested.get(room, 0)):
        if (now := time.monotonic()) > until:
            request_rendering()
            return
        due = (room for room in waiting if _rested.get(room, 0) <= now)
        free = (room for room in due if cache.add(_lease(room), True, LEASE))
        if batch := list(islice(free, LARGEST_BATCH)):
            try:
                _render(batch)
            finally:
                cache.delete_many([_lease(room) for room in batch])
        else:
            time.sleep(0.01)


def _lease(room_id: UUID) -> str:
    return f"rendering:{room_id}"


def _render(ids: list[UUID]) -> None:
    behind = Room.objects.filter(UNHEARD, pk__in=ids).order_by("pk")
    rooms = list(behind.annotate(crowd=Count("members"), flow=F("rendering__flow")))
    for room in rooms:
        _rested[room.pk] = time.monotonic() + float(np.interp(room.crowd, CROWDS, RESTS))
    outcomes = _outcomes(rooms)
    with transaction.atomic():
        for room, (text, song, flow, moved) in zip(rooms, outcomes, strict=True):
            if Room.objects.filter(pk=room.pk, heard__lt=room.seq).update(heard=room.seq):
                Rendering.objects.filter(room=room).update(flow=flow, song=song, message=text)
                room.log.filter(seq=room.seq).update(moved=moved)
                announce(room.pk, text)


def _outcomes(rooms: Sequence[Room]) -> list[Outcome]:
    try:
        return aside.run(_mixed, rooms)
    except Exception as error:
        refusal = explained(error)
        if refusal and refusal.status >= 500:  # an outage, so the rooms go on waiting
            raise
        if len(rooms) > 1:  # find out whose trouble it is
            return [each for room in rooms for each in _outcomes([room])]
        if not refusal:
            logger.exception("Room %s could not be rendered at %s", rooms[0].pk, rooms[0].seq)
        message = MixMessage(seq=rooms[0].seq, mix=None, problem=str(refusal or FAULT))
        return [Outcome(message.model_dump_json())]


def _mixed(rooms: Sequence[Room]) -> list[Outcome]:
    outcomes = []
    for room, (song, mix) in zip(rooms, mixes([room.arrangement for room in rooms]), strict=True):
        flow = None if mix.flow.reason else mix.flow.total
        before: float | None = vars(room)["flow"]  # as `_render` annotates it
        moved = None if flow is None or before is None else flow - before
        text = MixMessage(seq=room.seq, mix=mix, moved=moved).model_dump_json()
        outcomes.append(Outcome(text, storage.pack(song), flow, moved))
    return outcomes

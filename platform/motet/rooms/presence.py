"""What is true of a room only for the moment: who is there, and what the host has cued."""

import time
from collections.abc import Iterable
from uuid import UUID

from django.core.cache import cache

from motet.rooms.messages import Cue
from motet.rooms.models import Room

AWAY_AFTER = 75  # seconds with no word from their socket, as when its server was killed
CUE_LASTS = 3600


def note(room_id: UUID, person_id: int, here: bool) -> None:
    cache.set(f"here:{room_id}:{person_id}", True, AWAY_AFTER if here else 0)


def here(room_ids: Iterable[UUID]) -> dict[UUID, set[int]]:
    """The people who have each room open."""
    found: dict[UUID, set[int]] = {room_id: set() for room_id in room_ids}
    members = Room.objects.filter(pk__in=found).values_list("pk", "members")
    keys = {f"here:{room_id}:{person_id}": (room_id, person_id) for room_id, person_id in members}
    for room_id, person_id in map(keys.__getitem__, cache.get_many(keys)):
        found[room_id].add(person_id)
    return found


def give_cue(room_id: UUID, cue: Cue) -> None:
    cache.set(f"cue:{room_id}", (cue, time.time()), CUE_LASTS)


def latest_cue(room_id: UUID) -> Cue | None:
    """For someone who comes late or missed it, with the delay counted from now."""
    cue: Cue | None
    cue, given = cache.get(f"cue:{room_id}", (None, 0))
    return cue.model_copy(update={"delay": cue.delay - (time.time() - given)}) if cue else None

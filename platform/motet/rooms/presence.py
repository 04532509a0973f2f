"""Who has a room open, for pages outside it. It lasts only while their socket keeps asking."""

from collections.abc import Iterable
from uuid import UUID

from django.core.cache import cache

LINGER = 12  # seconds; an open room syncs several times in that

Visit = tuple[UUID, int]  # a room and a person


def note(room_id: UUID, person_id: int) -> None:
    cache.set(_key(room_id, person_id), True, LINGER)


def present(visits: Iterable[Visit]) -> set[Visit]:
    keys = {_key(*visit): visit for visit in visits}
    return {keys[key] for key in cache.get_many(keys)}


def _key(room_id: UUID, person_id: int) -> str:
    return f"here:{room_id}:{person_id}"

"""The shared cache, which holds only what may be lost: rate limits' counts, and who is where."""

import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

RETRY_AFTER = 1  # seconds, so that a Redis which hangs does not hold up every request


def _or_locally(name: str) -> Callable[..., Any]:
    def call(self: "RedisOrMemory", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() > RedisOrMemory.away_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError:
                RedisOrMemory.away_until = time.monotonic() + RETRY_AFTER
        return getattr(self.memory, name)(*args, **kwargs)

    return call


class RedisOrMemory(RedisCache):
    """While Redis is away each process counts for itself, so limits neither fail nor lapse."""

    away_until = 0.0
    memory = LocMemCache("while Redis is away", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    add = _or_locally("add")
    delete = _or_locally("delete")
    delete_many = _or_locally("delete_many")
    get = _or_locally("get")
    get_many = _or_locally("get_many")
    has_key = _or_locally("has_key")
    set = _or_locally("set")
    set_many = _or_locally("set_many")
    touch = _or_locally("touch")
    _incr = _or_locally("incr")

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        try:
            return int(self._incr(key, delta, version))
        except ValueError:  # it was begun on the other side of an outage
            self.add(key, delta, version=version)
            return delta

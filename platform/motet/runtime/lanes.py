"""Lanes for music that is worked out while a request waits.

Every busy thread in a web process slows its sockets. A lane runs one piece of work at a time, so
however many people ask, edits share the interpreter with two such threads at most.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import RLock

from django.db import connection

from motet.errors import RefusedError
from motet.runtime.transactions import apart

PATIENCE = 30  # seconds in line


class Lane:
    def __init__(self) -> None:
        self._lock = RLock()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with ExitStack() as turn:
            with apart():
                self._wait()
                turn.callback(self._lock.release)
            yield

    def _wait(self) -> None:
        if self._lock.acquire(blocking=False):
            return
        if getattr(connection, "pool", None) and not connection.in_atomic_block:
            connection.close()  # or a class in line would hold them all, and edits get none
        if not self._lock.acquire(timeout=PATIENCE):
            raise RefusedError("Many people are asking at once. Try again in a moment.", 429)


brief = Lane()  # suggestions, offers, the composer's tunes and a student's passages
lengthy = Lane()  # accompaniments, which may be of a whole song

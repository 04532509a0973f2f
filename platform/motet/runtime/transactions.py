"""One transaction for a whole request, which keeps nobody waiting until its real work begins."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from django.db import connection, transaction

from motet.runtime.sqlite.base import is_write


class Whole(ExitStack):
    wrote = False

    def begin(self) -> None:
        self.enter_context(getattr(connection, "locking_late", nullcontext)())
        self.enter_context(transaction.atomic())
        self.enter_context(connection.execute_wrapper(self._watch))

    def abandon(self) -> None:
        if connection.in_atomic_block:  # not if the database went away during `apart`
            transaction.set_rollback(True)

    def _watch(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.wrote = self.wrote or is_write(sql)
        return execute(sql, *rest)


class _Thread(threading.local):
    whole: Whole | None = None


_this = _Thread()


@contextmanager
def whole_request() -> Iterator[Whole]:
    try:
        with Whole() as whole:
            whole.begin()
            _this.whole = whole
            yield whole
    finally:
        _this.whole = None


@contextmanager
def apart() -> Iterator[None]:
    """Step out of the request's transaction, if it is still empty.

    This is for a wait, or for a write that does no harm if it is done twice or done alone.
    """
    whole = _this.whole
    if whole is None or whole.wrote or len(connection.atomic_blocks) != 1:
        yield
        return
    whole.close()
    _this.whole = None
    try:
        yield
    finally:
        whole.begin()
        _this.whole = whole

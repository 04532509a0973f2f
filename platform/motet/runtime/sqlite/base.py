"""SQLite, with this process's transactions waiting in line.

Left to itself, a writer that finds the database busy sleeps for longer and longer, so newcomers
overtake it. When a whole class saves at once, an unlucky pupil can wait many seconds.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

_turn = Lock()


def is_write(sql: str) -> bool:
    return not sql.lstrip("( \n").upper().startswith("SELECT")


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False
    _late = False

    @contextmanager
    def locking_late(self) -> Iterator[None]:
        """The next transaction keeps others out only from its first write or inner `atomic`."""

        def begin_at_need(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            if self._late and self.in_atomic_block and is_write(sql):
                self._late = False
                self._start_transaction_under_autocommit()
            return execute(sql, *rest)

        self._late = True
        try:
            with self.execute_wrapper(begin_at_need):
                yield
        finally:
            self._late = False

    def _start_transaction_under_autocommit(self) -> None:
        if self._late:
            return
        # The line is only for fairness. It is still SQLite that keeps writers apart.
        self._has_turn = _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            self.needs_rollback = self.in_atomic_block  # or later writes would each commit alone
            raise

    def set_autocommit(self, autocommit: bool, *args: bool, **options: bool) -> None:
        """Django turns it on again when a transaction has ended, either way."""
        if autocommit:
            self._end_turn()
        super().set_autocommit(autocommit, *args, **options)

    def close(self) -> None:
        self._end_turn()
        super().close()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()

"""SQLite, with this process's transactions waiting in line.

Left to itself, a writer that finds the database busy sleeps for longer and longer, so newcomers
overtake it. When a whole class saves at once, an unlucky pupil can wait many seconds.
"""

from threading import Lock

from django.db.backends.sqlite3 import base

_turn = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        # The line is only for fairness. It is still SQLite that keeps writers apart.
        self._has_turn = _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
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

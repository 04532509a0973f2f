"""Keeping upgrades apart from each other, and restores apart from a running site."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import OperationalError, connection
from filelock import FileLock

from motet.backups.archive import BackupError
from motet.backups.tables import on_postgresql

SCHEMA_LOCK = int.from_bytes(b"motet")  # PostgreSQL names its locks by number
IN_USE = "The site is running. Stop every `motet serve` and `motet worker`, then restore."
OTHER_PROCESSES = """
    SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
    AND application_name LIKE 'motet %' AND application_name <> current_setting('application_name')
"""

_held: list[sqlite3.Connection] = []


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Wait for any other process that is changing the tables. One that dies lets go."""
    if not on_postgresql():
        with FileLock(settings.DATA_DIR / "upgrade.lock"):
            yield
        return
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
    try:
        yield
    finally:
        connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [SCHEMA_LOCK])


def stay_connected() -> None:
    """Show, until this process ends, that the site is running. PostgreSQL's pool does so anyway.

    It also keeps SQLite's index of its log on the disk. Reading needs that, and a full disk would
    have no room to make it again.
    """
    if not on_postgresql():
        _held.append(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False))
        _held[-1].execute("SELECT count(*) FROM sqlite_master").fetchall()


def require_stopped() -> None:
    with connection.cursor() as cursor:
        if on_postgresql():
            cursor.execute(OTHER_PROCESSES)
            if cursor.fetchone():
                raise BackupError(IN_USE)
            return
        try:
            for statement in ("PRAGMA busy_timeout = 500", "PRAGMA locking_mode = EXCLUSIVE"):
                cursor.execute(statement)
            cursor.execute("BEGIN EXCLUSIVE")  # in this mode, held until the connection closes
            cursor.execute("COMMIT")
        except OperationalError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise BackupError(IN_USE) from None
            raise

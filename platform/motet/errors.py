"""What people are told when something cannot be done."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from music.versions import NewerFormatError

FAULT = "Something went wrong inside Motet. The server's log says what."
NO_DATABASE = "Motet cannot reach its database just now. Saved work is safe."
NO_REDIS = "Motet cannot reach its workers just now. Saved work is safe."
NO_SPACE = "The server's disk is full, so that was not saved. Tell whoever looks after Motet."
NO_WRITING = "The server cannot write to its disk, which may be full, so that was not saved."

SQLITE_AWAY = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
)
POSTGRESQL_FULL, POSTGRESQL_LIMITS = "53100", "54"  # an SQLSTATE, and a class of them


class RefusedError(Exception):
    """A request that cannot be met. The message tells the person why, and what to do."""

    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def refusing() -> Iterator[None]:
    """Pass on a library's objection to its input, as a sentence."""
    try:
        yield
    except ValueError as error:
        raise explained(error) or RefusedError(_sentence(error)) from None


def explained(error: BaseException | None) -> RefusedError | None:
    """The error as a refusal, unless it is a fault in Motet itself."""
    if isinstance(error, NewerFormatError):
        return RefusedError(_sentence(error), 409)
    return error if isinstance(error, RefusedError) else outage(error)


def outage(error: BaseException | None) -> RefusedError | None:
    """A 503 or a 507, if the same work may succeed once a service or some space is back."""
    # The sandbox's child imports this module, and needs none of these.
    import psycopg
    import redis
    from django import db
    from kombu.exceptions import OperationalError as BrokerError

    if isinstance(error, db.Error):
        # The driver's own error has the code. One from tidying up may hide an earlier one.
        driver = error.__cause__
        return outage(driver) or outage((driver or error).__context__)
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0)
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE):
            return RefusedError(NO_SPACE, 507)
        if code == sqlite3.SQLITE_IOERR_WRITE:  # as when a quota is reached
            return RefusedError(NO_WRITING, 507)
        return RefusedError(NO_DATABASE, 503) if code & 0xFF in SQLITE_AWAY else None
    if isinstance(error, psycopg.OperationalError):
        if error.sqlstate == POSTGRESQL_FULL:
            return RefusedError(NO_SPACE, 507)
        too_large = (error.sqlstate or "").startswith(POSTGRESQL_LIMITS)
        return None if too_large else RefusedError(NO_DATABASE, 503)
    if isinstance(error, redis.ConnectionError | redis.TimeoutError | BrokerError):
        return RefusedError(NO_REDIS, 503)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return RefusedError(NO_SPACE, 507)
    return None


def _sentence(error: Exception) -> str:
    words = str(error).rstrip(".")
    return f"{words[:1].upper()}{words[1:]}."

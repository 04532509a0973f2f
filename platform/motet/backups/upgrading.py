"""Bringing the database up to date as the site starts."""

import time
from collections.abc import Callable
from importlib.metadata import version
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

from motet.backups import locks, records, saving, schema, tables
from motet.backups.models import Backup
from motet.errors import outage

Result = TypeVar("Result")

PATIENCE = 30  # seconds for PostgreSQL, which may be starting alongside


def upgrade() -> None:
    """Back up, then migrate. Of processes that start together, one does it and the rest wait."""

    @locks.one_at_a_time()
    def at_need() -> None:
        if _is_behind():
            _migrate()
        locks.stay_connected()

    _patiently(at_need)


def wait_for_upgrade() -> None:
    """For a worker, which leaves migrating to `motet serve`."""
    is_behind = locks.one_at_a_time()(_is_behind)
    if _patiently(is_behind):
        print("Waiting for `motet serve` to bring the database up to date", flush=True)
        while _patiently(is_behind):
            time.sleep(1)
    connection.close()


def _is_behind() -> bool:
    if later := schema.unknown(schema.applied()):
        raise ImproperlyConfigured(
            f"A newer Motet than this one ({version('motet')}) has upgraded the database "
            f"(migration {'.'.join(later[-1])}). Upgrade Motet, or go back with "
            "`motet restore --replace` and the backup from before that upgrade."
        )
    return schema.is_behind()


def _migrate() -> None:
    try:
        backup = saving.save_before("upgrade") if schema.applied() else None
    except OSError as error:
        raise ImproperlyConfigured(
            f"The database needs upgrading, but no backup could be saved in {saving.folder()}: "
            f"{error.strerror}. Nothing was changed."
        ) from None
    if backup:
        print(f"Upgrading the database. It is backed up in {backup}", flush=True)
    with schema.changing():
        schema.migrate()
    if backup:
        records.note(backup.stat().st_size, Backup.Reason.UPGRADE)
        saving.forget_old("upgrade")


def _patiently(action: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return action()
        except OperationalError as error:
            away = tables.on_postgresql() and (refusal := outage(error)) and refusal.status == 503
            # One that is up, and refuses the password or the name, will not change its mind.
            if not away or time.monotonic() > deadline or connection.refuses():  # type: ignore[attr-defined]
                raise
        connection.close()
        time.sleep(0.5)

"""Putting a backup in the place of a site's database, of either kind."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from django.db import DatabaseError, connection
from django.utils import timezone

from motet.accounts.models import Person
from motet.backups import archive, locks, saving, schema, tables
from motet.backups.archive import BackupError, Manifest
from motet.backups.rekeying import rekey

UNREADABLE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    replaced: Path | None  # where what was there before now is


def restore(path: Path, replace: bool = False) -> Restored:
    """Build the backup's tables, fill them and migrate them, in one transaction."""
    manifest = archive.inspect(path)
    if schema.unknown(manifest.migrations):
        raise archive.newer(path, manifest)
    with locks.one_at_a_time():
        replaced = _make_way(replace)
        with schema.changing(), ZipFile(path) as zipped:
            tables.drop_all()
            schema.build(manifest.migrations)
            for name, table in manifest.tables.items():
                try:
                    tables.fill(name, table.columns, archive.read_rows(zipped, name))
                except DatabaseError as error:
                    raise BackupError(f"The database would not take {name}: {error}.") from None
                if table.last_id:
                    tables.set_last_id(name, table.last_id)
            schema.migrate()
            rekey(manifest.secret_key)
    return Restored(manifest, replaced)


def _make_way(replace: bool) -> Path | None:
    """Keep what is here, if there is anything and it may be replaced."""
    try:
        locks.require_stopped()
        if not tables.has_rows(Person._meta.db_table):  # all work belongs to someone
            return None
        if not replace:
            raise BackupError(
                "This site already has people and their work. "
                "Add --replace to back it up, and then restore over it."
            )
        return saving.save_before("restore")
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF not in UNREADABLE:
            raise
        if not replace:
            raise BackupError(
                "This site's database is damaged. Add --replace to set it aside, and then restore."
            ) from None
        return _set_aside()


def _set_aside() -> Path:
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    folder = saving.folder() / f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}"
    folder.mkdir()
    for file in database.parent.glob(f"{database.name}*"):  # with its log
        file.rename(folder / file.name)
    return folder

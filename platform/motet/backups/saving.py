"""Making backups."""

import os
import tempfile
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.utils import timezone

from motet.backups import archive, schema, tables
from motet.backups.archive import BackupError, Manifest, Table

KEPT = 5  # automatic backups of each kind


def write(file: IO[bytes]) -> None:
    """The whole site as of one moment, while it goes on serving."""
    with tables.snapshot(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        made, migrations = timezone.now(), schema.applied()
        if not migrations:
            raise BackupError("There is no site here. Check MOTET_DATA_DIR or DATABASE_URL.")
        contents = {
            name: Table(
                columns=tables.columns(name),
                rows=archive.write_rows(zipped, name, tables.rows(name)),
                last_id=tables.last_id(name),
            )
            for name in tables.names()
        }
        key = settings.SECRET_KEY
        manifest = Manifest(made=made, secret_key=key, migrations=migrations, tables=contents)
        zipped.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))


def save(path: Path) -> None:
    """Write a file that only its owner can read. It appears whole, or not at all."""
    path = path.resolve()
    taken = path.exists() and (not path.is_file() or path.stat().st_size)
    if taken and not (path.is_file() and archive.looks_like_one(path)):
        raise BackupError(f"{path} exists, and is not a Motet backup. Choose another name.")
    descriptor, draft = tempfile.mkstemp(".part", f".{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            write(file)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    _flush_folder(path.parent)


def save_before(change: str) -> Path:
    """An automatic backup, in the data folder."""
    path = folder() / f"before-{change}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.zip"
    save(path)
    return path


def forget_old(change: str) -> None:
    for old in sorted(folder().glob(f"before-{change}-*.zip"))[:-KEPT]:
        old.unlink()


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def _flush_folder(path: Path) -> None:
    """Or a power cut could take the new name away again."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)

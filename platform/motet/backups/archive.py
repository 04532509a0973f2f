"""A backup's file: a zip of `manifest.json` and, for each table, a row of JSON to a line.

Values are written in forms that SQLite and PostgreSQL both accept as they stand, so reading and
writing need no models, and work on the database of any release.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time
from decimal import Decimal
from importlib.metadata import version
from pathlib import Path
from typing import Any
from uuid import UUID
from zipfile import BadZipFile, ZipFile

from packaging.version import Version
from pydantic import BaseModel

FORMAT = 1
MANIFEST = "manifest.json"
# What `zipfile` and the parsers raise, depending on which byte is wrong.
DAMAGE = BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError

Row = Sequence[Any]


class BackupError(Exception):
    """Why a backup cannot be made or restored, as a sentence."""


class Table(BaseModel):
    columns: list[str]
    rows: int
    last_id: int | None  # the highest ever given out, since a deleted row's must not come back


class Stamp(BaseModel):
    """The part of the manifest that every format will have."""

    format: int = FORMAT
    release: str = version("motet")


class Manifest(Stamp):
    made: datetime
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]


def write_rows(archive: ZipFile, table: str, rows: Iterable[Row]) -> int:
    """Returns how many there were."""
    encode, count = json.JSONEncoder(default=_portable, separators=(",", ":")).encode, 0
    with archive.open(_member(table), "w", force_zip64=True) as file:
        for row in rows:
            file.write(f"{encode(row)}\n".encode())
            count += 1
    return count


def read_rows(archive: ZipFile, table: str) -> Iterator[Row]:
    decode = json.JSONDecoder(object_hook=lambda tagged: base64.b64decode(tagged["base64"])).decode
    with archive.open(_member(table)) as file:
        for line in file:
            yield decode(line.decode())


def inspect(path: Path) -> Manifest:
    """The manifest of a backup that has been read through, and that this release can restore."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            text = archive.read(MANIFEST)
            stamp = Stamp.model_validate_json(text)
            if stamp.format > FORMAT or Version(stamp.release) > Version(version("motet")):
                raise newer(path, stamp)
            manifest = Manifest.model_validate_json(text)
            for name, table in manifest.tables.items():
                whole = (len(row) == len(table.columns) for row in read_rows(archive, name))
                if sum(whole) != table.rows:  # reading to the end also checks the zip's checksum
                    raise ValueError(f"rows of {name} are missing")
        except DAMAGE as error:
            cause = str(error).splitlines()[0].strip("\"'.") if str(error) else "it ends too soon"
            raise BackupError(f"{path} is damaged, or is not a Motet backup ({cause}).") from None
    return manifest


def newer(path: Path, stamp: Stamp) -> BackupError:
    return BackupError(
        f"{path} was made by a newer Motet ({stamp.release}) than this one ({version('motet')}). "
        "Upgrade Motet, then restore it."
    )


def looks_like_one(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return "migrations" in json.loads(archive.read(MANIFEST))
    except DAMAGE:
        return False


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _portable(value: object) -> object:
    """Both databases give a JSON field as text, so an object can only stand for bytes."""
    if isinstance(value, bytes | memoryview):
        return {"base64": base64.b64encode(value).decode()}
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, datetime) and value.tzinfo:
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, date | time | Decimal):
        return str(value)
    raise TypeError(f"a backup has no form for {type(value).__name__}")

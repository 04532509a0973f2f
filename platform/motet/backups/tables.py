"""Reading and filling the site's tables as the database has them, whatever release made them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from motet.backups.archive import Row

HISTORY = MigrationRecorder.Migration._meta.db_table
BATCH = 1 << 20  # about this many bytes of rows are sent at once
ESCAPED_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")  # in JSON


def on_postgresql() -> bool:
    return connection.vendor == "postgresql"


def names() -> list[str]:
    """The tables of every app that has been migrated here. A database may hold others' too."""
    known = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    prefixes = tuple(f"{app}_" for app, _ in MigrationRecorder(connection).applied_migrations())
    present = connection.introspection.table_names()
    return [name for name in present if name in known or name.startswith(prefixes)]


@contextmanager
def snapshot() -> Iterator[None]:
    """Everything read in here is of one moment, and no writer waits for it."""
    # Not `atomic`, which on SQLite takes the writers' lock.
    _run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if on_postgresql() else "BEGIN")
    try:
        yield
    finally:
        connection.connection.rollback()


def columns(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {_quoted(table)} LIMIT 0")
        return [column[0] for column in cursor.description]


def rows(table: str) -> Iterator[Row]:
    """One at a time, as a single row may hold a whole upload."""
    query = f"SELECT * FROM {_quoted(table)}"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        yield from cursor.cursor.stream(query) if on_postgresql() else cursor.cursor.execute(query)


def has_rows(table: str) -> bool:
    return table in names() and bool(_run(f"SELECT 1 FROM {_quoted(table)} LIMIT 1"))


def fill(table: str, columns: list[str], rows: Iterable[Row]) -> None:
    """Replace a table's rows. The caller's transaction checks foreign keys when all are in."""
    insert = "INSERT INTO {} ({}) VALUES ({})".format(
        _quoted(table), ", ".join(map(_quoted, columns)), ", ".join(["%s"] * len(columns))
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {_quoted(table)}")  # a migration may have put some there
        for batch in _batches(_without_nul(table, columns, rows) if on_postgresql() else rows):
            cursor.executemany(insert, batch)


def drop_all() -> None:
    for table in [*names(), HISTORY]:
        _run(f"DROP TABLE IF EXISTS {_quoted(table)}{' CASCADE' if on_postgresql() else ''}")


def last_id(table: str) -> int | None:
    if not on_postgresql():
        found = _run("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    elif sequence := _sequence(table):
        found = _run("SELECT pg_sequence_last_value(%s)", sequence)
    else:
        return None
    return found[0][0] if found else None


def set_last_id(table: str, last: int) -> None:
    if on_postgresql():
        _run("SELECT setval(%s, %s)", _sequence(table), last)
    else:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last)


def _sequence(table: str) -> str | None:
    with connection.cursor() as cursor:
        found = connection.introspection.get_sequences(cursor, table)
    return _quoted(found[0]["name"]) if found else None


def _without_nul(table: str, columns: list[str], rows: Iterable[Row]) -> Iterator[Row]:
    """SQLite keeps the character U+0000, and PostgreSQL cannot. It becomes U+FFFD."""
    query = "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND atttypid = %s"
    json = {name for (name,) in _run(f"{query}::regtype", _quoted(table), "jsonb")}

    def cleaned(column: str, text: str) -> str:
        if column in json and "\\u0000" in text:
            return ESCAPED_NUL.sub("\\1\ufffd", text)
        return text.replace("\0", "\ufffd")

    for row in rows:
        pairs = zip(columns, row, strict=True)
        yield [cleaned(name, value) if isinstance(value, str) else value for name, value in pairs]


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) if isinstance(value, str | bytes) else 32 for value in row)
        if size > BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def _run(sql: str, *values: str | int | None) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)
        return list(cursor.fetchall()) if cursor.description else []

"""Which migrations a database has had, and changing that all at once or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from motet.backups.tables import on_postgresql

Migration = tuple[str, str]  # an app, and a name


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Iterable[Migration]) -> list[Migration]:
    """Those that only a later release has."""
    ours = MigrationLoader(None).disk_migrations
    squashed = (name for migration in ours.values() for name in migration.replaces)
    return sorted(set(migrations) - {*ours, *squashed})


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def changing() -> Iterator[None]:
    """One transaction for any number of migrations."""
    # SQLite rebuilds a table to alter it, and can only stop checking keys outside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def build(migrations: Iterable[Migration]) -> None:
    """Give an empty database the tables that these migrations make."""
    executor = MigrationExecutor(connection)
    latest, wanted = executor.loader.graph.leaf_nodes(), set(migrations)
    plan = executor.migration_plan(latest)
    executor.migrate(latest, [step for step in plan if (step[0].app_label, step[0].name) in wanted])
    if (
        on_postgresql()
    ):  # tables are filled in any order, but some migrations ask for checks at once
        connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")


def migrate() -> None:
    if on_postgresql():  # it will not alter a table while checks on its rows are outstanding
        connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
    call_command("migrate", verbosity=0, skip_checks=True)
    connection.check_constraints()

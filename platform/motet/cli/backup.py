import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save the whole site in FILE. It may go on serving meanwhile."""
    with _explaining(f"cannot back up to {file}."):
        from motet.backups import records, saving
        from motet.backups.models import Backup

        saving.save(file)
        size = file.stat().st_size
        records.note(size, Backup.Reason.COMMAND)
    click.echo(
        f"Backed up to {file} ({size / 1e6:.1f} MB). Keep it private: it has the secret key."
    )


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Restore over a site with data, backing it up first.")
def restore(file: Path, replace: bool) -> None:
    """Bring a stopped site back from the backup in FILE, into SQLite or PostgreSQL."""
    with _explaining("nothing was restored."):
        from motet.backups import restoring

        restored = restoring.restore(file, replace)
    if restored.replaced:
        click.echo(f"What was here before is in {restored.replaced}")
    click.echo(f"Restored the site as it was on {restored.manifest.made:%Y-%m-%d at %H:%M} UTC.")


@contextmanager
def _explaining(outcome: str) -> Iterator[None]:
    """Load Django, and give whatever goes wrong as one line."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "motet.settings")
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError, connections

    from motet.backups.archive import BackupError

    try:
        django.setup()
        yield
        connections.close_all()
    except (BackupError, DatabaseError, ImproperlyConfigured) as error:
        raise click.ClickException(f"{outcome} {error}") from None
    except OSError as error:
        raise click.ClickException(f"{outcome} {error.strerror or error}.") from None

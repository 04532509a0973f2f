import os
from collections.abc import Iterator
from contextlib import contextmanager

import click

from motet.runtime.loading import loading


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others connect.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Run the site."""
    with _django():
        from motet.runtime import server

        listener = server.get_ready(host, port)
    server.run(listener)


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands, as manage.py does: changepassword, check --deploy."""
    with _django():
        from django.core.management import execute_from_command_line

        execute_from_command_line(["motet manage", *arguments])


@contextmanager
def _django() -> Iterator[None]:
    """Load Django, and report what stops it from starting."""
    # The arrays here are small. More threads only fight the server for its cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "motet.settings")
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    try:
        with loading():
            django.setup()
        yield
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        raise click.ClickException(f"cannot start. {error}") from None

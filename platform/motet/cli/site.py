import os
from collections.abc import Iterator
from contextlib import contextmanager

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others connect.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Run the site."""
    with _django():
        from motet.runtime import server

        listener = server.get_ready(host, port)
    server.run(listener)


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
        django.setup()
        yield
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        raise click.ClickException(f"cannot start. {error}") from None

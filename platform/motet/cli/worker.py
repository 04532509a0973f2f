import os
import signal
import sys

import click

from motet.cli.site import _django


@click.command()
@click.option("--queue", type=click.Choice(["live", "heavy"]), required=True)
def worker(queue: str) -> None:
    """Work one queue of a site that has DATABASE_URL and REDIS_URL set."""
    if not (os.environ.get("REDIS_URL") and os.environ.get("DATABASE_URL")):
        raise click.UsageError(
            "Set DATABASE_URL and REDIS_URL. Without them, `motet serve` runs its own workers."
        )
    with _django():
        from django.conf import settings

        from motet.backups.upgrading import wait_for_upgrade
        from motet.runtime import workers
        from scoring import devices

        wait_for_upgrade()
    try:
        workers.load_models(settings.DEVICE)
    except ValueError as error:
        raise click.ClickException(f"cannot start. {error}") from None
    if queue == "heavy" and hasattr(os, "nice"):
        os.nice(10)  # on a shared machine, edits and scores go first
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that it hands its step back
    workers.work(queue, lambda: click.echo(f"Working the {queue} queue on {devices.description()}"))

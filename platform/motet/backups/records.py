"""Backups as the owner's page sees them."""

import tempfile
from contextlib import ExitStack, suppress

from django.conf import settings
from django.db import DatabaseError
from django.http import FileResponse
from django.utils import timezone

from motet.backups import saving
from motet.backups.models import Backup
from motet.runtime.static import blocks


def latest() -> Backup | None:
    return Backup.objects.last()


def note(size: int, reason: Backup.Reason) -> None:
    # The backup is good even if the database is full, or is another release's.
    with suppress(DatabaseError):
        Backup.objects.create(size=size, reason=reason)


def download() -> FileResponse:
    """A new backup. It holds everyone's work and the secret key, so it is for the owner alone."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))
        saving.write(file)
        on_failure.pop_all()
    note(file.tell(), Backup.Reason.DOWNLOAD)
    file.seek(0)
    name = f"motet-backup-{timezone.now():%Y-%m-%d-%H%M}.zip"
    response = FileResponse(file, as_attachment=True, filename=name)
    response.streaming_content = blocks(file)
    response.headers["Cache-Control"] = "no-store"
    response.headers["Content-Encoding"] = "identity"  # so that it is not compressed again
    return response

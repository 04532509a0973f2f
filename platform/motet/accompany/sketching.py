"""Each song is sketched as it arrives, so that no search has to unpack a whole library."""

import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from composer import Kind, sketches
from composer.sketches import Catalogue
from motet.accompany.models import StoredSketch
from motet.accounts.models import Person
from motet.errors import outage
from motet.jobs.actions import start_once
from motet.jobs.models import Job
from motet.jobs.steps import MORE, Store, step
from motet.library import revisions
from motet.library.models import Piece, Revision
from motet.runtime.transactions import apart
from motet.runtime.workers import app, every

logger = logging.getLogger(__name__)

MOST_SEARCHED = 400  # of a person's songs, which keeps a search under a second
STEP_SECONDS = 0.3


def songs_of(person: Person | None) -> list[str]:
    """The starters, and the latest of the songs that a person has or is shown."""
    starters = Piece.objects.starters().values_list("revision_id", flat=True)
    others = Piece.objects.visible_to(person).exclude(owner=None).order_by("-created")
    latest = list(others.values_list("revision_id", flat=True)[:MOST_SEARCHED])
    return list(map(str, [*starters, *reversed(latest)]))


def kinds_of(songs: Iterable[str]) -> dict[str, list[Kind]]:
    """The fragments that each song offers. A saved fragment offers only its own."""
    stored = Revision.objects.filter(pk__in=songs).values_list("pk", "facts__kinds")
    return {str(song): kinds for song, kinds in stored}


def catalogue_of(songs: Iterable[str]) -> Catalogue:
    """A song whose sketch has not been stored yet is sketched now."""
    wanted = list(dict.fromkeys(songs))
    current = StoredSketch.objects.filter(pk__in=wanted, version=sketches.VERSION)
    stored = {str(pk): bytes(data) for pk, data in current.values_list("pk", "data")}
    packed = {song: stored[song] if song in stored else _store(song) for song in wanted}
    found = {song: sketches.unpack(data) for song, data in packed.items() if data}
    return Catalogue(found, revisions.fragments_of)


@receiver(post_save, sender=Revision)
def request_sketch(**_: Any) -> None:
    transaction.on_commit(_start_sketching, robust=True)


@every(seconds=600)
@app.task(queue="heavy")
def catch_up() -> None:
    """For a request that was lost, and for sketches that an upgrade has outdated."""
    if _unsketched().exists():
        _start_sketching()


@step("sketches")
def sketch_some(job: Job) -> Store:
    deadline = time.monotonic() + STEP_SECONDS
    for song in map(str, _unsketched().values_list("pk", flat=True)[:100]):
        try:
            _store(song)
        except Exception as error:
            if outage(error):
                raise
            logger.exception("Song %s could not be sketched", song)
            _keep(song, b"")  # so that it is left out of searches, and holds up no others
        if time.monotonic() > deadline:
            break
    return lambda: MORE if _unsketched().exists() else ""


def _start_sketching() -> None:
    start_once("sketches", "Getting songs ready for suggestions")


def _unsketched() -> QuerySet[Revision]:
    current = StoredSketch.objects.filter(pk=OuterRef("pk"), version=sketches.VERSION)
    return Revision.objects.filter(~Exists(current))


def _store(song: str) -> bytes | None:
    # Not through `revisions.load`, whose cache is for the songs that rooms are playing.
    packed = Revision.objects.filter(pk=song).values_list("data", flat=True).first()
    if packed is None:
        return None
    data = sketches.pack(sketches.sketch(*revisions.unpack(bytes(packed))))
    _keep(song, data)
    return data


def _keep(song: str, data: bytes) -> None:
    with apart(), suppress(IntegrityError):  # it has been deleted meanwhile
        fields = {"version": sketches.VERSION, "data": data}
        StoredSketch.objects.update_or_create(revision_id=song, defaults=fields)

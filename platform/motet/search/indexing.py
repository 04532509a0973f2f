"""Keeping a fingerprint beside every revision. One comes with each reading, and a job makes any
that are missing or of an older format."""

import logging
import time
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from motet.errors import outage
from motet.jobs.actions import start_once
from motet.jobs.models import Job
from motet.jobs.steps import MORE, Store, step
from motet.library import revisions, starters, uploads
from motet.library.models import Piece, Revision
from motet.search.fingerprinting import fingerprint_packed
from motet.search.models import Lines
from music.similarity import VERSION, Fingerprint

logger = logging.getLogger(__name__)

STEP_SECONDS, STEP_SONGS = 1, 200


@receiver(revisions.stored)
def keep(revision: Revision, fingerprint: Fingerprint, **_: Any) -> None:
    Lines.objects.create(revision=revision, version=VERSION, **asdict(fingerprint))


@receiver(revisions.copied)
def copy(revision: Revision, original: Revision, **_: Any) -> None:
    if lines := Lines.objects.filter(revision=original).first():
        lines.revision = revision
        lines.save(force_insert=True)


@receiver(starters.prepared)
def catch_up(**_: Any) -> None:
    if _lacking().exists():
        start_once("fingerprints", "Getting songs ready to search")


@step("fingerprints")
def fingerprint_some(job: Job) -> Store:
    made: dict[UUID, Fingerprint] = {}
    until = time.monotonic() + STEP_SECONDS
    for song in _lacking().values_list("pk", flat=True)[:STEP_SONGS]:
        for data in Revision.objects.filter(pk=song).values_list("data", flat=True):
            made[song] = _fingerprint(song, bytes(data))
        if time.monotonic() > until:
            break

    def store() -> str:
        still_there = Revision.objects.filter(pk__in=made).select_for_update()
        for song in still_there.values_list("pk", flat=True):
            fields = {"version": VERSION, **asdict(made[song])}
            Lines.objects.update_or_create(revision_id=song, defaults=fields)
        return MORE if _lacking().exists() else ""

    return store


def _lacking() -> QuerySet[Revision]:
    held = Revision.objects.filter(pk__in=Piece.objects.values("revision"))
    return held.exclude(lines__version=VERSION)


def _fingerprint(song: UUID, data: bytes) -> Fingerprint:
    """One song that fails must not keep the rest from being searched."""
    try:
        return uploads.reader.run(fingerprint_packed, data)
    except Exception as error:
        if outage(error):
            raise
        logger.exception("Revision %s cannot be searched by its music", song)
        return Fingerprint()

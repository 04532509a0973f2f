"""Each song is sketched as it arrives, so that no search has to unpack a whole library."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db import IntegrityError
from django.db.models.signals import post_save
from django.dispatch import receiver

from composer import Kind, sketches
from composer.sketches import Catalogue
from motet.accompany.models import StoredSketch
from motet.accounts.models import Person
from motet.jobs.actions import start_job
from motet.jobs.models import Job
from motet.jobs.steps import Store, step
from motet.library import revisions
from motet.library.models import Piece, Revision


def songs_of(person: Person | None) -> list[str]:
    """The starters and a person's own songs."""
    return list(map(str, Piece.objects.visible_to(person).values_list("revision_id", flat=True)))


def kinds_of(songs: Iterable[str]) -> dict[str, list[Kind]]:
    """The fragments that each song offers. A saved fragment offers only its own."""
    stored = Revision.objects.filter(pk__in=songs).values_list("pk", "facts__kinds")
    return {str(song): kinds for song, kinds in stored}


def catalogue_of(songs: Iterable[str]) -> Catalogue:
    """A song whose sketch has not been stored yet is sketched now."""
    wanted = list(dict.fromkeys(songs))
    current = StoredSketch.objects.filter(pk__in=wanted, version=sketches.VERSION)
    stored = {str(pk): bytes(data) for pk, data in current.values_list("pk", "data")}
    packed = {song: stored.get(song) or _store(song) for song in wanted}
    found = {song: sketches.unpack(data) for song, data in packed.items() if data}
    return Catalogue(found, revisions.fragments_of)


@receiver(post_save, sender=Revision)
def request_sketch(instance: Revision, **_: Any) -> None:
    start_job("sketch", "Sketching a song", payload=str(instance.pk).encode())


@step("sketch")
def store_sketch(job: Job) -> Store:
    catalogue_of([bytes(job.payload).decode()])
    return str


def _store(song: str) -> bytes | None:
    # Not through `revisions.load`, whose cache is for the songs that rooms are playing.
    packed = Revision.objects.filter(pk=song).values_list("data", flat=True).first()
    if packed is None:
        return None
    data = sketches.pack(sketches.sketch(*revisions.unpack(bytes(packed))))
    with suppress(IntegrityError):  # it has been deleted meanwhile
        fields = {"version": sketches.VERSION, "data": data}
        StoredSketch.objects.update_or_create(revision_id=song, defaults=fields)
    return data

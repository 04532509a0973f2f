"""Storing and loading revisions. They are immutable, so anything made from one can be kept."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from django.db.models import PROTECT, ProtectedError, QuerySet
from django.dispatch import Signal

from composer import Source
from lattice.fragments import Fragments, decompose
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library.models import Piece, Revision
from motet.library.reading import Reading
from music import Analysis, Song, storage

AT_ONCE = 100  # deletions in a transaction, so that edits in rooms never wait long for one
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

stored = Signal()  # a `revision` has been made from a reading, which had this `fingerprint`
copied = Signal()  # a `revision` has been made with the notes of an `original`


def store(reading: Reading, title: str = "") -> Revision:
    revision = Revision.objects.create(
        title=title or reading.title, facts=reading.facts.model_dump(), data=reading.data
    )
    stored.send(Revision, revision=revision, fingerprint=reading.fingerprint)
    return revision


def retitled(old: Revision, title: str) -> Revision:
    revision = Revision.objects.create(title=title, facts=old.facts, data=old.data)
    copied.send(Revision, revision=revision, original=old)
    return revision


def visible(song: str, person: Person | None) -> Revision:
    """The revision with this id, if it is in the person's library."""
    return all_visible([song], person).defer("data").get()


def all_visible(songs: Sequence[str], person: Person | None) -> QuerySet[Revision]:
    held = Piece.objects.visible_to(person).filter(revision__in=list(filter(ID.fullmatch, songs)))
    if not set(songs) <= set(map(str, held.values_list("revision_id", flat=True))):
        raise RefusedError("That song is not in your library.")
    return Revision.objects.filter(pk__in=songs).order_by("title", "pk")


@lru_cache(maxsize=64)
def load(revision_id: str) -> tuple[Song, Analysis]:
    return unpack(packed(revision_id))


def packed(revision_id: str) -> bytes:
    data = Revision.objects.filter(pk=revision_id).values_list("data", flat=True).first()
    if data is None:  # a correction has replaced it since it was looked up
        raise RefusedError("This song has just been changed. Try again.", status=409)
    return bytes(data)


def unpack(data: bytes) -> tuple[Song, Analysis]:
    """A song that was packed with its analysis."""
    song, analysis = storage.unpack(data)
    assert analysis is not None
    return song, analysis


@lru_cache(maxsize=256)
def fragments_of(source: Source) -> Fragments:
    return decompose(*load(source.song), bars=source.bars)


def discard_unused() -> None:
    """Delete the revisions that have left the library and that nothing else holds on to."""
    relations = Revision._meta.related_objects
    unheld = {relation.name: None for relation in relations if relation.on_delete is PROTECT}
    unused = Revision.objects.filter(**unheld)
    found = list(unused.values_list("pk", flat=True))
    for start in range(0, len(found), AT_ONCE):
        with suppress(ProtectedError):  # one has just been taken up, so these wait for next time
            unused.filter(pk__in=found[start : start + AT_ONCE]).only("pk").delete()

"""A person's songs, when their data is exported, deleted or taken over from a guest."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

import music
from motet.accounts.data import Files, exporter, file_name, leaving
from motet.accounts.identity import adopted
from motet.accounts.models import Person
from motet.library import revisions
from motet.library.models import Collection, Original, Piece, Upload
from music import storage


def song_file(path: str, packed: bytes) -> tuple[str, bytes]:
    """A stored song as MIDI, or as it is stored if MIDI cannot hold it."""
    try:
        return f"{path}.mid", music.encode(storage.unpack(bytes(packed))[0], "midi")
    except music.WriteError:
        return f"{path}.motet", packed


@exporter
def songs(person: Person) -> Files:
    for piece in Piece.objects.filter(owner=person).select_related("revision").iterator(10):
        folder = "library/deleted" if piece.deleted else "library"
        yield song_file(f"{folder}/{file_name(piece.revision.title)}", piece.revision.data)
    for file in Original.objects.filter(owner=person).iterator(1):
        yield f"library/uploads/{file_name(file.name)}", file.data


@exporter
def shelves(person: Person) -> Files:
    """How they have arranged, corrected and shared their songs."""
    own = Piece.objects.filter(owner=person)
    fields = {"title": F("revision__title"), "file_name": F("file__name")}
    if pieces := list(own.values("id", "created", "deleted", "correction", **fields)):
        yield "library/songs.json", pieces
    shares = own.exclude(classes=None)
    if shared := list(shares.values("id", classroom=F("classes__title"), **fields)):
        yield "library/shared.json", shared
    visible = Piece.objects.visible_to(person)
    for collection in Collection.objects.filter(owner=person):
        songs = visible.filter(collections=collection).values("id", title=fields["title"])
        contents = {
            "title": collection.title,
            "songs": list(songs),
            "shared_with": [classroom.title for classroom in collection.classes.all()],
        }
        yield f"library/collections/{file_name(collection.title)}.json", contents


@receiver(adopted)
def hand_over_library(guest: Person, person: Person, **_: Any) -> None:
    for model in (Piece, Original, Collection, Upload):
        model.objects.filter(owner=guest).update(owner=person)


@receiver(leaving)
def discard_songs(**_: Any) -> None:
    """Those that others' rooms use stay in those rooms."""
    transaction.on_commit(revisions.discard_unused)

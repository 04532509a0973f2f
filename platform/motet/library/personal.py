"""A person's songs, when their data is exported or deleted."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

import music
from motet.accounts.data import Files, exporter, file_name, leaving
from motet.accounts.models import Person
from motet.library import revisions
from motet.library.models import Original, Piece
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
        yield song_file(f"library/{file_name(piece.revision.title)}", piece.revision.data)
    for file in Original.objects.filter(owner=person).iterator(10):
        yield f"library/uploads/{file_name(file.name)}", file.data


@receiver(leaving)
def discard_songs(**_: Any) -> None:
    """Those that others' rooms use stay in those rooms."""
    transaction.on_commit(revisions.discard_unused)

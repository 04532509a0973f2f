"""Changing what is in a person's library. A change makes a new revision, and rooms keep the old."""

from django.db import transaction
from django.shortcuts import get_object_or_404

from composer.corrections import SongCorrection
from motet.accounts.models import Person
from motet.errors import RefusedError, refusing
from motet.library import revisions, uploads
from motet.library.models import Piece, Revision
from motet.library.reading import Facts, Reading, read_corrected
from motet.rates import Rate

CHANGES = Rate("changes to your library", 120)
MOST_MADE = 500  # of one person's saved fragments, composed tunes and corrected starters
MOST_PIECES = 20_000  # of every sort, with those that can still be restored
FULL = f"Your library is full ({MOST_PIECES:,} songs). Delete some for good first."


def add(person: Person, revision: Revision, kind: str = "", origin: str = "") -> Piece:
    """A piece that comes from another, not from a file."""
    CHANGES.count(person.pk)
    if Piece.objects.filter(owner=person).count() >= MOST_PIECES:
        raise RefusedError(FULL)
    if Piece.objects.owned_by(person).exclude(origin="").count() >= MOST_MADE:
        raise RefusedError(
            f"You have saved {MOST_MADE} fragments, tunes and copies. Delete some first."
        )
    return Piece.objects.create(owner=person, revision=revision, kind=kind, origin=origin)


@transaction.atomic
def keep(person: Person, reading: Reading, origin: str, kind: str = "") -> Piece:
    return add(person, revisions.store(reading), kind, origin)


@transaction.atomic
def rename(piece: Piece, title: str) -> Piece:
    CHANGES.count(piece.owner_id)
    piece = _locked(piece)
    piece.revision = revisions.retitled(piece.revision, title)
    piece.save(update_fields=["revision"])
    revisions.discard_unused()
    return piece


def correct(piece: Piece, person: Person, correction: SongCorrection) -> Piece:
    """Put `correction` in place of any earlier one. A starter gives the person a copy."""
    if piece.kind:
        raise RefusedError(
            "A saved fragment cannot be corrected. Correct its song, and save again."
        )
    CHANGES.count(person.pk)
    found = piece.uncorrected or piece.revision
    timing = Facts.model_validate(found.facts).timing
    file = bytes(piece.file.data) if correction.timing and piece.file else b""
    with refusing():
        reading = uploads.read_safely(read_corrected, bytes(found.data), timing, correction, file)
    with transaction.atomic():
        if piece.owner_id is None:
            piece = add(person, found, origin="Your copy of a starter song")
        piece = _locked(piece)
        piece.revision = revisions.store(reading, piece.revision.title)
        piece.correction = correction.model_dump(mode="json", exclude_defaults=True)
        piece.uncorrected = found if piece.correction else None
        piece.save(update_fields=["revision", "correction", "uncorrected"])
        revisions.discard_unused()
    return piece


def _locked(piece: Piece) -> Piece:
    return get_object_or_404(Piece.objects.select_for_update(), pk=piece.pk)

"""Saved fragments. Each is a revision of its own, which holds nothing else of its song."""

from dataclasses import replace

from django.db import transaction

from composer.arrangement import Bars
from lattice.fragments import Kind
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library import cards, pieces
from motet.library.models import Piece, Revision
from motet.library.passages import not_too_long
from motet.library.reading import Facts, study
from motet.links import next_key
from motet.schema import Schema, Title

# The kinds whose notes are real, and so are fit to be ranked or learned from.
PLAYED: tuple[Kind, ...] = ("melody", "harmony", "bass", "texture")


class FragmentToSave(Schema):
    song: str  # a revision's id
    kind: Kind
    bars: Bars | None = None  # all of them
    name: Title


def save(person: Person, revision: Revision, kind: Kind, bars: Bars | None, name: str) -> Piece:
    """The caller has made sure that the person may hear `revision`."""
    source = Facts.model_validate(revision.facts)
    if kind not in source.kinds:
        raise RefusedError(f"{revision.title} has no {kind}.")
    first, last = not_too_long(bars or (min(1, source.bars), source.bars))
    alone = cards.isolated(str(revision.pk), kind, (first, last))
    reading = study(replace(alone.song, title=name, composer=source.composer), alone.analysis)
    facts, length = reading.facts, reading.facts.bars
    if kind not in facts.kinds:
        raise RefusedError(f"These bars have no {kind}.")
    facts.kinds, facts.opening = [kind], (min(1, length), length)
    if kind not in PLAYED:
        facts.lead, facts.pitched = None, []
    where = f"Bar {first}" if first == last else f"Bars {first}–{last}"
    return pieces.keep(person, reading, f"{where} of {revision.title}", kind)


def share(piece: Piece, shared: bool) -> None:
    if not piece.kind:
        raise RefusedError("Only a saved fragment has a link. To share a song, put it in a room.")
    piece.key = next_key(piece.key, shared)
    piece.save(update_fields=["key"])


@transaction.atomic
def copy(shared: Piece, person: Person) -> Piece:
    """The person's own copy, which outlives the link. Asking twice makes only one."""
    held = Piece.objects.owned_by(person).filter(revision=shared.revision).first()
    return held or pieces.add(person, shared.revision, kind=shared.kind, origin="From a link")

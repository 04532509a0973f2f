"""Searching by music. The fingerprints are read afresh for every search, along with who may see
them, so there is no index to go stale and the first search is as quick as any."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q
from django.shortcuts import get_object_or_404

from composer.arrangement import Bars
from composer.queries import read_query
from motet.accounts.models import Person
from motet.errors import RefusedError, refusing
from motet.library import revisions
from motet.library.models import Piece, PieceQuerySet
from motet.library.playable import Playable
from motet.search import indexing
from motet.search.filters import ID
from motet.search.models import Lines
from music.similarity import LINE_OF, VERSION, Aspect, Index, Match, fingerprint

LACKS: dict[Aspect, str] = {
    "melody": "melody",
    "rhythm": "tune to take a rhythm from",
    "harmony": "chords",
    "drums": "drums",
}


@dataclass(frozen=True)
class Sought:
    aspect: Aspect
    line: bytes
    key: str | None
    bars: Bars | None = None
    timed: bool = True
    piece: UUID | None = None  # that it comes from
    heard: Playable | None = None  # what was typed


@dataclass(frozen=True)
class Hit:
    id: str
    match: Match
    line: bytes


@dataclass(frozen=True)
class Hits:
    best: list[Hit]
    unready: int  # songs that could not be searched yet


def typed(aspect: Aspect, text: str) -> Sought:
    with refusing():
        query = read_query(aspect, text)
    heard = Playable.of_song(query.song, query.analysis)
    return Sought(aspect, query.line(aspect), heard.key, timed=query.timed, heard=heard)


def like(person: Person | None, piece_id: UUID, aspect: Aspect, bars: Bars | None) -> Sought:
    piece = get_object_or_404(Piece.objects.visible_to(person).listed(), pk=piece_id)
    if lines := Lines.objects.filter(revision=piece.revision, version=VERSION).first():
        line = bytes(getattr(lines, LINE_OF[aspect]))
    else:
        line = fingerprint(*revisions.load(str(piece.revision_id))).line(aspect)
    if not line or piece.kind not in ("", aspect):
        raise RefusedError(f"{piece.revision.title} has no {LACKS[aspect]}.")
    return Sought(aspect, line, piece.revision.facts["key"], bars, piece=piece.pk)


def find(pieces: PieceQuerySet, sought: Sought) -> Hits:
    # A saved fragment's other lines are only there to make it audible.
    pieces = pieces.filter(Q(kind="") | Q(kind=sought.aspect)).exclude(Q(pk=sought.piece))
    column = f"revision__lines__{LINE_OF[sought.aspect]}"
    rows = pieces.values_list(ID, "revision__lines__version", column)
    # Sorted, so that equal matches come in one order and pages follow on.
    ready = sorted((pk, bytes(line)) for pk, version, line in rows if version == VERSION)
    if unready := len(rows) - len(ready):
        indexing.catch_up()
    index = Index(sought.aspect, [line for _, line in ready])
    with refusing():
        matches = index.search(sought.line, sought.bars, sought.timed)
    return Hits([Hit(ready[m.song][0], m, ready[m.song][1]) for m in matches], unready)

"""Narrowing a library by its songs' facts. Every search starts here, from what a person may see."""

from typing import Annotated, Literal
from uuid import UUID

from django.db.models import IntegerField, Q, TextField
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast
from pydantic import Field

from composer.art.spelling import parse_key, parse_metre
from lattice.fragments import Kind
from motet.accounts.models import Person
from motet.errors import refusing
from motet.library.models import Piece, PieceQuerySet
from motet.schema import Schema, tidied
from music import Key
from music.pitch import Mode

Short = Annotated[str, Field(max_length=20), tidied]
Tempo = Annotated[int, Field(ge=0, le=10_000)]
MODES: tuple[Mode, ...] = ("major", "minor")
ID = Cast("pk", TextField())  # making thousands of UUIDs would take longer than the search


class Filters(Schema):
    key: Short = ""  # a home note such as "F#", or a whole key
    mode: Mode | None = None
    metre: Short = ""
    slowest: Tempo | None = None  # quarter notes a minute
    fastest: Tempo | None = None
    collection: UUID | None = None
    whose: Literal["mine", "class", "starters"] | None = None
    show: Literal["songs", "fragments"] | None = None
    having: Kind | Literal["pitched", "several"] | None = None  # several pitched parts


def fact(name: str) -> Cast:
    """One of a piece's `Facts`, as text."""
    return Cast(KeyTextTransform(name, "revision__facts"), TextField())


def narrowed(person: Person | None, by: Filters) -> PieceQuerySet:
    pieces = (
        Piece.objects.visible_to(person)
        .alias(
            in_key=fact("key"),
            metre=fact("metre"),
            tempo=Cast(fact("tempo"), IntegerField()),
            kinds=fact("kinds"),
        )
        .order_by()
    )
    if by.collection:
        pieces = pieces.in_collection(by.collection, person)
    with refusing():
        return pieces.filter(*_musical(by), *_held(by, person))


def names_of(typed_key: str) -> list[str]:
    """Every way that the library may spell a key: G♭ major is also F♯ major.

    A home note alone stands for both of its keys.
    """
    key = parse_key(typed_key)
    modes = (key.mode,) if "m" in typed_key.lower() else MODES
    every = (Key(fifths, mode) for fifths in range(-7, 8) for mode in modes)
    return [str(each) for each in every if each.tonic == key.tonic]


def _musical(by: Filters) -> list[Q]:
    wanted = []
    if by.key:
        wanted.append(Q(in_key__in=names_of(by.key)))
    if by.mode:
        wanted.append(Q(in_key__endswith=by.mode))
    if by.metre:
        wanted.append(Q(metre=str(parse_metre(by.metre))))
    slowest, fastest = by.slowest or 0, by.fastest or 10_000
    if by.slowest or by.fastest:
        wanted.append(Q(tempo__range=sorted((slowest, fastest))))
    if by.having in ("pitched", "several"):
        wanted.append(
            Q((f"revision__facts__pitched__{int(by.having == 'several')}__isnull", False))
        )
    elif by.having:
        wanted.append(Q(kinds__contains=f'"{by.having}"'))
    return wanted


def _held(by: Filters, person: Person | None) -> list[Q]:
    starters, mine = Q(owner=None), Q(owner=person) if person else Q(pk__in=[])
    owners = {None: Q(), "mine": mine, "starters": starters, "class": ~starters & ~mine}
    return [owners[by.whose], {None: Q(), "songs": Q(kind=""), "fragments": ~Q(kind="")}[by.show]]

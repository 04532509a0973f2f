"""Searching and sorting by title and other words. The library is read afresh for every search, so
each process sees a change at once."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db.models import (
    BooleanField,
    Case,
    CharField,
    ExpressionWrapper,
    F,
    FloatField,
    Q,
    Value,
    When,
)
from django.db.models.functions import Cast, Concat

from motet.library.models import PieceQuerySet
from motet.search.filters import fact, names_of
from motet.search.words import WHOLE, folded, meanings, sort_key, words_in
from music.starters import STARTERS

Sort = Literal["best", "newest", "oldest", "title", "composer", "tempo", "length"]

ELSEWHERE = 0.6  # what a word is worth outside the title
TEMPO_SLACK = 0.04
FACT = re.compile(
    r"(?<!\S)(?:(?:in )?(?P<key>[a-g](?:[#b]|[ -]sharp|[ -]flat)?[ -](?:major|minor|maj|min))"
    r"|(?P<mode>major|minor)|(?:in )?(?P<metre>\d\d?/\d\d?)|(?P<tempo>\d{2,3}) ?bpm)(?![^\s,])"
)
ID = Cast("pk", CharField())  # making thousands of UUIDs would take longer than the search


class Row(NamedTuple):
    id: str
    title: str
    slug: str | None
    names: str  # its composer, its file and the kind of fragment that it is
    key: str | None
    metre: str
    tempo: str


@dataclass(frozen=True)
class Term:
    """Some typed words. A song that has the fact which they name need not have the words."""

    words: tuple[str, ...]
    fact: Callable[[Row], bool] | None = None


@dataclass(frozen=True)
class Found:
    ids: list[str]
    forgiven: bool = False  # nothing had the words as they were typed


def find(pieces: PieceQuerySet, text: str, sort: Sort) -> Found:
    pieces = _ordered(pieces, sort)
    terms = _terms(text)
    if text and not terms:  # signs alone
        pieces = pieces.filter(revision__title__contains=text)
    if sort in ("title", "composer"):
        name = F("revision__title") if sort == "title" else fact("composer")
        named = sorted(pieces.values_list(ID, name), key=lambda row: sort_key(row[1]))
        ids = [row[0] for row in named]
    elif not terms or sort != "best":
        ids = list(pieces.values_list(ID, flat=True))
    if not terms:
        return Found(ids)

    rows = _rows(pieces)
    exact = _scores(rows, terms, forgiving=False)
    scores = exact or _scores(rows, terms, forgiving=True)
    if sort == "best":
        ids = sorted(scores, key=scores.__getitem__, reverse=True)
    return Found([each for each in ids if each in scores], forgiven=bool(scores) and not exact)


def _ordered(pieces: PieceQuerySet, sort: Sort) -> PieceQuerySet:
    """Ties fall as a library is laid out: the newest first, then the starters in their order."""
    starter = ExpressionWrapper(Q(owner=None), BooleanField())
    newest = Case(When(owner=None, then=None), default="created").desc()
    first: dict[Sort, list[Any]] = {
        "oldest": [starter, "created"],
        "tempo": ["tempo"],
        "length": [Cast(fact("seconds"), FloatField())],
    }
    return pieces.order_by(*first.get(sort, []), starter, newest, "created", "pk")


def _rows(pieces: PieceQuerySet) -> list[Row]:
    composer, key, metre, tempo = map(fact, ("composer", "key", "metre", "tempo"))
    space = Value(" ")
    names = Concat(composer, space, "file__name", space, "kind", output_field=CharField())
    columns = pieces.values_list(ID, "revision__title", "slug", names, key, metre, tempo)
    return list(map(Row._make, columns))


def _terms(text: str) -> list[Term]:
    text = folded(text)
    facts = [Term(words_in(found[0]), _named_fact(found)) for found in FACT.finditer(text)]
    return facts + [Term((word,)) for word in dict.fromkeys(words_in(FACT.sub(" ", text)))]


def _named_fact(found: re.Match[str]) -> Callable[[Row], bool]:
    if found["key"]:
        keys = names_of(re.sub("[ -]flat", "b", re.sub("[ -]sharp", "#", found["key"])))
        return lambda row: row.key in keys
    if found["mode"]:
        return lambda row: (row.key or "").endswith(found["mode"])
    if found["metre"]:
        return lambda row: row.metre == found["metre"]
    tempo = int(found["tempo"])
    return lambda row: abs(float(row.tempo) - tempo) <= TEMPO_SLACK * tempo


def _scores(rows: Sequence[Row], terms: Sequence[Term], forgiving: bool) -> dict[str, float]:
    """For each song that has every term. Of two that do equally well, the shorter title wins."""
    texts = [(row, words_in(row.title), words_in(row.names + _style(row))) for row in rows]
    known = {word for _, title, names in texts for word in title + names}
    scores = {row.id: 1 / (10 + len(title)) for row, title, _ in texts}
    for term in terms:
        if term.fact:
            phrase = f" {' '.join(term.words).removeprefix('in ')} "
            fits = [
                WHOLE * (term.fact(row) or phrase in f" {' '.join(title)} ")
                for row, title, _ in texts
            ]
        else:
            meant = meanings(term.words[0], known, forgiving)
            fits = [
                max(_fit(title, meant), ELSEWHERE * _fit(names, meant)) for _, title, names in texts
            ]
        for (row, *_), fit in zip(texts, fits, strict=True):
            scores[row.id] += fit
        texts = [each for each, fit in zip(texts, fits, strict=True) if fit]
    return {row.id: scores[row.id] for row, *_ in texts}


def _fit(words: Sequence[str], meant: dict[str, float]) -> float:
    return 0 if meant.keys().isdisjoint(words) else max(meant.get(word, 0) for word in words)


def _style(row: Row) -> str:
    return f" {STARTERS[row.slug].style}" if row.slug in STARTERS else ""

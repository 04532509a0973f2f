"""Searching and sorting by title and other words. The library is read afresh for every search, so
each process sees a change at once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db.models import Case, F, FloatField, Q, When
from django.db.models.functions import Cast

from motet.accounts.models import Person
from motet.library.models import PieceQuerySet
from motet.search.filters import ID, fact, names_of
from motet.search.words import folded, meanings, sort_key, words_in
from music.starters import STARTERS

Sort = Literal["best", "newest", "oldest", "title", "composer", "tempo", "length"]

MOST_WORDS = 20  # any more are ignored
ELSEWHERE = 0.6  # what a word is worth outside the title
TEMPO_SLACK = 0.04
FACT = re.compile(
    r"(?<!\S)(?:in )?(?P<said>(?P<key>[a-g](?:[#b]|[ -]sharp|[ -]flat)?[ -](?:major|minor|maj|min))"
    r"|(?P<mode>major|minor)|(?P<metre>\d\d?/\d\d?)|(?P<tempo>[0-9]{2,3}) ?bpm)(?![^\s,])"
)


class Entry(NamedTuple):
    id: str
    title: tuple[str, ...]
    names: tuple[str, ...]  # its composer, its file, and its style or kind of fragment


@dataclass(frozen=True)
class Found:
    ids: list[str]
    forgiven: bool = False  # nothing had the words as they were typed


def find(person: Person | None, pieces: PieceQuerySet, text: str, sort: Sort) -> Found:
    pieces = _ordered(pieces, sort)
    if not words_in(text):
        return Found(_ids(pieces.filter(revision__title__contains=text) if text else pieces, sort))
    entries, text = _entries(person, pieces), folded(text)
    for named in list(FACT.finditer(text))[:MOST_WORDS]:
        entries = _with_fact(entries, pieces, named)
    typed = list(dict.fromkeys(words_in(FACT.sub(" ", text))))[:MOST_WORDS]
    exact = _scores(entries, typed, forgiving=False)
    scores = exact or _scores(entries, typed, forgiving=True)
    if sort == "best":
        ids = sorted(scores, key=scores.__getitem__, reverse=True)
    else:
        ids = [each for each in _ids(pieces, sort) if each in scores]
    return Found(ids, forgiven=bool(scores) and not exact)


def _ordered(pieces: PieceQuerySet, sort: Sort) -> PieceQuerySet:
    """Ties fall as a library is laid out: the newest first, then the starters in their order."""
    starters_last = Case(When(owner=None, then=1), default=0)
    newest = Case(When(owner=None, then=None), default="created").desc()
    first: dict[Sort, list[Any]] = {
        "oldest": [starters_last, "created"],
        "tempo": ["tempo"],
        "length": [Cast(fact("seconds"), FloatField())],
    }
    return pieces.order_by(*first.get(sort, []), starters_last, newest, "created", "pk")


def _ids(pieces: PieceQuerySet, sort: Sort) -> list[str]:
    if sort not in ("title", "composer"):
        return list(pieces.values_list(ID, flat=True))
    # Not in the database, where the order of accents and capitals depends on which one it is.
    named = pieces.values_list(ID, F("revision__title") if sort == "title" else fact("composer"))
    return [pk for pk, _ in sorted(named, key=lambda row: sort_key(row[1]))]


def _entries(person: Person | None, pieces: PieceQuerySet) -> list[Entry]:
    """A file's name is its owner's alone: it could give away a song that has been renamed."""
    own_file = Case(When(owner=person, then="file__name"))
    rows = pieces.values_list(ID, "revision__title", fact("composer"), own_file, "kind", "slug")
    return [
        Entry(pk, words_in(title), words_in(composer) + words_in(file or kind or _style(slug)))
        for pk, title, composer, file, kind, slug in rows
    ]


def _style(slug: str | None) -> str:
    return STARTERS[slug].style if slug in STARTERS else ""


def _with_fact(entries: list[Entry], pieces: PieceQuerySet, named: re.Match[str]) -> list[Entry]:
    """A title that says so will do as well: a sonata in C minor need not stay there."""
    if named["key"]:
        key = re.sub("[ -]flat", "b", re.sub("[ -]sharp", "#", named["key"]))
        wanted = Q(in_key__in=names_of(key))
    elif named["tempo"]:
        slack = round(TEMPO_SLACK * (tempo := int(named["tempo"])))
        wanted = Q(tempo__range=(tempo - slack, tempo + slack))
    else:
        wanted = Q(metre=named["metre"]) if named["metre"] else Q(in_key__endswith=named["mode"])
    having = set(pieces.filter(wanted).order_by().values_list(ID, flat=True))
    phrase = f" {' '.join(words_in(named['said']))} "
    return [each for each in entries if each.id in having or phrase in f" {' '.join(each.title)} "]


def _scores(entries: list[Entry], typed: Sequence[str], forgiving: bool) -> dict[str, float]:
    """For each song that has every word. Of two that do equally well, the shorter title wins."""
    meant = []
    for word in sorted(typed, key=len, reverse=True):  # a long word leaves few songs to look at
        known = {each for entry in entries for each in entry.title + entry.names}
        meant.append(fits := meanings(word, known, forgiving))
        entries = [each for each in entries if not fits.keys().isdisjoint(each.title + each.names)]

    def score(entry: Entry) -> float:
        best = (max(_fit(entry.title, m), ELSEWHERE * _fit(entry.names, m)) for m in meant)
        return sum(best) + bool(meant) / (10 + len(entry.title))

    return {entry.id: score(entry) for entry in entries}


def _fit(words: Sequence[str], meant: dict[str, float]) -> float:
    return max(map(meant.__getitem__, meant.keys() & words), default=0)

"""A rule in words, by its id."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from lattice.names import sentences
from lattice.names.cast import Cast
from lattice.names.findings import Finding
from lattice.names.meets import MEET, Meet
from lattice.names.phrasing import Label
from lattice.names.reading import Reading
from lattice.names.terms import Family
from lattice.names.titles import Naming
from lattice.rules import Collection, parse
from lattice.rules.counting import key_of

MOST_REMEMBERED = 2000  # findings for each collection

# Findings are small and outlast the counts, so that a long list of rules stays quick to show.
_findings: WeakKeyDictionary[Collection, dict[str, Finding]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Description:
    id: str
    voices: str
    who: str  # the voices in words
    title: str
    sentence: str
    looks_at: str
    notation: str
    n: int
    family: Family
    context: str | None  # the keys of what the sentence is mainly about, if it is one cell
    cell: str | None


def describe(collection: Collection, id: str) -> Description:
    """Raises ValueError for an id that is malformed or needs voices that the music lacks."""
    named, found = naming(collection, id), finding(collection, id)
    context, cell = map(key_of, found.about[0]) if found.about else (None, None)
    return Description(
        named.id,
        named.pattern.voices,
        named.who,
        named.title,
        found.sentence,
        named.looks_at,
        named.notation,
        named.pattern.n,
        named.family,
        context or None,
        cell,
    )


def title(collection: Collection, id: str) -> str:
    return naming(collection, id).title


def label(collection: Collection, id: str, cell: str) -> Label:
    """The label of any cell, even one that the music never has."""
    reading = read(collection, id)
    try:
        value = tuple(tuple(map(int, numbers.split("."))) for numbers in cell.split("~"))
        for term, numbers in zip(reading.pattern.target, value, strict=True):
            width = len(term.values(collection))
            if len(numbers) > width or (len(numbers) < width and not term.feature.form):
                raise ValueError
        return reading.label(value)
    except (ValueError, LookupError):
        raise ValueError(f"this rule has no cell {cell[:60]!r}") from None


def voice_names(collection: Collection) -> dict[str, str]:
    return dict(zip(collection.voices, Cast.of(collection).names, strict=True))


def naming(collection: Collection, id: str) -> Naming:
    return read(collection, id) if MEET in id else Naming(parse(id), Cast.of(collection))


def read(collection: Collection, id: str) -> Reading:
    first, meets, second = id.partition(MEET)
    if meets:
        return Meet(collection, parse(first), parse(second))
    return Reading(collection, parse(id))


def finding(collection: Collection, id: str) -> Finding:
    known = _findings.setdefault(collection, {})
    if (found := known.get(id)) is None:
        reading = read(collection, id)
        found = reading.finding() if isinstance(reading, Meet) else sentences.of_rule(reading)
        found += Finding(reading.caveat)
        if len(known) < MOST_REMEMBERED:
            known[id] = found
    return found

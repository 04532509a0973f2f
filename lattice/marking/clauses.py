"""Just enough grammar to tell what an answer claims, what it denies, and what leads to what."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from lattice.marking.lexicon import ACTIONS, VOICES
from lattice.marking.terms import Term

LINKS = {"COMMA", "AND", "OR"}
DENIALS = {"NOT", "RARE"}
PREDICATES = {"BE", "DO", "TO", "COMMON", "NEXT", "FIGURE", "hold", *DENIALS, *ACTIONS}


@dataclass(eq=False)
class Clause:
    terms: list[Term]
    subject: list[Term] = field(default_factory=list)  # an earlier clause's, if it has none

    @property
    def topics(self) -> list[Term]:
        return [term for term in self.terms if term.topic]

    def having(self, *meanings: str) -> list[Term]:
        return [term for term in self.terms if term.meaning in meanings]


def read_clauses(terms: list[Term]) -> list[Clause]:
    """Sets each term's `denied` and `role` on the way."""
    clauses: list[Clause] = []
    for stop, run in groupby(terms, lambda term: term.meaning in ("STOP", "BUT")):
        for clause in () if stop else map(Clause, _split(list(run))):
            opening = takewhile(lambda term: term.meaning not in PREDICATES, clause.terms)
            if clauses and not any(term.topic for term in opening):
                clause.subject = _subject(clauses[-1])
            _deny(clause, clauses[-1] if clauses else None)
            _direct(clause)
            clauses.append(clause)
    return clauses


def _subject(clause: Clause) -> list[Term]:
    return clause.topics or clause.subject


def _split(terms: list[Term]) -> Iterator[list[Term]]:
    """At commas and "and", unless they only join the items of one subject or object."""
    pieces: list[list[Term]] = [[]]
    for term in terms:
        if term.meaning in LINKS and any(each.meaning not in LINKS for each in pieces[-1]):
            pieces.append([])
        pieces[-1].append(term)

    current: list[Term] = []
    for piece, following in zip(pieces, [*pieces[1:], []], strict=True):
        links = [term.meaning for term in takewhile(lambda term: term.meaning in LINKS, piece)]
        if _says_something(current):
            last = next((t for t in reversed(current) if t.topic or t.meaning in PREDICATES), None)
            open_ended = bool(last and last.topic)
            listed = links != ["COMMA"] or (bool(following) and not _says_something(following))
            afresh = links == ["COMMA", "AND"] and bool(following)
            if _says_something(piece) or afresh or not (open_ended and listed):
                yield current
                current = []
        current += piece
    yield current


def _says_something(terms: list[Term]) -> bool:
    return any(term.meaning in PREDICATES for term in terms)


def _deny(clause: Clause, previous: Clause | None) -> None:
    """Each denial turns over the topics in its reach, so two cancel out."""
    terms = clause.terms
    compared = next((at for at, term in enumerate(terms) if term.meaning == "THAN"), len(terms))
    for at, term in enumerate(terms):
        before = [each for each in terms[:at] if _deniable(each)]
        after = [each for each in terms[at + 1 : compared] if each.topic]
        if at > compared or term.meaning == "DISAGREES":
            after = [each for each in terms[at + 1 :] if each.topic]
        if term.meaning == "NOT":
            reach = after or before or _referred(clause, previous, at)
        elif term.meaning == "RARE":
            reach = before or after or _referred(clause, previous, at)
        elif term.meaning == "DISAGREES":
            reach = after
        elif at == compared and not any(each.meaning in DENIALS for each in terms[:at]):
            reach = [each for each in terms[at + 1 :] if each.topic]
        else:
            continue
        for each in reach:
            each.denied = not each.denied


def _deniable(term: Term) -> bool:
    return term.topic and term.meaning != "hold"


def _referred(clause: Clause, previous: Clause | None, at: int) -> list[Term]:
    """What "but it is rare" and "which he avoids" speak of."""
    named = [term for term in clause.terms if term.meaning.islower() and term.meaning not in VOICES]
    about_frequency = clause.terms[at].meaning == "RARE" or clause.terms[at].word not in (
        "not",
        "no",
        "dont",
        "didnt",
        "cant",
        "couldnt",
        "isnt",
    )
    return previous.topics if previous and about_frequency and len(named) < 2 else []


def _direct(clause: Clause) -> None:
    """Say which topics are left and which are reached, as in "after G comes C"."""
    things = [term for term in clause.topics if term.meaning not in ACTIONS]
    others = ""
    for at, term in enumerate(clause.terms):
        if term.meaning in ("TO", "AFTER", "BEFORE"):
            objects = _objects(clause.terms[at + 1 :], several=term.meaning == "TO")
            for each in objects:
                each.role = "from" if term.meaning == "AFTER" else "to"
            if objects and not others:
                others = "to" if term.meaning == "AFTER" else "from"
            if objects and term.meaning == "TO":
                for each in things:
                    each.role = each.role or ("from" if each.start < term.start else "to")
    others = others or ("to" if clause.having("NEXT") else "")
    for each in things:
        each.role = each.role or others  # type: ignore[assignment]


def _objects(terms: list[Term], several: bool) -> list[Term]:
    """The topics that a preposition governs. There are none in "has to fall"."""
    found: list[Term] = []
    for term in terms:
        if term.meaning in PREDICATES | {"AFTER", "BEFORE", "THAN"} - {"COMMON"}:
            break
        if found and not several and term.meaning not in ("OR", "AND") and not term.topic:
            break
        if term.topic or term.meaning.isdigit():
            found.append(term)
    return found

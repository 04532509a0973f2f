"""Just enough grammar to tell what an answer claims, what it denies, and what leads to what."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from lattice.marking.lexicon import ACTIONS, MODIFIERS
from lattice.marking.terms import Role, Term

LINKS = {"COMMA", "AND", "OR"}
DENIALS = {"NOT", "SELDOM", "BANNED", "RARE"}
PREDICATES = {"BE", "DO", "TO", "COMMON", "SOMETIMES", "NEXT", "FIGURE", "hold", *DENIALS, *ACTIONS}


@dataclass(eq=False)
class Clause:
    terms: list[Term]
    subject: list[Term] = field(default_factory=list)  # an earlier clause's, if it has none

    @property
    def topics(self) -> list[Term]:
        return _topics(self.terms)

    def having(self, *meanings: str) -> list[Term]:
        return [term for term in self.terms if term.meaning in meanings]


def read_clauses(terms: list[Term]) -> list[Clause]:
    """Sets each term's `denied`, `softly` and `role` on the way."""
    clauses: list[Clause] = []
    for stop, run in groupby(terms, lambda term: term.meaning in ("STOP", "BUT")):
        for clause in () if stop else map(Clause, _split(list(run))):
            previous = clauses[-1] if clauses else Clause([])
            if not _topics(_until(PREDICATES, clause.terms)):
                clause.subject = previous.topics or previous.subject
            _deny(clause, previous)
            _direct(clause)
            clauses.append(clause)
    return clauses


def _topics(terms: Iterable[Term]) -> list[Term]:
    return [term for term in terms if term.topic]


def _until(meanings: set[str], terms: Iterable[Term]) -> list[Term]:
    return list(takewhile(lambda term: term.meaning not in meanings, terms))


def _split(terms: list[Term]) -> Iterator[list[Term]]:
    """At commas and "and", unless they only join the items of one subject or object."""
    pieces: list[list[Term]] = [[]]
    for term in terms:
        if term.meaning in LINKS and any(each.meaning not in LINKS for each in pieces[-1]):
            pieces.append([])
        pieces[-1].append(term)

    current: list[Term] = []
    pieces = [piece for piece in pieces if any(term.meaning not in LINKS for term in piece)] or [[]]
    for piece, following in zip(pieces, [*pieces[1:], []], strict=True):
        if _says(current) and not _continues(current, piece, following):
            yield current
            current = []
        current += piece
    if current:
        yield current


def _says(terms: list[Term]) -> set[str]:
    return {term.meaning for term in terms} & PREDICATES


def _continues(clause: list[Term], piece: list[Term], following: list[Term]) -> bool:
    links = [term.meaning for term in takewhile(lambda term: term.meaning in LINKS, piece)]
    if _says(piece) == {"FIGURE"} and not _topics(piece):  # "goes to C (55%)"
        return True
    if clause[-1].meaning in MODIFIERS and any(t.meaning in MODIFIERS for t in piece[1:2]):
        return True  # "never lets the soprano and alto cross"
    if not _topics(clause) and _says(clause) <= {"COMMON", "SOMETIMES"} and links == ["AND"]:
        return True  # "mostly the top and middle lines step"
    if links == ["OR"] and "NOT" in _says(clause) and not _says(piece) & {"BE", *DENIALS}:
        return True  # "does not leap or cross"
    last = next(term for term in reversed(clause) if term.topic or term.meaning in PREDICATES)
    if _says(piece) or not last.topic or (links == ["COMMA", "AND"] and following):
        return False
    return links != ["COMMA"] or (bool(following) and not _says(following))


def _deny(clause: Clause, previous: Clause) -> None:
    """Each denial turns over the topics in its reach, so two cancel out."""
    terms, outdone = clause.terms, []
    for at, term in enumerate(terms):
        before = [t for t in _topics(terms[:at]) if t.meaning != "hold" and t not in outdone]
        after = _topics(_until({"THAN"}, terms[at + 1 :]))
        # In "neither this nor that", each has its own.
        nearest = _topics(_until({"THAN", "NOT", "SELDOM"}, terms[at + 1 :]))
        if term.meaning == "THAN":
            outdone = _topics(_until({"COMMA", "THAN", "BE", "DO"}, terms[at + 1 :]))
            reach = [] if _says(terms[:at]) & DENIALS else outdone
        elif term.meaning == "DISAGREES":
            reach = after
        elif term.meaning in ("NOT", "SELDOM"):
            reach = nearest or after or before or _referred(clause, previous, term)
        elif term.meaning in ("BANNED", "RARE"):
            reach = before or after or _referred(clause, previous, term)
        else:
            continue
        for each in reach:
            each.denied = not each.denied
            each.softly = term.meaning in ("SELDOM", "RARE", "THAN")


def _referred(clause: Clause, previous: Clause, denial: Term) -> list[Term]:
    """What "but it is rare" and "he never writes them" speak of. "I never saw it" is no claim."""
    strange = [t for t in clause.terms if t.meaning.islower() and t.meaning not in MODIFIERS]
    personal = any(term.word in ("i", "im", "ive", "we") for term in clause.terms)
    bare = denial.meaning == "NOT" and not denial.word.startswith(("never", "avoid"))
    unclear = len(strange) > bool(clause.having("IT"))
    if personal or unclear or (bare and clause.terms[-1].meaning != "IT"):
        return []
    return previous.topics


def _direct(clause: Clause) -> None:
    """Say which topics are left and which are reached, as in "after G comes C"."""
    others: Role = "to" if clause.having("NEXT") else ""
    settled = 0
    for at, term in enumerate(clause.terms):
        if term.meaning not in ("TO", "AFTER", "BEFORE", "OF"):
            continue
        objects = _objects(clause.terms[at + 1 :], several=term.meaning == "TO")
        if term.meaning == "OF":
            # "The dominant of G" and "in G" name a key, but "lots of G" does not.
            for each in objects if term.word != "of" or clause.terms[at - 1].topic else ():
                each.role = each.role or "within"
        elif objects:
            for each in objects:
                each.role = "from" if term.meaning == "AFTER" else "to"
            if term.meaning == "TO":
                for each in _topics(clause.terms[settled:at]):
                    each.role = each.role or "from"
                settled = at
            others = "from" if term.meaning == "BEFORE" else "to"
    for each in clause.topics:
        each.role = "" if each.meaning in ACTIONS else each.role or others


def _objects(terms: list[Term], several: bool) -> list[Term]:
    """The topics that a preposition governs. There are none in "has to fall"."""
    found: list[Term] = []
    for term in _until(PREDICATES - {"COMMON"} | {"AFTER", "BEFORE", "THAN"}, terms):
        if term.topic or term.meaning.isdigit():
            found.append(term)
        elif found and not several and term.meaning not in ("OR", "AND"):
            break
    return found

"""Where a result comes from the reduction of thick music to a few lines, and not from its style."""

from typing import NamedTuple

from lattice.names.words import spelled
from lattice.rules import Pattern, Term


class Caveat(NamedTuple):
    clause: str
    made: bool  # whether the result is the reduction's own doing, rather than coloured by it


ORDER = Caveat("this comes from the reduction, which sorts each chord's notes by height", True)
DOUBLING = Caveat("the reduction shapes this, since it drops doubled notes first", True)
INNER = Caveat("nobody plays an inner line: the reduction picks its notes chord by chord", True)
OUTER = Caveat(
    "a reduction's outer lines are just the highest and lowest notes, of any part", False
)
TOP = Caveat("a reduction's top line is just the highest note, so it can jump between parts", False)
BASS = Caveat(
    "a reduction's bass line is just the lowest note, so it can jump between parts", False
)
PARALLELS = Caveat(
    "the lines of a reduction can make parallels and other moves that no one part plays", False
)


def caveat(pattern: Pattern, voices: str) -> Caveat | None:
    """The gravest thing to be said of a rule in music that was reduced to these voices."""
    found = filter(None, (_of_term(term, pattern, voices) for term in pattern.terms if term.voices))
    gravest = max(found, key=lambda each: each.made, default=None)
    if gravest and pattern.target[0].motion == "relative" and pattern.given:
        return PARALLELS._replace(made=gravest.made)
    return gravest


def _of_term(term: Term, pattern: Pattern, voices: str) -> Caveat | None:
    if term.maps == ("order",):
        return ORDER
    inner = bool(set(term.voices) & set("AT"))
    if inner and not term.motion and term.voices == voices:
        if term.maps == ("mod12", "sort") or "doubled" in term.id:
            return DOUBLING
        if term.feature.form:  # four voices have room for nearly any chord
            kept = f"the reduction keeps only {spelled(len(voices))} notes of each chord"
            return Caveat(kept, False) if len(voices) < 4 else None
    if inner:
        return INNER
    # The highest and lowest notes do sound, and only joining them up into lines is invented.
    return {"S": TOP, "B": BASS, "SB": OUTER}[term.voices] if pattern.n > 1 else None

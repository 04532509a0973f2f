"""The marks that a rubric suggests for an answer, and the words that they rest on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz import fuzz

from lattice.marking.clauses import DENIALS, Clause, read_clauses
from lattice.marking.lexicon import MODIFIERS, OPPOSITES, senses
from lattice.marking.lists import VERDICTS, is_gap, listed
from lattice.marking.rubric import Keyword, Need, Rubric, read_keyword
from lattice.marking.terms import Term, own_words, read_terms

Flag = Literal["backwards", "recited", "listed", "opposite"]
Span = tuple[int, int]

ALIKE = 90  # per cent


@dataclass(frozen=True)
class Match:
    idea: int
    keyword: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Doubt:
    """Words that earn nothing, for a reason that the teacher should see."""

    flag: Flag
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Suggestion:
    points: float
    matches: tuple[Match, ...]
    doubts: tuple[Doubt, ...]


class Vocabulary(NamedTuple):
    wanted: frozenset[str]  # the keywords' words that the lexicon lacks
    given: frozenset[str]  # the meanings of what a two-gram starts from
    shown: frozenset[str]  # the meanings and words of all that the chart names


def suggest(rubric: Rubric, answer: str) -> Suggestion:
    """Each idea is earned by the first of its keywords that some clause of the answer says."""
    wanted, given, shown = _vocabulary(rubric)
    copied = _copied(rubric.caption, answer)
    terms = read_terms(answer, wanted)
    terms = [term for term in terms if not any(a <= term.start < b for a, b in copied)]
    strung = set(listed(terms, shown))
    clauses = read_clauses([term for term in terms if term not in strung])
    backwards = [clause for clause in clauses if given and _is_backwards(clause, given)]
    clauses = [clause for clause in clauses if clause not in backwards]
    recitals = _recitals(clauses, shown)

    doubts = [Doubt("backwards", _stretch(clause.terms)) for clause in backwards]
    doubts += [Doubt("listed", _stretch(strung))] if strung else []
    doubts += [Doubt("recited", copied)] if copied else []
    matches = []
    for number, idea in enumerate(rubric.ideas):
        found: dict[Flag | None, tuple[str, tuple[Span, ...]]] = {}
        for text in idea.keywords:
            for clause in clauses:
                words, agrees = _says(clause, read_keyword(text), given)
                recited = clause in recitals and all(t.meaning in shown for t in words if t.topic)
                flag: Flag | None = "recited" if recited else None if agrees else "opposite"
                if words:
                    found.setdefault(flag, (text, _spans(words, answer)))
        if None in found:
            matches.append(Match(number, *found[None]))
        elif "opposite" in found:
            doubts.append(Doubt("opposite", found["opposite"][1]))
    if recitals and not matches:
        doubts.append(Doubt("recited", _stretch(t for each in recitals for t in each.terms)))
    points = sum(rubric.ideas[match.idea].points for match in matches)
    return Suggestion(points, tuple(matches), tuple(dict.fromkeys(doubts)))


@lru_cache(maxsize=500)
def _vocabulary(rubric: Rubric) -> Vocabulary:
    keywords = [keyword for idea in rubric.ideas for keyword in idea.keywords]
    given = {term.meaning for name in rubric.given for term in read_terms(name) if term.topic}
    names = [term for name in rubric.shown for term in read_terms(name)]
    shown = (term.senses if term.topic else {term.word} for term in names)
    wanted = frozenset().union(*map(own_words, keywords))
    return Vocabulary(wanted, frozenset(given), frozenset(given).union(*shown) - {""})


def _says(clause: Clause, keyword: Keyword, given: frozenset[str]) -> tuple[list[Term], bool]:
    """The words by which a clause speaks of a keyword, if it does, and whether it agrees."""
    words: list[Term] = []
    denied, several = False, len(keyword.needs) > 1
    for need in keyword.needs:
        said = [
            (term, (term.denied and not (keyword.sometimes and term.softly)) != opposite)
            for term in clause.terms + clause.subject * several
            for opposite in (False, True)
            if _means(term, need, opposite) and (not need.reached or _reached(term, clause, given))
        ]
        if said:
            term, against = min(said, key=lambda each: each[1] != keyword.denied)
            words += [term, *(t for t in clause.having("TO")[:1] if need.reached)]
            denied |= against
        elif not (several and _goes_without_saying(need, clause, given)):
            return [], False
    if not any(
        term in clause.terms and (term.topic or term.meaning in MODIFIERS) for term in words
    ):
        return [], False
    if denied != keyword.denied or any(term.denied for term in words):
        return words + clause.having(*DENIALS), denied == keyword.denied
    often = clause.having("COMMON")[:1] if keyword.common else []
    return ([] if keyword.common and not often else words + often), True


def _means(term: Term, need: Need, opposite: bool) -> bool:
    meanings = map(OPPOSITES.get, term.senses) if opposite else term.senses
    return not need.meanings.isdisjoint(meanings)


def _reached(term: Term, clause: Clause, given: frozenset[str]) -> bool:
    """Whatever else a two-gram's answer names is taken as what comes next, as in "mostly C".

    The exceptions are a key ("in C") and a name for what is given ("D7 is a dominant").
    """
    if term.role or term not in clause.terms:
        return term.role == "to"
    naming = clause.having("BE") and any(each.senses & given for each in clause.topics)
    return bool(given) and not term.senses & given and not naming


def _goes_without_saying(need: Need, clause: Clause, given: frozenset[str]) -> bool:
    """Asked what follows a fifth, "no parallels" will do, but "no parallel octaves" will not."""
    kinds = frozenset().union(*map(senses, need.meanings))
    rivals = [term for term in clause.topics if term.senses & kinds]
    return bool(need.meanings & given) and not need.reached and not rivals


def _copied(caption: str, answer: str) -> tuple[Span, ...]:
    """Where an answer repeats a sentence of the caption, give or take a few letters."""
    sentences = (each for each in caption.split(". ") if 0 < len(each) <= len(answer))
    found = (fuzz.partial_ratio_alignment(each, answer, score_cutoff=ALIKE) for each in sentences)
    return tuple((each.dest_start, each.dest_end) for each in found if each)


def _recitals(clauses: list[Clause], shown: frozenset[str]) -> list[Clause]:
    """Clauses that give a bar's figure and no view of it. All do, if nothing else is named."""
    figured = [clause for clause in clauses if clause.having("FIGURE")]
    if len(figured) > 1 and all(t.meaning in shown for each in clauses for t in each.topics):
        suspects, views = clauses, {"NOT", "BANNED"}
    else:
        suspects, views = figured, VERDICTS
    return [each for each in suspects if all(term.word in shown for term in each.having(*views))]


def _is_backwards(clause: Clause, given: frozenset[str]) -> bool:
    """Whether it says what leads to the given thing, when the chart shows what comes of it."""
    ours = [term for term in clause.topics if term.senses & given]
    others = [term for term in clause.topics if term not in ours]
    if earlier := clause.having("EARLIER"):
        rightly = clause.having("TO", "NEXT") or any(t.start > earlier[0].start for t in ours)
        return bool(others) and not rightly
    if ours and ours[0].role == "to" and clause.having("BEFORE"):
        return True
    led_from = [term for term in others if term.role == "from"]
    if ours:
        roles = {term.role for term in ours}
        return bool(led_from) and "to" in roles and "from" not in roles
    unnamed = clause.terms[0].meaning in ("IT", "COMMON")  # "it mostly comes after an A"
    return unnamed and bool(clause.having("AFTER")) and led_from == others != []


def _spans(terms: list[Term], answer: str) -> tuple[Span, ...]:
    """Neighbouring words make one span."""
    spans: list[Span] = []
    for start, end in sorted({(term.start, term.end) for term in terms}):
        if spans and answer[spans[-1][1] : start].strip() in ("", "a", "an", "the"):
            start = spans.pop()[0]
        spans.append((start, end))
    return tuple(spans)


def _stretch(terms: Iterable[Term]) -> tuple[Span, ...]:
    words = [term for term in terms if not is_gap(term)]
    return ((min(term.start for term in words), max(term.end for term in words)),)

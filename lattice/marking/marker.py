"""The marks that a rubric suggests for an answer, and the words that they rest on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

from lattice.marking.clauses import DENIALS, LINKS, Clause, read_clauses
from lattice.marking.lexicon import OPPOSITES, VOICES, senses
from lattice.marking.rubric import Keyword, Need, Rubric, read_keyword
from lattice.marking.terms import Term, own_words, read_terms

Flag = Literal["backwards", "recited", "listed", "opposite"]
Span = tuple[int, int]

SHORTEST_LIST = 3  # topics in an answer that has no other words
LONGEST_RUN = 4  # topics in a row within a sentence, not counting the names of bars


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


def suggest(rubric: Rubric, answer: str) -> Suggestion:
    """Each idea is earned by the first of its keywords that some clause of the answer says."""
    wanted, given, shown = _vocabulary(rubric)
    terms = read_terms(answer, wanted)
    listed = _listed(terms, shown)
    clauses = read_clauses([term for term in terms if term not in listed])
    backwards = [clause for clause in clauses if given and _is_backwards(clause, given)]
    clauses = [clause for clause in clauses if clause not in backwards]

    doubts = [Doubt("backwards", _whole(clause.terms)) for clause in backwards]
    doubts += [Doubt("listed", _whole(listed))] if listed else []
    matches = []
    for number, idea in enumerate(rubric.ideas):
        found = [
            (flag, keyword, words)
            for keyword in idea.keywords
            for clause in clauses
            for flag, words in _readings(read_keyword(keyword), clause, given, shown)
        ]
        if earned := [(keyword, words) for flag, keyword, words in found if flag is None]:
            matches.append(Match(number, earned[0][0], _spans(earned[0][1])))
        else:
            doubts += [Doubt(flag, _spans(words)) for flag, _, words in found[:1] if flag]
    if not matches and not doubts and len(figures := [c for c in clauses if _recites(c)]) > 0:
        doubts.append(Doubt("recited", _whole([term for c in figures for term in c.terms])))
    points = sum(rubric.ideas[match.idea].points for match in matches)
    return Suggestion(points, tuple(matches), tuple(dict.fromkeys(doubts)))


@lru_cache(maxsize=500)
def _vocabulary(rubric: Rubric) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The rubric's own words, and the meanings of what is given and of what is shown."""
    keywords = [keyword for idea in rubric.ideas for keyword in idea.keywords]
    given = {term.meaning for name in rubric.given for term in read_terms(name) if term.topic}
    shown = [term.senses for name in rubric.shown for term in read_terms(name)]
    return frozenset().union(*map(own_words, keywords)), frozenset(given), frozenset().union(*shown)


def _readings(
    keyword: Keyword, clause: Clause, given: frozenset[str], shown: frozenset[str]
) -> Iterator[tuple[Flag | None, list[Term]]]:
    """The words by which a clause says a keyword, with any reason for them not to count."""
    words: list[Term] = []
    denied = False
    for need in keyword.needs:
        said = [
            (term, term.denied != opposite)
            for term in clause.terms + clause.subject * bool(words or len(keyword.needs) > 1)
            for opposite in (False, True)
            if _meets(term, need, opposite, clause, given)
        ]
        if said:
            term, against = min(said, key=lambda each: each[1] != keyword.denied)
            words.append(term)
            denied |= against
        elif len(keyword.needs) == 1 or not _goes_without_saying(need, clause, given):
            return
    if not any(term in clause.terms for term in words):
        return
    if denied != keyword.denied:
        yield "opposite", words + clause.having(*DENIALS)
    elif _recites(clause) and all(term.meaning in shown | VOICES for term in words):
        yield "recited", words + clause.having("FIGURE")
    elif not keyword.common or clause.having("COMMON"):
        yield (
            None,
            words + clause.having(*DENIALS if keyword.denied else ["COMMON"] * keyword.common),
        )


def _meets(term: Term, need: Need, opposite: bool, clause: Clause, given: frozenset[str]) -> bool:
    meanings = {OPPOSITES.get(sense) for sense in term.senses} if opposite else term.senses
    if need.meanings.isdisjoint(meanings):
        return False
    # "Mostly the tonic" can only be about what comes next.
    likeliest = not term.role and term.meaning not in given and bool(clause.having("COMMON"))
    return not need.reached or term.role == "to" or likeliest


def _goes_without_saying(need: Need, clause: Clause, given: frozenset[str]) -> bool:
    """Asked what follows a fifth, "no parallels" will do, but "no parallel octaves" will not."""
    kinds = frozenset().union(*map(senses, need.meanings))
    rivals = [term for term in clause.topics if term.senses & kinds]
    return bool(need.meanings & given) and not need.reached and not rivals


def _recites(clause: Clause) -> bool:
    return bool(clause.having("FIGURE")) and not clause.having("COMMON", "ONLY", *DENIALS)


def _is_backwards(clause: Clause, given: frozenset[str]) -> bool:
    """Whether it says what leads to the given thing, when the chart shows what comes of it."""
    ours = [term for term in clause.topics if term.senses & given]
    others = [term for term in clause.topics if term not in ours]
    if any(term.role == "from" for term in ours):
        return False
    if clause.having("EARLIER"):
        return bool(others) and not ours and not clause.having("TO", "NEXT")
    led_from = any(term.role == "from" for term in others)
    if any(term.role == "to" for term in ours):
        return led_from or bool(clause.having("BEFORE"))
    opens_with_it = clause.terms[0].meaning == "IT" and not ours
    return opens_with_it and led_from and all(term.role == "from" for term in clause.topics)


def _listed(terms: list[Term], shown: frozenset[str]) -> list[Term]:
    """Terms that are only strung together, with nothing said about them."""
    judged = {"COMMON", *DENIALS}
    items = [list(run) for gap, run in groupby(terms, _is_gap) if not gap]
    # A lone "rare" is one more item, but "leaps rare" says something.
    verdicts = [t for item in items if 1 < len(item) < 5 for t in item if t.meaning in judged]
    glue = [t for t in terms if t in verdicts or _is_glue(t)]
    topics = [term for term in terms if term.topic]
    if not glue and len(topics) >= SHORTEST_LIST and len(items) != 2:
        return terms
    runs = (list(run) for glued, run in groupby(terms, lambda term: term in glue) if not glued)
    return [
        term
        for run in runs
        if sum(each.topic and each.meaning not in shown for each in run) > LONGEST_RUN
        for term in run
    ]


def _is_gap(term: Term) -> bool:
    return term.meaning in LINKS or term.meaning == "STOP"


def _is_glue(term: Term) -> bool:
    joins = ("BE", "DO", "TO", "AFTER", "BEFORE", "THAN", "IT", "BUT", "FIGURE")
    return term.meaning in joins or term.word in ("of", "in", "by", "between", "he")


def _spans(terms: list[Term]) -> tuple[Span, ...]:
    return tuple(sorted({(term.start, term.end) for term in terms}))


def _whole(terms: list[Term]) -> tuple[Span, ...]:
    words = [term for term in terms if not _is_gap(term)]
    return ((words[0].start, words[-1].end),)

"""What an answer must say to earn its points."""

from dataclasses import dataclass
from functools import lru_cache

from lattice.marking.clauses import read_clauses
from lattice.marking.lexicon import MODIFIERS
from lattice.marking.terms import own_words, read_terms


@dataclass(frozen=True)
class Idea:
    claim: str  # for people to read
    keywords: tuple[str, ...]  # any one of which earns the points
    points: float = 1


@dataclass(frozen=True)
class Rubric:
    ideas: tuple[Idea, ...]
    given: tuple[str, ...] = ()  # names for what a two-gram starts from
    shown: tuple[str, ...] = ()  # the names of the bars, which earn nothing beside their figures
    caption: str = ""  # the words over the chart, which earn nothing when copied

    @property
    def points(self) -> float:
        return sum(idea.points for idea in self.ideas)


@dataclass(frozen=True)
class Need:
    """One word of a keyword, or a choice of words."""

    meanings: frozenset[str]
    reached: bool  # it must be where the music goes


@dataclass(frozen=True)
class Keyword:
    needs: tuple[Need, ...]
    denied: bool
    common: bool  # the answer must say that it happens a lot
    sometimes: bool  # the answer may call it rare, so long as it happens


@lru_cache(maxsize=5000)
def read_keyword(text: str) -> Keyword:
    """A keyword is read just as an answer is. Raises ValueError if it names nothing to look for."""
    terms = read_terms(text, own_words(text))
    read_clauses(terms)
    needs: list[Need] = []
    for before, term in zip([None, *terms], terms, strict=False):
        if term.topic or term.meaning in MODIFIERS:
            if needs and before and before.meaning == "OR":
                needs[-1] = Need(needs[-1].meanings | {term.meaning}, needs[-1].reached)
            else:
                led = any(each.meaning == "TO" and each.start < term.start for each in terms)
                needs.append(Need(frozenset([term.meaning]), led and term.role == "to"))
    if not needs:
        raise ValueError(f"“{text}” is too general to be a keyword: add a musical word to it")
    denied = any(term.denied for term in terms)
    said = set() if denied else {term.meaning for term in terms}
    return Keyword(tuple(needs), denied, "COMMON" in said, "SOMETIMES" in said)

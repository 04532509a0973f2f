"""Finding keywords that are only strung together, with nothing said about them."""

from itertools import groupby

from lattice.marking.clauses import DENIALS, LINKS
from lattice.marking.terms import Term

SHORTEST_LIST = 3  # topics, in an answer that has no other words or that announces a list
LONGEST_RUN = 4  # topics in a row within a sentence, not counting the names of bars
LONGEST_ITEM = 4  # terms

VERDICTS = {"COMMON", "SOMETIMES", *DENIALS}
GLUE = {"BE", "DO", "TO", "AFTER", "BEFORE", "THAN", "IT", "OF", "BUT", "FIGURE", "ABOUT"}
GLUE_WORDS = {"by", "between", "with", "he", "resolves", "rises", "falls"}


def listed(terms: list[Term], shown: frozenset[str]) -> list[Term]:
    """`shown` has the names of the chart's bars, which a real sentence may well run through."""
    items = [list(run) for gap, run in groupby(terms, is_gap) if not gap]
    glue = {term for term in terms if term.meaning in GLUE or term.word in GLUE_WORDS}
    if len(items) > LONGEST_RUN:  # then "4–3" and "V–I" are only more names
        glue = {term for term in glue if term.word not in ("-", "–")}
    # A lone "rare" is one more item, but "leaps rare" says something.
    short = (item for item in items if 1 < len(item) <= LONGEST_ITEM)
    glue |= {term for item in short for term in item if term.meaning in VERDICTS}
    if not glue and len(items) != 2:
        # Three words with nothing between them may still be one name.
        fewest = SHORTEST_LIST + (len(items) == 1)
        return terms if sum(term.topic for term in terms) >= fewest else []

    found, announced = [], False
    for glued, group in groupby(terms, glue.__contains__):
        run = list(group)
        topics = [term for term in run if term.topic and term.meaning not in ("rise", "fall")]
        if glued:
            announced = run[-1].meaning == "ABOUT"
        elif sum(term.meaning not in shown for term in topics) > LONGEST_RUN or (
            announced and len(topics) > SHORTEST_LIST
        ):
            found += run
    return found


def is_gap(term: Term) -> bool:
    return term.meaning in LINKS or term.meaning == "STOP"

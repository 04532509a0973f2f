"""Matching what someone types against titles and names. This knows no Django."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

# Letters that Unicode does not split into a plain one and an accent, and signs that people spell.
PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
    | {"♯": "#", "♭": "b", "⁄": "/"}
)
UNSEEN = re.compile(r"[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff'‘’ʼ`]")
WORD = re.compile(r"[^\W\d_]+|\d+")

WHOLE, START, INSIDE, MISTYPED = 1.0, 0.8, 0.5, 0.4


def folded(text: str) -> str:
    """Without capitals, accents or apostrophes."""
    plain = UNSEEN.sub("", unicodedata.normalize("NFKD", text).casefold())
    return plain if plain.isascii() else plain.translate(PLAIN)


@lru_cache(maxsize=1 << 15)
def words_in(text: str) -> tuple[str, ...]:
    """Digits part from letters, so that "bwv269" and "BWV 269" are alike."""
    return tuple(WORD.findall(folded(text)))


def meanings(typed: str, known: Collection[str], forgiving: bool) -> dict[str, float]:
    """The known words that a typed one may be, each with how well it fits."""
    found = dict.fromkeys(_near(typed, known) if forgiving else (), MISTYPED)
    # Chinese and Japanese leave no spaces, so any part of a word will do.
    anywhere = not typed.isdigit() and (len(typed) > 3 or not typed.isascii())
    for word in (word for word in known if typed in word):
        if word.startswith(typed):
            found[word] = WHOLE if word == typed else START
        elif anywhere:
            found[word] = INSIDE
    return found


def _near(typed: str, known: Collection[str]) -> list[str]:
    """Words that are a slip or two away, or begin so: the typing may be unfinished."""
    if len(typed) < 4 or typed.isdigit():
        return []
    words, slips = list(known), 1 if len(typed) < 7 else 2
    forms = [words, [word[: len(typed)] for word in words]] if len(typed) > 4 else [words]
    return [
        words[index]
        for form in forms
        for _, _, index in process.extract(
            typed, form, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
    ]


def sort_key(text: str) -> tuple[bool, tuple[str, ...]]:
    """Dictionary order, with "No. 2" before "No. 10" and blanks last."""
    words = words_in(text)
    return not words, tuple(word.zfill(12) if word.isdigit() else word for word in words)

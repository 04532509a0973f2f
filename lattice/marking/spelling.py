"""Mending slips of the finger, and words spelt as they sound."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from lattice.marking.lexicon import SPELLINGS, STEMS, stem

SHORTEST_GUESS = 5  # shorter words are too like each other to guess at
LONG = 7  # letters, from which a word may be two out
SOUNDS = {"ph": "f", "que?|ck|k|ch": "c", "z": "s", "e[ey]|ea|y": "i", r"(\w)\1": r"\1"}


@lru_cache(maxsize=20_000)
def mended(word: str, wanted: frozenset[str]) -> str:
    """The word of the lexicon, or of `wanted`, that this one was meant to be. Or else itself."""
    spelt, sounded = _known(wanted)
    if (
        len(word) < 3
        or not word.isalpha()
        or word in spelt
        or stem(word) in STEMS
        or word in _english()
    ):
        return word
    forms = dict.fromkeys([word, word.removesuffix("s")])
    for known, tried in ((spelt, forms), (sounded, map(_sound, forms))):
        for form in tried:
            most = 0 if len(form) < SHORTEST_GUESS - 1 else 1 + (len(form) >= LONG)
            near = process.extract(form, list(known), scorer=OSA.distance, score_cutoff=most)
            for guess, distance, _ in near:
                if not distance or (guess[0] == form[0] and len(guess) >= SHORTEST_GUESS):
                    return known[guess]
    return word


@cache
def _english() -> SpellChecker:
    """A real word is left alone, or "accent" would be taken for "absent"."""
    return SpellChecker()


@lru_cache(maxsize=200)
def _known(wanted: frozenset[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The known words, by their spellings and by their sounds."""
    words = sorted(SPELLINGS | wanted)
    inflected = {re.sub("(e|ion)?$", "ed", word, count=1): word for word in words if len(word) > 5}
    spelt = {word: word for word in words} | inflected
    sounded = {_sound(form): word for form, word in spelt.items() if len(word) > 2}
    return spelt, sounded


def _sound(word: str) -> str:
    for letters, sound in SOUNDS.items():
        word = re.sub(letters, sound, word)
    return word

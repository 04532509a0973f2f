"""What words and phrases mean, from lexicon.toml. Grammar has its meanings in capitals."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

import snowballstemmer

_TABLES = tomllib.loads((files(__package__) / "lexicon.toml").read_text("utf-8"))
_SECTIONS = ("topics", "modifiers", "actions", "qualities", "grammar")


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def _entries(*sections: str) -> Iterator[tuple[list[str], str]]:
    for section in sections:
        for meaning, forms in _TABLES[section].items():
            yield from ((form.split(), meaning) for form in re.split(r",\s+", forms))


def _phrases() -> dict[str, list[tuple[list[str], str]]]:
    """By their first word, the longest first."""
    found = defaultdict(list)
    for words, meaning in sorted(_entries(*_SECTIONS), key=lambda entry: -len(entry[0])):
        if len(words) > 1:
            keys = [word if word.startswith("{") else stem(word) for word in words]
            found[keys[0]].append((keys, meaning))
    return dict(found)


SYMBOLS = {words[0]: meaning for words, meaning in _entries("symbols")}
WORDS = {words[0]: meaning for words, meaning in _entries(*_SECTIONS) if len(words) == 1}
STEMS = {stem(word): meaning for word, meaning in reversed(WORDS.items())}
PHRASES = _phrases()
SPELLINGS = frozenset(word for words, _ in _entries(*_SECTIONS) for word in words if word.isalpha())
MODIFIERS = frozenset(_TABLES["modifiers"])
ACTIONS = frozenset(_TABLES["actions"])
TOPICS = frozenset(_TABLES["topics"]) | ACTIONS
OPPOSITES: dict[str, str] = _TABLES["opposites"] | {b: a for a, b in _TABLES["opposites"].items()}

NOTE = re.compile(r"([a-g][#b]?)(?: (major|minor|diminished|seventh|minor seventh)|\d)?")


@lru_cache(maxsize=20_000)
def senses(meaning: str) -> frozenset[str]:
    """A meaning and all that are broader: a major third is a third, and G7 is a chord on G."""
    broader = list(_TABLES["broader"].get(meaning, []))
    if (note := NOTE.fullmatch(meaning)) and note[1] != meaning:
        broader += [note[1], *["diminished"] * (note[2] == "diminished")]
    return frozenset([meaning]).union(*map(senses, broader))

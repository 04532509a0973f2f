"""Text as a row of meanings, whatever its spelling, abbreviations and musical shorthand."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from lattice.marking import lexicon
from lattice.marking.lexicon import stem
from lattice.marking.spelling import mended

TOKEN = re.compile(
    r"""(?P<FIGURE>\d+(?:[.,]\d+)?\s?%|\d*\.\d+)
    |(?P<word>[vV]7?/[vV]\b|[vV]?[4-7]/[2-5]\b|[#♯][1-7]|[^\W_]+(?:['’][a-zA-Z]+)?[#♯♭]?(?:[^\W_]+)?
        |-+>|=>|>+|→|//|[/&+=])
    |(?P<STOP>[.!?;\n]+)
    |(?P<COMMA>[,:()\[\]•|]|\s[-–—]+\s|—)
    |(?P<dash>[-–])""",
    re.VERBOSE,
)
NOTE = re.compile(r"([a-g][#b]?)(m7|min7|m|min|maj|dim|7|[2-6])?")
QUALITIES = {"m7": "minor seventh", "min7": "minor seventh", "m": "minor", "min": "minor"}
QUALITIES |= {"maj": "major", "dim": "diminished", "7": "seventh"}
ACCIDENTALS = {stem("sharp"): "#", stem("flat"): "b", stem("natural"): ""}
NUMERAL = re.compile(r"(?:[iv]+o?|[a-g][#b]?m?)\d*(?:/\w+)?|\d")
ARTICLES = {"a", "an", "the"}
ADVERBS = {"very", "really", "quite", "pretty", "just", "also", "actually", "almost", "nearly"}
ADVERBS |= {"usually", "mostly", "normally", "generally", "always", "often"}
MOST_SKIPPED = 2  # adverbs within a phrase

Role = Literal["from", "to", "within", ""]  # in a move from one thing to the next


@dataclass(eq=False)
class Term:
    meaning: str
    start: int
    end: int
    word: str = ""  # as it was spelt, or should have been
    topic: bool = False  # whether it is something musical, that can be claimed or denied
    denied: bool = False
    softly: bool = False  # it is said to be rare, which still allows that it happens
    role: Role = ""
    senses: frozenset[str] = field(default=frozenset(), repr=False)


def read_terms(text: str, wanted: frozenset[str] = frozenset()) -> list[Term]:
    """`wanted` has a rubric's own words, which count as topics and whose slips are mended too."""
    terms = _notes(_shorthand(list(_words(text, wanted)), text))
    terms = _phrases(_phrases(terms))  # one phrase can be a word of another
    own = set(map(stem, wanted))
    for term in terms:
        named = term.meaning in lexicon.TOPICS or lexicon.NOTE.fullmatch(term.meaning)
        term.topic = bool(named) or term.meaning in own
        term.senses = lexicon.senses(term.meaning)
    return terms


def own_words(text: str) -> frozenset[str]:
    """The words of a keyword that the lexicon lacks. Failing any topic, its verbs: "expands"."""
    terms = read_terms(text)
    own = [t for t in terms if t.meaning == stem(t.word) and t.meaning not in lexicon.MODIFIERS]
    if not own and not any(term.topic for term in terms):
        own = [term for term in terms if term.meaning == "DO"]
    return frozenset(term.word for term in own if not term.topic)


def _words(text: str, wanted: frozenset[str]) -> Iterator[Term]:
    own = set(map(stem, wanted))
    for found in TOKEN.finditer(text):
        if found.lastgroup != "word":
            yield Term(str(found.lastgroup), *found.span(), found[0].strip())
            continue
        spelt = unicodedata.normalize("NFKC", found[0]).replace("♯", "#").replace("♭", "b")
        spelt = re.sub(r"['’]", "", re.sub(r"(?<=\w{3})(?<!hat)(?<!ere)['’]s$", "", spelt))
        spelt = re.sub(r"(?<=\d)s$", "", spelt)  # P5s
        word = mended(spelt.casefold(), wanted)
        meaning = lexicon.SYMBOLS.get(spelt) or lexicon.WORDS.get(word)
        if note := not meaning and word != "am" and NOTE.fullmatch(word):
            quality = note[2] and (f" {QUALITIES[note[2]]}" if note[2] in QUALITIES else note[2])
            meaning = note[1] + (quality or "")
        plain = re.sub(r"(?<=\d\w\w)s$", "", word)  # 5ths
        meaning = meaning or lexicon.STEMS.get(stem(plain)) or stem(word)
        yield Term(stem(word) if stem(word) in own else meaning, *found.span(), word)


def _shorthand(terms: list[Term], text: str) -> list[Term]:
    """Tell the note A, chord I and the dash of V–I from an article, a pronoun and a hyphen."""
    edge = Term("STOP", 0, 0)
    row, kept = [edge, *terms, edge, edge], []
    for before, term, after, later in zip(row, terms, row[2:], row[3:], strict=False):
        if term.meaning == "dash" or term.word in ("-", "–"):
            if NUMERAL.fullmatch(before.word) and NUMERAL.fullmatch(after.word):
                term.meaning = "TO"
            elif term.meaning == "dash":
                continue
        elif term.word == "i" and not _is_numeral(before, after):
            term.meaning = "FILLER"
        elif term.word == "do" and before.word in ("to", "by", "->", "→"):
            term.meaning = "tonic" if before.word != "to" or after.meaning == "STOP" else "DO"
        elif term.word == "am" and before.word != "i":
            term.meaning = "a minor"
        elif term.word in ARTICLES:
            capital = text[term.start] == "A" and before.meaning != "STOP"
            if term.word != "a" or not (capital or _is_note(after, later)):
                continue
        kept.append(term)
    return kept


def _is_numeral(before: Term, after: Term) -> bool:
    led = before.meaning in ("TO", "dash") or before.word in ("chord", "chords", "by", "the")
    ends = after.meaning in ("STOP", "COMMA", "dash", "AND", "OR", "TO")
    return led or ends or after.word in ("chord", "is", "comes", "goes")


def _is_note(after: Term, later: Term) -> bool:
    """Of a small "a", or one that starts a sentence: "a minor" is a key, "a minor third" is not."""
    if after.meaning in ("major", "minor"):
        noun = "simple interval" in lexicon.senses(later.meaning) or later.meaning == "OR"
        return not noun and later.word not in ("chord", "triad", "key", "one", "scale", "piece")
    return after.meaning in ("STOP", "COMMA", "BE", "AND", "OR", "FIGURE") or after.word == "goes"


def _notes(terms: list[Term]) -> list[Term]:
    """Join "F sharp" and "A minor" into one term each."""
    kept: list[Term] = []
    for term in terms:
        last = kept[-1].meaning if kept else ""
        if len(last) == 1 and last in "abcdefg" and stem(term.word) in ACCIDENTALS:
            ending = ACCIDENTALS[stem(term.word)]
        elif re.fullmatch("[a-g][#b]?", last) and term.meaning in ("major", "minor", "diminished"):
            ending = f" {term.meaning}"
        elif re.fullmatch("[a-g][#b]?( minor)?", last) and term.word in ("7", "seven", "seventh"):
            ending = " seventh"
        else:
            kept.append(term)
            continue
        kept[-1] = Term(last + ending, kept[-1].start, term.end)
    return kept


def _phrases(terms: list[Term]) -> list[Term]:
    keys = [{stem(term.word), f"{{{term.meaning}}}"} for term in terms]
    kept, at = [], 0
    while at < len(terms):
        phrases = (each for first in sorted(keys[at]) for each in lexicon.PHRASES.get(first, ()))
        fitting = [
            (places, meaning)
            for words, meaning in phrases
            if (places := _fit(words, terms, keys, at))
        ]
        places, meaning = max(fitting, key=lambda each: len(each[0]), default=([at], ""))
        kept += [terms[i] for i in range(at, places[-1]) if i not in places]
        kept.append(Term(meaning, terms[at].start, terms[places[-1]].end) if meaning else terms[at])
        at = places[-1] + 1
    return kept


def _fit(words: list[str], terms: list[Term], keys: list[set[str]], at: int) -> list[int]:
    """Where each word of a phrase is, if it starts here. Adverbs may come between them."""
    places: list[int] = []
    for i in range(at, min(at + len(words) + MOST_SKIPPED, len(terms))):
        if words[len(places)] in keys[i]:
            places.append(i)
            if len(places) == len(words):
                return places
        elif terms[i].word not in ADVERBS:
            break
    return []

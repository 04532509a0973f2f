"""Chords as people type them, and an accompaniment that plays them under a melody.

>>> [len(bar) for bar in parse_progression("C | Am F | G7")]
[1, 2, 1]
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, pairwise

from lattice.fragments import Texture, decompose, recompose
from music import Bar, Chord, Song, analyse
from music.formats.chord_symbols import Symbol, read_symbol

Progression = list[list[Symbol]]  # bar by bar

AGAIN = ("%", "/", ".")  # the chord before, once more
# A hyphen parts two chords, except where it means minor, as in C-7.
BETWEEN_CHORDS = re.compile(r"[\s,;–—→>]+|-+(?=\s*[A-G>])|(?<=\s)-+")


def parse_progression(text: str) -> Progression:
    """Bars are parted by `|`. With none, each chord lasts a bar. Raises ValueError."""
    # Pasted text brings wide letters and marks that cannot be seen.
    text = "".join(
        c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf"
    )
    bars = [list(filter(None, BETWEEN_CHORDS.split(bar))) for bar in re.split(r"[|\r\n]", text)]
    if "|" not in text:
        bars = [[word] for bar in bars for word in bar]
    has_capitals = any(word[0].isupper() for bar in bars for word in bar)
    heard: list[Symbol] = []
    progression = []
    for bar in filter(None, bars):
        for word in bar:
            heard.append(heard[-1] if heard and word in AGAIN else _symbol(word, has_capitals))
        progression.append(heard[-len(bar) :])
    if not progression:
        raise ValueError("Type some chords, such as C | Am | F G | C.")
    return progression


def accompany(melody: Song, progression: Progression, texture: Texture, first_bar: int = 1) -> Song:
    """The progression in a texture, from `first_bar` and round again until the melody ends."""
    bars = [bar for bar in melody.bars if bar.number >= first_bar]
    chords = tuple(
        chord for bar, symbols in zip(bars, cycle(progression)) for chord in _share(bar, symbols)
    )
    if not chords:
        raise ValueError(f"The melody ends before bar {first_bar}.")
    sheet = replace(melody, chords=chords)
    own = decompose(sheet, replace(analyse(sheet), chords=chords))
    mix = recompose(melody=own.melody, rhythm=own.rhythm, harmony=own.harmony, texture=texture)
    return mix.song.only(*(index for index, role in enumerate(mix.roles) if role != "lead"))


def _symbol(word: str, has_capitals: bool) -> Symbol:
    capitalised = word[0].upper() + word[1:]
    # Among capitals, some people write a small letter for a minor chord and some by accident.
    if has_capitals and re.fullmatch(r"[a-g][#b♯♭]?7?", word):
        root = capitalised.removesuffix("7")
        raise ValueError(f"“{word}” could be major or minor. Write {root} or {root}m.")
    if symbol := read_symbol(capitalised):
        return symbol
    raise ValueError(f"“{word[:20]}” is not a chord. Use letters, as in C, F#m, Bb7 or G/B.")


def _share(bar: Bar, symbols: list[Symbol]) -> Iterator[Chord]:
    """Chords change on beats where there are enough, and the first takes any that are spare."""
    length, count = bar.end - bar.start, len(symbols)
    unit = bar.metre.beat if count * bar.metre.beat <= length else length // count
    each = length // unit // count * unit
    edges = [bar.start, *(bar.end - each * left for left in reversed(range(count)))]
    for (start, end), (root, quality, bass) in zip(pairwise(edges), symbols, strict=True):
        yield Chord(start, end, root, quality, bass)

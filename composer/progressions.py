"""Chords as people type them, and an accompaniment that plays them under a melody.

>>> [len(bar) for bar in parse_progression("C | Am F | G7")]
[1, 2, 1]
>>> parse_bar("vi F", Key(0))
[(9, 'minor', None), (5, 'major', None)]
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, pairwise

from composer.numerals import read_numeral
from lattice.fragments import Texture, decompose, recompose
from music import Bar, Chord, Key, Metre, Song, analyse
from music.formats.chord_symbols import Symbol, read_symbol

Progression = list[list[Symbol]]  # bar by bar

MOST_IN_A_BAR = 8
AGAIN = ("%", "/", ".")  # the chord before, once more
# A hyphen parts two chords, except where it means minor, as in C-7.
BETWEEN_CHORDS = re.compile(
    r"[\s,;–—→>]+|-+(?=\s*[A-G>IViv]|[b♭#♯][IViv])|(?<=\d)-(?=[1-7])|(?<=\s)-+"
)


def parse_progression(text: str, key: Key | None = None) -> Progression:
    """Bars are parted by `|`. With none, each chord lasts a bar. Raises ValueError.

    Numerals are read only where there is a key to read them in.
    """
    # Pasted text brings wide letters and marks that cannot be seen.
    text = "".join(
        c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf"
    )
    bars = [list(filter(None, BETWEEN_CHORDS.split(bar))) for bar in re.split(r"[|\r\n]", text)]
    if "|" not in text:
        bars = [[word] for bar in bars for word in bar]
    has_capitals = any(word[0] in "ABCDEFG" for bar in bars for word in bar)
    heard: list[Symbol] = []
    progression = []
    for bar in filter(None, bars):
        for word in bar:
            again = heard and word in AGAIN
            heard.append(heard[-1] if again else _symbol(word, key, has_capitals))
        progression.append(heard[-len(bar) :])
    if not progression:
        raise ValueError("Type some chords, such as C | Am | F G | C.")
    return progression


@lru_cache(maxsize=4096)  # every edit to an arrangement checks all its bars
def parse_bar(text: str, key: Key) -> tuple[Symbol, ...]:
    """The chords that share one bar: none if it holds the chord before. Raises ValueError."""
    if not text.strip("".join(AGAIN) + "-| \t\r\n\u00a0"):
        return ()
    bar, *others = parse_progression(f"|{text}", key)
    if others:
        raise ValueError("Give each bar its own box. Chords that share a bar need only a space.")
    if len(bar) > MOST_IN_A_BAR:
        raise ValueError(f"A bar has room for {MOST_IN_A_BAR} chords.")
    return tuple(bar)


def lay_chords(typed: Mapping[int, str], key: Key, metre: Metre, bars: int) -> tuple[Chord, ...]:
    """What is typed in a section's bars, numbered from 1, as chords that fill it from tick 0.

    An empty bar holds the chord before. After the last chord the phrase is filled out, and goes
    round again: three chords make four bars, unless only three divide the section.
    """
    read = {bar: parse_bar(text, key) for bar, text in typed.items() if 1 <= bar <= bars}
    if not any(read.values()):
        return ()
    last = max(bar for bar in read if typed[bar].strip())
    phrase = last if last <= 2 else -(-last // 4) * 4
    if bars % phrase and not bars % last:
        phrase = last
    held = read[max(bar for bar in read if read[bar])][-1]
    chords: list[Chord] = []
    for index in range(bars):
        symbols = read.get(index % phrase + 1) or [held]
        held = symbols[-1]
        chords += _share(Bar(index + 1, index * metre.bar, (index + 1) * metre.bar, metre), symbols)
    return tuple(chords)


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
    mix = recompose(
        melody=own.melody,
        rhythm=own.rhythm,
        harmony=own.harmony,
        texture=texture,
        priority=("harmony",),
    )
    return mix.song.only(*(index for index, role in enumerate(mix.roles) if role != "lead"))


def _symbol(word: str, key: Key | None, has_capitals: bool) -> Symbol:
    if key and (numeral := read_numeral(word, key)):
        return numeral
    capitalised = word[0].upper() + word[1:]
    # Among capitals, some people write a small letter for a minor chord and some by accident.
    if has_capitals and re.fullmatch(r"[a-g][#b♯♭]?7?", word):
        root = capitalised.removesuffix("7")
        raise ValueError(f"“{word}” could be major or minor. Write {root} or {root}m.")
    if symbol := read_symbol(capitalised):
        return symbol
    numerals = ", or numerals, as in I, vi or V7" if key else ""
    raise ValueError(
        f"“{word[:20]}” is not a chord. Use letters, as in C, F#m, Bb7 or G/B{numerals}."
    )


def _share(bar: Bar, symbols: Sequence[Symbol]) -> Iterator[Chord]:
    """Chords change on beats where there are enough, and the first takes any that are spare."""
    length, count = bar.end - bar.start, len(symbols)
    unit = bar.metre.beat if count * bar.metre.beat <= length else length // count
    each = length // unit // count * unit
    edges = [bar.start, *(bar.end - each * left for left in reversed(range(count)))]
    for (start, end), (root, quality, bass) in zip(pairwise(edges), symbols, strict=True):
        yield Chord(start, end, root, quality, bass)

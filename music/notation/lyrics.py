"""Set a song's lines of words under the notes of its tune.

A line lasts until the next, or to the end of its bar. Words are divided only at their own hyphens,
so "hap-py" is written over two notes. An undivided word is given a note for each group of vowels,
which places the next word.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from music.notation.staves import BASSES
from music.song import Song, Text

PIECE = re.compile(r"[^\s-]+(-(?=[^\s-]|$))?|-+")
VOWELS = re.compile(r"[aeiouyà-öù-ü]+")
SILENT_E = re.compile(r"(?<=[^aeiou])(?<![^aeiou]l)e$")


class Syllable(NamedTuple):
    """What is sung to one note: part of a word, a word, or several where notes are too few."""

    text: str
    runs_on: bool  # its word goes on at the next syllable


def sung_part(song: Song) -> int | None:
    """The first part that plays mostly one note at a time, and is neither drums nor a bass."""
    for index, part in enumerate(song.parts):
        single = len(np.unique(part.notes.onset)) > 0.75 * len(part.notes)
        if single and not part.drums and part.program not in BASSES:
            return index
    return None


def with_parts(song: Song, *parts: int) -> Song:
    """Like `Song.only`, but the words go with the part that sings them."""
    chosen = song.only(*parts)
    return chosen if sung_part(song) in (None, *parts) else wordless(chosen)


def wordless(song: Song) -> Song:
    return replace(song, texts=tuple(text for text in song.texts if text.kind != "lyric"))


def underlay(song: Song, onsets: Sequence[int]) -> tuple[dict[int, Syllable], list[Text]]:
    """The syllable for each of the tune's sorted `onsets`, and the lines that have no notes."""
    lines = sorted((text for text in song.texts if text.kind == "lyric"), key=lambda t: t.start)
    limits = sorted({line.start for line in lines} | {bar.end for bar in song.bars})
    sung: dict[int, Syllable] = {}
    spoken = []
    for line in lines:
        end = min(limits[bisect_right(limits, line.start) :][:1], default=line.start)
        notes = onsets[bisect_left(onsets, line.start) : bisect_left(onsets, end)]
        if notes and notes[0] not in sung:
            sung |= _share(line.words, notes)
        else:
            spoken.append(line)
    return sung, spoken


def _share(words: str, notes: Sequence[int]) -> dict[int, Syllable]:
    pieces = [found[0] for found in PIECE.finditer(words)]
    *places, total = accumulate(map(_beats, pieces), initial=0)
    result: dict[int, Syllable] = {}
    for piece, place in zip(pieces, places, strict=True):
        note = notes[place * len(notes) // total if total > len(notes) else place]
        runs_on = piece.endswith("-") and bool(piece.strip("-"))
        before = result.get(note)
        start = before.text + " " * (not before.runs_on) if before else ""
        result[note] = Syllable(start + (piece[:-1] if runs_on else piece), runs_on)
    return result


def _beats(piece: str) -> int:
    """About how many syllables it has."""
    letters = re.sub(r"\W", "", piece.lower())
    return max(len(VOWELS.findall(SILENT_E.sub("", letters))), 1)

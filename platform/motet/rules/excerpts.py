"""A few bars to see and hear, with some notes marked."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Self

from lattice import explore
from lattice.rules import Collection
from motet.library import exports, revisions
from motet.library.engraving import in_key
from motet.library.playable import Playable
from motet.rules.models import Style
from motet.schema import Schema
from music import QUARTER, Analysis, Key, Song, analyse
from music.notation import engrave

Analysed = tuple[Song, Analysis]
Ticks = Iterable[tuple[int, int]]  # notes, by their onsets in ticks and their pitches
Marked = tuple[float, int] | tuple[float, int, int]  # onset, pitch and, to tell a unison, part

A_PAGE = 4  # passages
FEW_BARS = 5  # which fit in half a page
BARS_A_LINE = 8
WIDTH = 1120  # CSS pixels, for more bars than that


class Excerpt(Schema):
    title: str = ""
    caption: str = ""
    song: Playable
    svg: str
    wide: bool
    marked: list[Marked]  # the notes in question
    given: list[Marked]  # the notes that led to them

    @classmethod
    def of(
        cls,
        source: Analysed,
        bars: tuple[int, int],
        marked: Ticks = (),
        given: Ticks = (),
        shift: int = 0,
        **words: str,
    ) -> Self:
        """The bars keep their numbers, are moved by `shift` semitones, and start at time 0."""
        song, analysis = source
        start, number = song.span(*bars)[0], max(bars[0], 1)
        song = in_key(song, analysis).excerpt(*bars).transposed(shift)
        key = Key.on((analysis.key.tonic + shift) % 12, analysis.key.mode)
        view = Playable.of_song(song, replace(analysis, key=key, chords=()))
        for bar in view.bars:
            bar.number += number - 1

        def moved(notes: Ticks) -> list[Marked]:
            return [(round((tick - start) / QUARTER, 4), pitch + shift) for tick, pitch in notes]

        wide = len(song.bars) > FEW_BARS
        svg = exports.engraved(
            engrave, song, WIDTH if len(song.bars) > BARS_A_LINE else None, number
        )
        return cls(song=view, svg=svg, wide=wide, marked=moved(marked), given=moved(given), **words)

    @classmethod
    def of_song(cls, song: Song) -> Self:
        return cls.of((song, analyse(song)), (1, song.bars[-1].number))


class Excerpts(Schema):
    about: str
    total: int
    start: int
    page: int = A_PAGE
    items: list[Excerpt]

    @classmethod
    def of(
        cls, found: explore.Passages, music: Collection, load: Callable[[str], Analysed]
    ) -> Self:
        """They are in the key that they were counted in, so that the labels match the notes."""
        shifts = {piece.key: piece.shift for piece in music.pieces}
        items = [
            Excerpt.of(
                load(each.piece),
                (each.first_bar, each.last_bar),
                each.marked,
                each.given,
                shifts[each.piece],
                title=each.title,
                caption=_caption(each, shifts[each.piece]),
            )
            for each in found.items
        ]
        return cls(about=found.about, total=found.total, start=found.start, items=items)


def songs_of(style: Style) -> Callable[[str], Analysed]:
    """A style's songs, by their keys."""
    return lambda key: _unpack(bytes(style.members.values_list("song", flat=True).get(key=key)))


def _caption(passage: explore.Passage, shift: int) -> str:
    place = f"Bar {passage.bar}" if passage.bar else "Pickup"
    return f"{place}: {passage.caption}" + (f" (moved from {passage.key})" if shift else "")


_unpack = lru_cache(maxsize=16)(revisions.unpack)

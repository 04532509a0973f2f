"""A few bars to see and hear, with some notes marked."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Self

from lattice import explore
from motet.library import exports
from motet.library.playable import Playable
from motet.rules.models import Style
from motet.schema import Schema
from music import QUARTER, Song, analyse, storage

Ticks = Iterable[tuple[int, int]]  # notes, by their onsets in ticks and their pitches

NARROW, WIDE = 400, 720  # CSS pixels


class Excerpt(Schema):
    title: str = ""
    caption: str = ""
    song: Playable
    svg: str
    marked: list[tuple[float, int]] = []  # the notes in question, by onset and pitch
    given: list[tuple[float, int]] = []  # the notes that led to them

    @classmethod
    def of(
        cls,
        packed: bytes,
        bars: tuple[int, int],
        marked: Ticks = (),
        given: Ticks = (),
        width: int = NARROW,
        **words: str,
    ) -> Self:
        """Times count from the start of the bars, which keep their numbers."""
        song, analysis = _unpack(packed)
        assert analysis is not None
        start = song.span(*bars)[0]
        view = Playable.of_song(song.excerpt(*bars), replace(analysis, chords=()))
        for bar in view.bars:
            bar.number += max(bars[0], 1) - 1

        def timed(notes: Ticks) -> list[tuple[float, int]]:
            return [(round((tick - start) / QUARTER, 4), pitch) for tick, pitch in notes]

        svg = exports.engraved(packed, *bars, width)
        return cls(song=view, svg=svg, marked=timed(marked), given=timed(given), **words)

    @classmethod
    def of_song(cls, song: Song) -> Self:
        return cls.of(storage.pack(song, analyse(song)), (1, song.bars[-1].number), width=WIDE)


class Excerpts(Schema):
    about: str
    total: int
    start: int
    items: list[Excerpt]

    @classmethod
    def of(cls, found: explore.Passages, packed: Callable[[str], bytes]) -> Self:
        items = [
            Excerpt.of(
                packed(each.piece),
                (each.first_bar, each.last_bar),
                each.marked,
                each.given,
                title=each.title,
                caption=f"Bar {each.bar}, in {each.key}: {each.caption}",
            )
            for each in found.items
        ]
        return cls(about=found.about, total=found.total, start=found.start, items=items)


def pieces_of(style: Style) -> Callable[[str], bytes]:
    """A style's packed songs, by their keys."""
    return lambda key: bytes(style.members.values_list("song", flat=True).get(key=key))


_unpack = lru_cache(maxsize=16)(storage.unpack)

"""A range of a song's bars, as its page takes them apart."""

from typing import Annotated

from pydantic import Field

from composer import Source
from composer.arrangement import MOST_BARS, Bars
from lattice.fragments import Join, Kind
from motet.errors import RefusedError, refusing
from motet.library import cards, exports, revisions
from motet.library.engraving import engrave_excerpt
from motet.library.glimpses import Glimpse, glimpses
from motet.library.playable import Playable
from motet.schema import Schema
from music.pitch import Mode
from music.song import cut_chords


class PassageQuery(Schema):
    start: Annotated[int, Field(ge=0)]
    end: Annotated[int, Field(ge=0)]

    @property
    def bars(self) -> Bars:
        return not_too_long((self.start, self.end))


class PassagePageQuery(PassageQuery, exports.PageQuery):
    pass


class PassageKey(Schema):
    tonic: int  # a pitch class
    mode: Mode


class PassageView(Schema):
    glimpses: dict[Kind, Glimpse]
    key: PassageKey
    chords: dict[int, str]  # the symbols in each bar


def not_too_long(bars: Bars) -> Bars:
    if bars[1] - bars[0] >= MOST_BARS:
        raise RefusedError(f"Choose {MOST_BARS} bars or fewer.")
    return bars


def passage(revision_id: str, bars: Bars) -> PassageView:
    song, analysis = revisions.load(revision_id)
    with refusing():
        start, end = song.span(*bars)
    chords = {
        bar.number: " ".join(
            chord.symbol(analysis.key) for chord in cut_chords(analysis.chords, bar.start, bar.end)
        )
        for bar in song.bars
        if start <= bar.start < end
    }
    fragments = revisions.fragments_of(Source(song=revision_id, bars=bars))
    key = PassageKey(tonic=analysis.key.tonic, mode=analysis.key.mode)
    return PassageView(glimpses=glimpses(fragments), key=key, chords=chords)


def notes(revision_id: str, name: Kind | Join, bars: Bars) -> Playable:
    """A fragment alone, with the bar numbers that it has in its song."""
    playable = cards.alone(revision_id, name, bars)
    for bar in playable.bars:
        bar.number += _bars_before(bars)
    return playable


def notation(revision_id: str, name: Kind | Join, page: PassagePageQuery) -> exports.Page:
    song = cards.isolated(revision_id, name, page.bars).song
    first, last = (bar - _bars_before(page.bars) for bar in (page.first, page.last))
    svg = exports.engraved(engrave_excerpt, song, first, last, page.width, page.first)
    return exports.Page(svg=svg)


def _bars_before(bars: Bars) -> int:
    return max(bars[0] - 1, 0)

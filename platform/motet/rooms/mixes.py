"""An arrangement's notes and flow, as a page shows them. Times are in quarter notes."""

from collections.abc import Sequence
from dataclasses import replace

import composer
from composer import Arrangement, Kind, Rendition, Tonality
from composer.rendering import Span, lead_flows
from motet.errors import refusing
from motet.flow import FlowView
from motet.library.playable import Playable, Role
from motet.rooms.sources import LIBRARY
from motet.schema import Schema
from music import QUARTER, Song
from scoring import Flow


class Concession(Schema):
    bar: int
    words: str
    kind: Kind  # the fragment that gave way


class SpanView(Schema):
    """One playing of a section."""

    section: str
    name: str
    start: float
    end: float
    first_bar: int
    bars: int
    key: Tonality
    metre: tuple[int, int]
    tracks: dict[str, str]  # the track of each written part

    @classmethod
    def of(cls, span: Span, name: str) -> "SpanView":
        passage, metre = span.passage, span.passage.song.main_metre
        return cls(
            section=span.section,
            name=name,
            start=span.start / QUARTER,
            end=span.end / QUARTER,
            first_bar=span.first_bar,
            bars=passage.bars,
            key=Tonality.of(passage.key),
            metre=(metre.numerator, metre.denominator),
            tracks={id: to for id, to in zip(passage.written, span.tracks, strict=True) if id},
        )


class Track(Schema):
    name: str
    channel: str  # its key in the arrangement's mixer
    role: Role
    program: int


class Mix(Schema):
    song: Playable  # as it is heard
    flow: FlowView
    key: Tonality  # the first section's
    spans: list[SpanView]
    tracks: list[Track]  # the muted and the empty too
    lyrics: list[tuple[float, str]]
    concessions: list[Concession]


def rendered(arrangement: Arrangement) -> Rendition:
    with refusing():
        return composer.render(arrangement, LIBRARY)


def as_heard(audible: Rendition, swing: int) -> Playable:
    return Playable.of_mix(replace(audible, song=composer.swung(audible.song, swing)))


def mix(arrangement: Arrangement) -> tuple[Song, Mix]:
    """The song as it is written down, and all that a page needs."""
    return mixes([arrangement])[0]


def mixes(arrangements: Sequence[Arrangement]) -> list[tuple[Song, Mix]]:
    """`mix` of each, with one call to the model."""
    made = [rendered(arrangement) for arrangement in arrangements]
    audible = list(map(composer.mixed, made, arrangements))
    return list(map(_mix, arrangements, made, audible, lead_flows(audible)))


def _mix(
    arrangement: Arrangement, made: Rendition, audible: Rendition, flow: Flow
) -> tuple[Song, Mix]:
    texts = made.song.texts
    return audible.song, Mix(
        song=as_heard(audible, arrangement.swing),
        flow=FlowView.of(flow),
        key=Tonality.of(made.key),
        spans=[SpanView.of(span, arrangement.sections[span.section].name) for span in made.spans],
        tracks=[
            Track(name=part.name, channel=made.channels[part.name], role=role, program=part.program)
            for part, role in zip(made.song.parts, made.roles, strict=True)
        ],
        lyrics=[(text.start / QUARTER, text.words) for text in texts if text.kind == "lyric"],
        concessions=[Concession(bar=c.bar, words=c.text, kind=c.kind) for c in made.concessions],
    )

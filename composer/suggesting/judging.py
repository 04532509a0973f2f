"""Play the section with each of a few passages in the slot, and put them in order."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple

import scoring
from composer.arrangement import FOR_LENGTH, Arrangement, Section, Source
from composer.sections import Library, Passage, render_section
from composer.sketches import Sketch, sketch
from composer.suggesting.measures import HEARD_IN, added, flow_of, rhythmic_fit
from composer.suggesting.shortlist import shortlist
from lattice.fragments import Kind
from music import analyse

# Why suggestions are in their order. All but the first go by rhythmic fit.
Basis = Literal["flow", "drums", "dynamics", "empty", "drums alone", "too little"]

OFFERED = 6
MOST_TRIED, BARS_TRIED = 16, 512  # a long section has time for fewer tries
LOOPS = (4, 8, 16)  # bars of a passage that only repeats under the rest
FRESH_START = 8  # bars of the first thing in a section


class Candidate(NamedTuple):
    """A song that may be suggested."""

    sketch: Sketch
    kinds: Collection[Kind]  # the fragments that it offers


@dataclass(frozen=True)
class Suggestion:
    slots: dict[Kind, Source]  # the one asked for and, with a melody, perhaps its own rhythm
    passage: Passage  # the section, with it in the slot
    flow: scoring.Flow | None = None  # where the basis is flow
    fit: float | None = None  # and where it is not

    @property
    def score(self) -> float:
        return self.flow.total if self.flow else self.fit or 0


@dataclass(frozen=True)
class Suggestions:
    basis: Basis
    best: list[Suggestion]  # best first
    now: Suggestion  # the section as it stands, scored likewise where it can be
    more: bool  # whether there is a next page


def suggest(
    arrangement: Arrangement,
    section_id: str,
    kind: Kind,
    songs: Mapping[str, Candidate],
    library: Library,
    page: int = 0,
) -> Suggestions:
    """The best fits among `songs`. Each `page` tries the next few of the shortlist."""
    section = arrangement.sections[section_id]
    if kind == "harmony" and section.chords:
        raise ValueError("typed chords take the place of this section's harmony. Clear them first")
    ending = arrangement.order[-1] == section_id
    filled = _filled(section, kind)
    others = {each: source for each, source in section.slots.items() if each not in filled}

    def played(slots: dict[Kind, Source]) -> Passage:
        # These copies are not checked, so a song need not be on the shelf to be tried.
        sections = arrangement.sections | {section_id: section.model_copy(update={"slots": slots})}
        trial = arrangement.model_copy(update={"sections": sections})
        passage = render_section(trial, section_id, library, ending)
        # A part that only stands in for some bars is still the slots' to change.
        written = (None if id and section.parts[id].instead else id for id in passage.written)
        return replace(passage, written=tuple(written))

    now, rest = played(section.slots), played(others)
    for part in section.parts.values():
        if HEARD_IN.get(kind) == (part.role,) and len(part.instead or ()) >= now.bars:
            raise ValueError(f"{part.name} is written over every bar. Remove that part first")
    sketches = {id: song.sketch for id, song in songs.items() if kind in song.kinds}
    lead = rest.roles.index("lead") if rest.has_lead else None
    outline = sketch(rest.song, replace(analyse(rest.song), lead=lead, key=rest.key))
    listed = shortlist(kind, outline, _lengths(section, kind, now), sketches)
    count = min(max(BARS_TRIED // now.bars, OFFERED), MOST_TRIED)
    sources = list(islice(listed, page * count, (page + 1) * count + 1))

    # Nothing is offered twice, nor if it would change nothing.
    heard, tried = {now.song, rest.song}, []
    for source in sources[:count]:
        slots = {each: source for each in filled if each in songs[source.song].kinds}
        passage = played(others | slots)
        parts = zip(passage.song.parts, added(passage, kind), strict=True)
        if passage.song not in heard and any(new and len(part.notes) for part, new in parts):
            heard.add(passage.song)
            tried.append(Suggestion(slots, passage))
    basis, best = _ranked(kind, rest, tried)
    standing = Suggestion({}, now)
    if kind in section.slots or (basis == "flow" and now.has_lead):
        standing = _scored(standing, kind, by_flow=basis == "flow")
    return Suggestions(basis, best[:OFFERED], standing, more=len(sources) > count)


def _filled(section: Section, kind: Kind) -> list[Kind]:
    """A melody is known by its rhythm, so it brings its own unless another has been chosen."""
    if kind == "melody" and section.slots.get("rhythm") in (None, section.slots.get("melody")):
        return ["melody", "rhythm"]
    return [kind]


def _lengths(section: Section, kind: Kind, now: Passage) -> list[int]:
    """The bars to take: the section's own where the slot will set them, or else a loop."""
    if not (section.slots or section.parts or section.chords or section.bars):
        return [FRESH_START]
    if kind == "form" and not section.bars:
        return [min(max(2 * now.bars, 16), 32)]  # a plan needs room for more than one section
    if kind == min([kind, *section.slots], key=FOR_LENGTH.index) and not section.bars:
        return [now.bars]
    return [min(now.bars, loop) for loop in LOOPS]


def _ranked(kind: Kind, rest: Passage, tried: list[Suggestion]) -> tuple[Basis, list[Suggestion]]:
    basis: Basis = "too little"
    if not any(len(part.notes) for part in rest.song.parts):
        basis = "empty"
    elif kind in ("drums", "dynamics"):
        basis = kind
    elif not len(rest.song.pitched):
        basis = "drums alone"
    else:
        scored = (_scored(each, kind, by_flow=True) for each in tried)
        judged = [each for each in scored if each.flow]
        if 2 * len(judged) >= len(tried):
            return "flow", sorted(judged, key=lambda each: -each.score)
    fits = (_scored(each, kind, by_flow=False) for each in tried)
    return basis, sorted(fits, key=lambda each: -each.score)


def _scored(suggestion: Suggestion, kind: Kind, by_flow: bool) -> Suggestion:
    if not by_flow:  # rounded, so that near ties keep the shortlist's order
        return replace(suggestion, fit=round(rhythmic_fit(suggestion.passage, kind), 2))
    flow = flow_of(suggestion.passage, kind)
    return suggestion if flow.reason else replace(suggestion, flow=flow)

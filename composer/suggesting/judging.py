"""Play the section with each of a few passages in the slot, and put them in order."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import scoring
from composer.arrangement import Arrangement, Section, Source
from composer.sections import FOR_LENGTH, Library, Passage, render_section
from composer.sketches import Sketch, sketch
from composer.suggesting.measures import added, flow_of, rhythmic_fit
from composer.suggesting.shortlist import shortlist
from lattice.fragments import Kind
from music import analyse

# Why suggestions are in their order. All but the first go by rhythmic fit.
Basis = Literal["flow", "drums", "dynamics", "empty", "drums alone", "too little"]

OFFERED = 6
MOST_TRIED, BARS_TRIED = 16, 512  # a long section has time for fewer tries
LONGEST_LOOP = 16  # bars of a passage that only repeats under the rest
FRESH_START = 8  # bars of the first thing in a section


@dataclass(frozen=True)
class Suggestion:
    source: Source
    passage: Passage  # the section, with it in the slot
    flow: scoring.Flow | None  # where the basis is flow
    fit: float | None  # and where it is not


@dataclass(frozen=True)
class Suggestions:
    basis: Basis
    best: list[Suggestion]  # best first
    now: Passage  # the section as it stands
    more: bool  # whether there is a next page


def suggest(
    arrangement: Arrangement,
    section_id: str,
    kind: Kind,
    sketches: Mapping[str, Sketch],
    library: Library,
    page: int = 0,
) -> Suggestions:
    """The best fits among the sketched songs. Each `page` tries the next few of the shortlist."""
    section = arrangement.sections[section_id]
    if kind == "harmony" and section.chords:
        raise ValueError("typed chords take the place of this section's harmony. Clear them first")
    ending = arrangement.order[-1] == section_id

    def played(source: Source | None) -> Passage:
        trial = with_slot(arrangement, section_id, kind, source)
        return render_section(trial, section_id, library, ending)

    now, rest = played(section.slots.get(kind)), played(None)
    lead = rest.roles.index("lead") if rest.has_lead else None
    outline = sketch(rest.song, replace(analyse(rest.song), lead=lead, key=rest.key))
    listed = shortlist(kind, outline, _length(section, kind, now), sketches)
    count = min(max(BARS_TRIED // now.bars, OFFERED), MOST_TRIED)
    sources = list(islice(listed, page * count, (page + 1) * count + 1))

    # Nothing is offered twice, nor if it would change nothing.
    heard, tried = {now.song, rest.song}, []
    for source in sources[:count]:
        passage = played(source)
        parts = zip(passage.song.parts, added(passage, kind), strict=True)
        if passage.song not in heard and any(new and len(part.notes) for part, new in parts):
            heard.add(passage.song)
            tried.append((source, passage))
    basis, best = _ranked(kind, rest, tried)
    return Suggestions(basis, best[:OFFERED], now, more=len(sources) > count)


def with_slot(
    arrangement: Arrangement, section_id: str, kind: Kind, source: Source | None
) -> Arrangement:
    """The arrangement with one slot filled or emptied. The song need not be on its shelf."""
    section = arrangement.sections[section_id]
    slots = {name: each for name, each in (section.slots | {kind: source}).items() if each}
    sections = arrangement.sections | {section_id: section.model_copy(update={"slots": slots})}
    return arrangement.model_copy(update={"sections": sections})


def _length(section: Section, kind: Kind, now: Passage) -> int:
    """The bars to take: the section's own where the slot will set them, or else a loop."""
    if not (section.slots or section.parts or section.chords or section.bars):
        return FRESH_START
    if kind == "form" and not section.bars:
        return min(max(2 * now.bars, 16), 32)  # a plan needs room for more than one section
    leader = min([kind, *section.slots], key=FOR_LENGTH.index)
    return now.bars if leader == kind and not section.bars else min(now.bars, LONGEST_LOOP)


def _ranked(
    kind: Kind, rest: Passage, tried: list[tuple[Source, Passage]]
) -> tuple[Basis, list[Suggestion]]:
    basis: Basis = "too little"
    if not any(len(part.notes) for part in rest.song.parts):
        basis = "empty"
    elif kind in ("drums", "dynamics"):
        basis = kind
    elif not len(rest.song.pitched):
        basis = "drums alone"
    else:
        flows = [(flow_of(passage, kind), source, passage) for source, passage in tried]
        judged = [each for each in flows if not each[0].reason]
        if 2 * len(judged) >= len(tried):
            judged.sort(key=lambda each: -each[0].total)
            return "flow", [Suggestion(source, made, flow, None) for flow, source, made in judged]
    fits = [Suggestion(source, made, None, rhythmic_fit(made, kind)) for source, made in tried]
    return basis, sorted(fits, key=lambda each: -round(each.fit or 0, 2))

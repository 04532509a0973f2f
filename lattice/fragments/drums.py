"""Drums: find their fills, and play them so that the fills end the result's phrases."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from lattice.fragments.concessions import Concession, concede
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Drums, Hits
from lattice.fragments.plan import Plan
from lattice.fragments.table import carry
from lattice.fragments.timing import NO_BAR, Warp
from music import QUARTER, Bar, Metre
from music.analysis.form import Section
from music.time import Ints

KICKS, CRASH = (35, 36), 49
FILL_DRUMS = (38, 40, 41, 43, 45, 47, 48, 50, 65, 66)  # snares, toms and timbales
RARE = 1 / 3  # a hit that no more than this share of the bars have is not part of the groove
SIXTEENTH = QUARTER // 4


def find_fills(hits: Hits, frame: Frame) -> tuple[int, ...]:
    """The bars whose second half has two or more snare or tom hits that the groove has not."""
    bar, offset = frame.bar_at(hits.onset), frame.into_bar(hits.onset)
    late = np.isin(hits.key, FILL_DRUMS) & (2 * offset >= np.diff(frame.edges)[bar])
    place = (offset + SIXTEENTH // 2) // SIXTEENTH * 128 + hits.key
    _, kind, count = np.unique(place[late], return_inverse=True, return_counts=True)
    rare = bar[late][count[kind] <= RARE * len(np.unique(bar))]
    return tuple(np.flatnonzero(np.bincount(rare) >= 2).tolist())


def at_pulse(donor: Frame, plan: Plan) -> Frame:
    """A groove's frame with each bar split in two, where the plan's would double its speed."""
    metre, target = donor.metre, plan.frame.metre
    twice_the_beats = metre.bar // metre.beat == 2 * (target.bar // target.beat)
    grooves = any(instrument.drums for instrument in donor.instruments)
    if not (grooves and twice_the_beats and metre.bar > target.bar):
        return donor
    if donor.origins == plan.base.origins:  # its own tune is squeezed, and it must keep up
        return donor
    half = Metre(0, metre.numerator // 2, metre.denominator)
    bars, pieces = list[Bar](), list[int]()
    for bar in donor.bars:
        splits = bar.number > 0 and bar.end - bar.start == metre.bar
        for start in (bar.start, bar.start + half.bar) if splits else (bar.start,):
            end, signature = (start + half.bar, half) if splits else (bar.end, bar.metre)
            bars.append(Bar(donor.bars[0].number + len(bars), start, end, signature))
        pieces.append(1 + splits)
    counts = iter(pieces[donor.first_full_bar :])
    sections = []
    for section in donor.sections:
        lengths = [sum(next(counts) for _ in range(length)) for length in section.phrases]
        halves = (part for length in lengths for part in (length - length // 2, length // 2))
        sections.append(Section(section.label, tuple(filter(None, halves))))
    none = (0,) * len(bars)
    return replace(donor, bars=tuple(bars), sections=tuple(sections), upbeats=none, origins=none)


def lay_drums(drums: Drums, plan: Plan) -> Warp:
    """The drums' bars for the plan's. Away from their own song, fills move to ends of phrases."""
    donor, frame = at_pulse(drums.frame, plan), plan.frame
    matched = plan.running(donor, drums.hits.onset, drums.hits.end)
    fills = donor.bar_at(drums.frame.edges[np.array(drums.fills, dtype=np.int64) + 1] - 1)
    groove = np.isin(np.arange(len(donor.bars)), donor.bar_at(drums.hits.onset))
    groove[fills] = False
    if len(fills) and groove.any() and donor.origins != plan.base.origins:
        at_end = np.isin(np.arange(len(matched)), frame.phrase_ends)
        matched = np.where(np.isin(matched, fills) & ~at_end, carry(groove)[matched], matched)
        # Sections want a fill about as often as the drummer played one, and never at the very end.
        spare, waited = cycle(fills.tolist()), len(donor.bars) / len(fills)
        filled = frame.first_full_bar - 1
        for bar in frame.phrase_ends[: -1 if plan.ending else None].tolist():
            due = bar - filled >= min(waited, 8) and bar in frame.section_ends
            if due and matched[bar] not in fills:
                matched[bar] = next(spare)
            filled = bar if matched[bar] in fills else filled
    return Warp.between(donor, frame, matched)


def play_drums(drums: Drums, warp: Warp, stop: int | None) -> tuple[Hits, list[Concession]]:
    """The hits in the result's time. They end with one stroke at `stop`, if that is given."""
    hits, frame = drums.hits, warp.target
    # A squeezed beat leaves hits out rather than making a drum play faster than it ever did.
    grid = np.full(128, QUARTER // 2)
    np.gcd.at(grid, hits.key, warp.donor.into_bar(hits.onset))
    row, onset, end = warp.place(hits.onset, hits.end)
    placed = hits[row].replace(onset=onset, end=end)
    on_grid = frame.into_bar(onset) % grid[placed.key] == 0
    squeezed = (np.diff(warp.donor.edges)[warp.matched] != np.diff(frame.edges)) | (
        warp.matched == NO_BAR
    )
    kept = on_grid | ~squeezed[frame.bar_at(onset)]
    concessions = concede(frame, onset[~kept], "drums", "drum hit", "left out to fit the metre")
    placed = placed[kept]
    if stop is not None:
        placed = placed[placed.onset < stop] + _last_stroke(hits, stop, frame)
        bar = frame.bars[frame.bar_at(np.array(stop))].number
        concessions.append(Concession(bar, "The drums stop with the tune", "drums"))
    return placed, concessions


def kicks(hits: Hits) -> Ints:
    return hits.onset[np.isin(hits.key, KICKS)]


def _last_stroke(hits: Hits, stop: int, frame: Frame) -> Hits:
    """A kick and a crash, or in a kit with no kick its lowest drum."""
    first = int(np.where(np.isin(hits.key, KICKS), 0, hits.key).argmin())
    keys = np.array([hits.key[first], *[CRASH] * (hits.key[first] in KICKS)])
    onset = np.full(len(keys), stop)
    end = np.minimum(onset + QUARTER, frame.end)
    return hits[np.full(len(keys), first)].replace(onset=onset, end=end, key=keys)

"""Settle a recomposition's key, bars, metre and tempo, and put its tune in their order."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from lattice.fragments.drums import at_pulse
from lattice.fragments.kinds import Contour, Fragments, Melody, Rhythm, Slots
from lattice.fragments.matching import sounding_bars
from lattice.fragments.plan import Plan, Signature
from lattice.fragments.table import expand
from music import QUARTER, Key, Tempo
from music.time import Ints

PACE = 1.5  # no fragment's bars should pass more than this many times faster or slower

Tune = TypeVar("Tune", Melody, Contour)


def lay_out(
    chosen: Fragments,
    key: Key | None,
    metre: Signature | None,
    bars: int | None,
    ending: bool,
    squeeze: bool,
) -> tuple[Plan, Fragments]:
    """The plan, and the fragments with those of the base's lead reordered to suit it.

    With `squeeze`, no bar is made too short for all of its melody's notes.
    """
    base = chosen.frame
    busy = np.ones(len(base.bars), dtype=np.bool_)
    if tune := chosen.melody or chosen.contour:
        busy = sounding_bars(base, base.beats[tune.notes.beat], base.beats[tune.notes.beat] + 1)
    elif not (chosen.harmony or chosen.bass) and chosen.rhythm:
        busy = sounding_bars(base, chosen.rhythm.slots.onset, chosen.rhythm.slots.end)
    plan = Plan.of(base, busy, chosen.form, bars, ending)
    if plan.reordered:
        melody = chosen.melody and _reorder_tune(chosen.melody, plan)
        contour = chosen.contour and _reorder_tune(chosen.contour, plan)
        chosen = replace(
            chosen,
            melody=melody,
            contour=contour if melody or not chosen.melody else None,  # no notes left to shape
            rhythm=chosen.rhythm and _reorder_rhythm(chosen.rhythm, plan),
        )
    plan = _set_metre(plan, chosen, metre, squeeze)
    frame = replace(plan.frame, key=key or base.key, tempos=_tempos(plan, chosen))
    return replace(plan, frame=frame), chosen


def _set_metre(plan: Plan, chosen: Fragments, metre: Signature | None, squeeze: bool) -> Plan:
    """The rhythm, or else the texture, or else the drums, gives the metre and the tempo."""
    frame, need = plan.frame, np.diff(plan.frame.edges)
    if rhythm := chosen.rhythm:
        donor, spans, need = rhythm.frame, (rhythm.slots.onset, rhythm.slots.end), 0 * need
        if chosen.melody and squeeze:
            bar = frame.bar_at(frame.beats[chosen.melody.notes.beat])
            need = np.bincount(bar, minlength=len(need)) * (QUARTER // 2)
    elif texture := chosen.texture:
        donor, spans = texture.frame, (texture.figures.onset, texture.figures.end)
    elif drums := chosen.drums:
        donor, spans = drums.frame, (drums.hits.onset, drums.hits.end)
    else:
        return plan.in_metre(metre, frame) if metre else plan
    if metre:
        return plan.in_metre(metre, donor)
    return plan.in_metre_of(donor, plan.match(donor, *spans), need)


def _tempos(plan: Plan, chosen: Fragments) -> tuple[Tempo, ...]:
    """The plan's tempo, unless that would race or drag a fragment past knowing."""
    frame = plan.frame
    donors = [each.frame for each in (chosen.melody, chosen.rhythm) if each]
    donors += [at_pulse(each.frame, plan) for each in (chosen.texture, chosen.drums) if each]
    seconds = [donor.bar_seconds for donor in donors] or [frame.bar_seconds]
    least, most = max(seconds) / PACE, min(seconds) * PACE
    if least <= frame.bar_seconds <= most:
        return frame.tempos
    wanted = min(max(frame.bar_seconds, least), most) if least <= most else (least * most) ** 0.5
    return (Tempo(0, max(round(frame.qpm * frame.bar_seconds / wanted), 1)),)


def _reorder_tune(tune: Tune, plan: Plan) -> Tune | None:
    if tune.frame.origins != plan.base.origins:
        return tune
    row, time = _splice(plan.base.beats[tune.notes.beat], plan)
    notes = tune.notes[row].replace(beat=plan.frame.beat_at(time))
    return replace(tune, frame=plan.frame, notes=notes) if len(row) else None


def _reorder_rhythm(rhythm: Rhythm, plan: Plan) -> Rhythm | None:
    if rhythm.frame.origins != plan.base.origins:
        return rhythm
    slots, base = rhythm.slots, plan.base
    beat = base.beats[base.beat_at(slots.onset)]
    row, time = _splice(beat, plan)
    onset = (time + (slots.onset - beat)[row]).clip(max=plan.frame.end - 1)
    end = np.minimum(onset + (slots.end - slots.onset)[row], np.append(onset[1:], plan.frame.end))
    return Rhythm(plan.frame, Slots(onset, end)[end > onset]) if len(row) else None


def _splice(times: Ints, plan: Plan) -> tuple[Ints, Ints]:
    """The base's notes in the plan's order: the row of each, and its new time.

    An upbeat goes with the phrase that it leads into, as far as the bar before has room for it.
    """
    base, order, edges = plan.base, plan.order, plan.frame.edges
    upbeats = np.append(base.upbeats, 0)
    following = np.append(order[1:], len(base.bars) if plan.ending else order[-1] + 1)
    seam = following != order + 1
    first = np.searchsorted(times, base.edges[order])
    stop = np.searchsorted(times, base.edges[order + 1] - upbeats[order + 1] * seam).clip(first)
    bar, row = expand(first, stop)
    shift = edges[:-1] - base.edges[order]
    taken = np.where(stop > first, times[stop - 1] + shift + 1, edges[:-1])

    line = base.edges[following]
    room = np.minimum(upbeats[following] * seam, edges[1:] - taken)
    before, upbeat = expand(np.searchsorted(times, line - room), np.searchsorted(times, line))
    rows = np.append(row, upbeat)
    moved = times[rows] + np.append(shift[bar], (edges[1:] - line)[before])
    in_time = np.argsort(moved, kind="stable")
    return rows[in_time], moved[in_time]

"""Give strokes their pitches over new chords, under a new lead."""

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Texture
from lattice.fragments.ladder import LADDERS
from lattice.fragments.ranges import ceiling, fold_over, fold_under, playable
from lattice.fragments.scales import scale_steps
from lattice.fragments.segments import Segments
from lattice.fragments.strokes import Strokes, feet
from lattice.fragments.table import Bools, carry, least, run_starts
from lattice.fragments.voicing import DEEP, Demands, choose_basses, choose_tones
from music import Notes
from music.time import Floats, Ints

LOWEST = 28  # a double bass's bottom string
MUDDY = 48  # below this, only roots and fifths sound clear against the bass
ORNAMENT_SHARE = 0.05  # of the accompaniment's time may lie outside the chords


def voice(
    strokes: Strokes,
    texture: Texture,
    chords: Segments,
    fixed: Ints,
    shift: Ints,
    lead: Notes,
    frame: Frame,
) -> tuple[Ints, Ints]:
    """The chord tone of each stroke, and the bass of each segment.

    `fixed` is each segment's inversion or `FREE`, and `shift` is added to its register.
    """
    ladders, count = texture.ladders, len(chords)
    foot = feet(strokes, texture, count)
    first = least(strokes.segment, np.arange(len(strokes)), count, len(strokes))
    played = first < len(strokes)
    foot = np.where(foot >= 0, foot, first)[carry(played)]
    group, rungs, cost = _map_rungs(strokes, texture, chords, foot)

    register = ladders.register[strokes.ladder[foot]]
    at = strokes.segment
    # [stroke, inversion]: semitones above the bass, leaving octaves aside.
    height = LADDERS[chords.quality[at, None], np.arange(4), rungs[group, :, strokes.rung]]
    reach = np.zeros((count, 4), dtype=np.int64)
    np.maximum.at(reach, at[strokes.octave == 0], height[strokes.octave == 0])
    demands = Demands(
        cost=cost[group[foot]] * played[:, None],
        foot=rungs[group[foot], :, strokes.rung[foot] * (strokes.octave[foot] == 0)],
        register=register + shift,
        reach=reach,
        floor=np.maximum(playable(_programs(texture)[strokes.part[foot]])[0], LOWEST),
        fixed=fixed,
    )
    inversion, bass = choose_basses(chords, demands, lead, frame)

    lift = np.rint((ladders.register[strokes.ladder] - register[at]) / 12).astype(np.int64)
    pitch = bass[at] + height[np.arange(len(at)), inversion[at]]
    pitch += 12 * np.maximum(strokes.octave + lift, np.minimum(strokes.octave, 0))
    return _invert_blocks(strokes, pitch, bass[at], (bass - register)[at]), bass


def _map_rungs(
    strokes: Strokes, texture: Texture, chords: Segments, foot: Ints
) -> tuple[Ints, Ints, Floats]:
    """Each stroke's group, and for each group and inversion the new rungs and their cost.

    A group is the strokes of one of the texture's segments that fall in one new segment.
    """
    ladders = texture.ladders
    keys, group = np.unique(strokes.segment * len(ladders) + strokes.ladder, return_inverse=True)
    segment, own = keys // len(ladders), ladders[keys % len(ladders)]
    used = np.zeros(len(keys), dtype=np.int64)
    np.bitwise_or.at(used, group, 1 << strokes.rung)
    # The group that opens a segment has to state the chord, unless it is a bass line or power chord.
    states = np.isin(np.arange(len(keys)), group[foot]) & (own.register >= DEEP)
    columns = own.rungs, own.inversion, used, chords.quality[segment], states
    rungs, cost = zip(
        *(choose_tones(*row) for row in np.column_stack(columns).tolist()), strict=True
    )
    return group, np.array(rungs), np.array(cost)


def _programs(texture: Texture) -> Ints:
    return np.array([instrument.program for instrument in texture.frame.instruments])


def _invert_blocks(strokes: Strokes, pitch: Ints, bass: Ints, drift: Ints) -> Ints:
    """Keep close chords where the hand was when the bass moves, by turning them over."""
    upper = np.flatnonzero((pitch > bass) & (strokes.step == 0))
    upper = upper[np.lexsort((pitch[upper], strokes.onset[upper], strokes.part[upper]))]
    first = np.flatnonzero(run_starts(strokes.part[upper], strokes.onset[upper]))
    size = np.diff(first, append=len(upper))
    bottom, top = upper[first], upper[first + size - 1]
    close = (size >= 3) & (pitch[top] - pitch[bottom] < 12)
    turned = pitch.copy()
    turned[bottom[close & (drift[bottom] < -2)]] += 12
    turned[top[close & (drift[top] > 2) & (pitch[top] - 12 > np.maximum(bass[top], MUDDY))]] -= 12
    return turned


def ornament(strokes: Strokes, tone: Ints, chords: Segments, frame: Frame) -> Ints:
    """Restore the shortest unaccented notes between the rungs. The others become chord tones."""
    between = np.flatnonzero(strokes.step > 0)
    at, below = strokes.segment[between], tone[between]
    steps = below[:, None] + chords.tabulate(scale_steps, frame.key)[at, below % 12]
    above = 1 + (chords.member(at[:, None], steps[:, 1:]) >= 0).argmax(axis=1)
    step = np.minimum(strokes.step[between], above)

    length = strokes.end - strokes.onset
    onset, beat = strokes.onset[between], frame.metre.beat
    alone = _alone(strokes)[between]
    merit = length[between] * (1 + frame.accent(onset))
    order = np.argsort(np.where(alone & (merit <= beat), merit, np.inf), kind="stable")
    kept = np.zeros(len(between), dtype=np.bool_)
    kept[order] = length[between][order].cumsum() <= ORNAMENT_SHARE * length.sum()
    kept &= alone & (merit <= beat) & (onset > chords.start[at])

    # Of the two rungs around it, a note takes the one that its part has not just played.
    previous = _previous(strokes, tone)[between]
    rises = (previous == below) | ~alone | (step == above)
    pitch = tone.copy()
    pitch[between] = steps[np.arange(len(between)), np.where(kept, step, above * rises)]
    return pitch


def _alone(strokes: Strokes) -> Bools:
    """Whether each stroke is the only one that its part starts then."""
    keys = strokes.onset * (strokes.part.max() + 1) + strokes.part
    _, index, count = np.unique(keys, return_inverse=True, return_counts=True)
    return np.asarray(count[index] == 1)


def _previous(strokes: Strokes, pitch: Ints) -> Ints:
    order = np.lexsort((strokes.onset, strokes.part))
    previous = np.empty_like(pitch)
    previous[order] = np.roll(pitch[order], 1)
    return previous


def make_room(
    strokes: Strokes,
    pitch: Ints,
    bass: Ints,
    texture: Texture,
    chords: Segments,
    lead: Notes,
    frame: Frame,
) -> tuple[Strokes, Ints, Ints]:
    """Bring notes within their instrument's range, under the lead and over the bass.

    One that cannot fit is left out if another starts with it, and else passes to the deepest
    instrument. Gives the strokes that remain, their pitches, and the onsets of those left out.
    """
    lows, highs = playable(_programs(texture))
    lows = np.maximum(lows, LOWEST)
    at, low = strokes.segment, lows[strokes.part]
    top = np.minimum(ceiling(lead, strokes.onset, strokes.end, frame), highs[strokes.part])
    floor = np.where(pitch > bass[at], np.maximum(low, bass[at]), low)
    folded = fold_under(fold_over(pitch, low), top)
    muddy = (folded < pitch) & (folded < MUDDY) & (chords.member(at, folded) % 2 == 1)
    # Failing its own note, the highest chord tone that there is room for.
    options = top[:, None] - np.arange(7)
    nearest = top - (chords.member(at[:, None], options) >= 0).argmax(axis=1)
    fitted = np.where((folded < floor) | muddy, nearest, folded)

    fits = fitted >= floor
    _, moment = np.unique(strokes.onset, return_inverse=True)
    covered = np.bincount(moment, fits & ~strokes.held)[moment] > 0
    first = least(moment, np.arange(len(strokes)), moment.max() + 1, len(strokes))[moment]
    stays = fits | ~covered & (first == np.arange(len(strokes))) | (pitch <= bass[at])
    parts = np.unique(texture.figures.part)
    part = np.where(fitted >= low, strokes.part, parts[lows[parts].argmin()])
    fitted = fold_over(np.where(pitch <= bass[at], folded, fitted), lows[part])
    return strokes.replace(part=part)[stays], fitted[stays], strokes.onset[~stays]

"""Give strokes their pitches over new chords, under a new lead."""

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Texture
from lattice.fragments.ladder import LADDERS
from lattice.fragments.ranges import MUDDY, limits
from lattice.fragments.scales import scale_steps
from lattice.fragments.segments import Segments
from lattice.fragments.strokes import Strokes, feet, rungs_used
from lattice.fragments.style import Style
from lattice.fragments.table import carry, least, run_starts
from lattice.fragments.voicing import DEEP, TYPICAL, Demands, choose_basses, choose_tones
from music import Notes
from music.time import Floats, Ints

ORNAMENT_SHARE = 0.05  # of the accompaniment's time may lie outside the chords


def voice(
    strokes: Strokes,
    texture: Texture,
    chords: Segments,
    fixed: Ints,
    wanted: Ints,
    shift: Ints,
    lead: Notes,
    style: Style,
    frame: Frame,
) -> tuple[Ints, Ints]:
    """The chord tone of each stroke, and the bass of each segment.

    `fixed` and `wanted` are as in `Demands`, and `shift` is added to each segment's register.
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
    stood, first_rung = (
        ladders[strokes.ladder[foot]],
        strokes.rung[foot] * (strokes.octave[foot] == 0),
    )
    demands = Demands(
        cost=cost[group[foot]] * played[:, None],
        foot=rungs[group[foot], :, first_rung],
        foot_height=TYPICAL[stood.rungs - 3, stood.inversion, first_rung],
        register=register + shift,
        reach=reach,
        floor=limits(texture.frame.instruments)[0][strokes.part[foot]],
        sparse=np.bitwise_count(rungs_used(at, strokes.rung, count)) < 3,
        fixed=fixed,
        wanted=wanted,
    )
    inversion, bass = choose_basses(chords, demands, lead, style, frame)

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
    used = rungs_used(group, strokes.rung, len(keys))
    # The group that opens a segment must state the chord, unless it is a bass line or power chord.
    states = np.isin(np.arange(len(keys)), group[foot]) & (own.register >= DEEP)
    columns = own.rungs, own.inversion, used, chords.quality[segment], states
    rungs, cost = zip(
        *(choose_tones(*row) for row in np.column_stack(columns).tolist()), strict=True
    )
    return group, np.array(rungs), np.array(cost)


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
    """Restore the shortest passing notes between the rungs. The others become chord tones."""
    at, rows = strokes.segment, np.arange(len(strokes))
    steps = tone[:, None] + chords.tabulate(scale_steps, frame.key)[at, tone % 12]
    next_rung = 1 + (chords.member(at[:, None], steps[:, 1:]) >= 0).argmax(axis=1)
    step = np.minimum(strokes.step, next_rung)
    passing, alone = steps[rows, step], strokes.alone
    before, after = _neighbours(strokes)
    # Of the two rungs around it, a note takes the one that its part has not just played.
    rises = (step > 0) & ((tone[before] == tone) | ~alone | (step == next_rung))
    plain = steps[rows, next_rung * rises]

    length = strokes.end - strokes.onset
    weight = length * (1 + frame.accent(strokes.onset))
    resolves = np.isin(np.abs(plain[after] - passing), (1, 2)) & (step[after] == 0)
    runs_on = (np.abs(passing[after] - passing) <= 2) & resolves[after] & (step[after] > 0)
    light = (weight <= frame.metre.beat) & (strokes.onset > chords.start[at])
    candidates = np.flatnonzero((step > 0) & alone & light & (resolves | runs_on))
    candidates = candidates[np.argsort(weight[candidates], kind="stable")]
    kept = candidates[length[candidates].cumsum() <= ORNAMENT_SHARE * length.sum()]
    plain[kept] = passing[kept]
    return np.asarray(plain)


def _neighbours(strokes: Strokes) -> tuple[Ints, Ints]:
    """The stroke before each stroke in its part, and the one after."""
    order = np.lexsort((strokes.onset, strokes.part))
    before, after = np.empty((2, len(strokes)), dtype=np.int64)
    before[order], after[order] = np.roll(order, 1), np.roll(order, -1)
    return before, after

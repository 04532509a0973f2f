"""Choose how each chord stands under a texture, by Viterbi over segments.

A state is a bass pitch, so an inversion and an octave. With it comes a choice of chord tones for
the rungs that the texture uses.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.ladder import LADDERS, bass_near
from lattice.fragments.ranges import OPEN, ceiling
from lattice.fragments.scales import MAJOR, QUALITY_NAMES, SIZES
from lattice.fragments.segments import NO_BASS, Segments
from lattice.fragments.style import Style
from lattice.fragments.table import Bools, Table, cheapest_path
from music import Notes
from music.time import Floats, Ints

FREE = -1

FORBIDDEN = 1000.0
BIT = 0.2  # what each bit in a style's tables costs
DOUBLED_THIRD, DOUBLED_LEADING_TONE = 0.3, 0.6  # the lead and the bass both on it
CLUSTER = 0.5  # two of a figure's tones a semitone apart
DEEP = 53  # below this an inversion is heard as a bass line, and is far more marked
MISSING = (1.5, 0.6, 0.0, 0.3)  # the root, third, fifth or seventh left out
RESHAPE = 0.08  # for each semitone by which a rung's height above the bass changes
DRIFT, LEAP, CROSS = 0.09, 0.06, 0.3  # for each semitone
TOO_LOW, UNWANTED = 3.0, 40.0
# How many times more a weak bass costs in a bass line, and in the first chord and the last two.
BASS_LINE, CADENCE = 6.0, 16.0
STYLED = 1.5  # in place of the first, where a learned style says how often chords are inverted
BLURRED = 0.6  # for an inversion that would be taken for another chord
# The chords whose inversions spell other chords, as Am7 over C spells C6.
VAGUE = ~np.isin(QUALITY_NAMES, ("major", "minor", "dominant"))

_INVERSION, _OCTAVE = np.tile(np.arange(4), 3), np.repeat([0, -12, 12], 4)  # of each state

# [rungs - 3, inversion, rung]: what a texture's ladders are taken for, since it has no chords.
TYPICAL = LADDERS[[MAJOR, QUALITY_NAMES.index("dominant")]]


@cache
def choose_tones(
    rungs: int, inversion: int, used: int, quality: int, needs_third: bool
) -> tuple[Ints, Floats]:
    """For each new inversion: the new rung for each old one, and what that choice costs.

    `used` has a bit for each rung that is played. Those stay distinct and in order, or an Alberti
    bass would collapse into repeated notes.
    """
    size, old = int(SIZES[quality]), TYPICAL[rungs - 3, inversion].tolist()
    upper = [rung for rung in range(1, rungs) if used >> rung & 1]
    mapping, costs = np.tile(np.arange(4), (4, 1)), np.full(4, FORBIDDEN)
    for new_inversion in range(size):
        new = LADDERS[quality, new_inversion].tolist()
        for chosen in combinations(range(1, max(size, len(upper) + 1)), len(upper)):
            tones = {(new_inversion + rung) % size for rung in (0, *chosen)}
            cost = RESHAPE * sum(abs(new[b] - old[a]) for a, b in zip(upper, chosen, strict=True))
            cost += CLUSTER * sum(new[b] - new[a] == 1 for a, b in pairwise((0, *chosen)))
            wanted = range(size if len(upper) > 1 else 1 + needs_third)
            cost += sum(MISSING[tone] for tone in wanted if tone not in tones)
            if cost < costs[new_inversion]:
                costs[new_inversion], mapping[new_inversion, upper] = cost, chosen
    return mapping, costs


@dataclass(frozen=True, eq=False)
class Demands(Table):
    """What the texture asks of each segment."""

    cost: Floats  # [segment, inversion]: what the choice of tones costs
    foot: Ints  # [segment, inversion]: the rung on which the figure starts
    foot_height: Ints  # about how far above its bass the figure first started
    register: Ints
    reach: Ints  # [segment, inversion]: how far the figure rises above its bass, within the octave
    floor: Ints  # the lowest note of the instrument that has the bass
    sparse: Bools  # whether the figure has fewer than three of the chord's tones
    fixed: Ints  # an inversion that must be kept, or `FREE`
    wanted: Ints  # the chord tone that should be heard in the bass, or `FREE`


def choose_basses(
    chords: Segments, demands: Demands, lead: Notes, style: Style, frame: Frame
) -> tuple[Ints, Ints]:
    """The inversion and the bass pitch of each segment."""
    register, fixed = demands.register[:, None], demands.fixed[:, None]
    quality = chords.quality[:, None]
    bass = bass_near(register, chords.root[:, None], quality, _INVERSION) + _OCTAVE
    tune = ceiling(lead, chords.start, chords.start + 1, frame)[:, None]
    over_bass = np.where(tune == OPEN, -1, (tune - bass) % 12)
    top = ceiling(lead, chords.start, chords.end, frame)[:, None]

    cost = demands.cost[:, _INVERSION] + _weakness(chords, demands, style, frame)
    cost += _drift(bass, quality, demands) + TOO_LOW * (bass < demands.floor[:, None])
    cost += CROSS * (
        (bass + demands.reach[:, _INVERSION] - top).clip(0, 4) + 2 * (bass - top).clip(0)
    )
    cost += BIT * style.outer[over_bass] * (tune != OPEN)
    cost -= BIT * style.whims(frame.into_phrase(chords.start)[:, None], bass)
    cost += DOUBLED_THIRD * ((over_bass == 0) & (_INVERSION == 1))
    cost += DOUBLED_LEADING_TONE * ((over_bass == 0) & ((bass - frame.key.tonic) % 12 == 11))
    cost += FORBIDDEN * ((SIZES[quality] <= _INVERSION) | (fixed != FREE) & (fixed != _INVERSION))

    # [segment, state before, state]. Leaps are measured against half the texture's own.
    move = bass[1:, None, :] - bass[:-1, :, None]
    links = LEAP * np.abs(move - np.diff(register, axis=0)[:, :, None] / 2)
    together = (move == np.diff(tune, axis=0)[:, :, None]) & (move != 0)
    links += BIT * style.parallel * (together & ((over_bass == 0) | (over_bass == 7))[1:, None, :])

    path = cheapest_path(cost, links)
    return _INVERSION[path], bass[np.arange(len(bass)), path]


def _drift(bass: Ints, quality: Ints, demands: Demands) -> Floats:
    """[segment, state]: the cost of moving the figure's first note. Bass lines sink gladly."""
    start = bass + LADDERS[quality, _INVERSION, demands.foot[:, _INVERSION]]
    rise = start - (demands.register + demands.foot_height)[:, None]
    deep = demands.register[:, None] < DEEP
    return np.asarray(DRIFT * (np.abs(rise) + deep * (rise - 2).clip(0)))


def _weakness(chords: Segments, demands: Demands, style: Style, frame: Frame) -> Floats:
    """[segment, state]: the cost of standing on another tone than the root, or the one named."""
    size = SIZES[chords.quality][:, None]
    heard = (_INVERSION + demands.foot[:, _INVERSION]) % size
    # A bass line is heard to stand on its first note. A higher figure partly stands on its lowest.
    deep = demands.register[:, None] < DEEP
    lowest = np.where(deep, 0.03, 0.2)
    bits = (1 - lowest) * style.inversions[size - 3, heard] + lowest * style.inversions[
        size - 3, _INVERSION
    ]
    named = chords.member(np.arange(len(chords)), chords.bass)[:, None]
    weak = np.where((chords.bass[:, None] != NO_BASS) & (named > 0), heard != named, BIT * bits)

    weight = np.where(demands.register < DEEP, STYLED if style.learned else BASS_LINE, 1.0)
    first = chords.at(frame.edges[frame.first_full_bar])
    last = int(np.flatnonzero(chords.changes)[-1])
    weight[first] = weight[max(last - 1, 0) :] = CADENCE
    wanted = demands.wanted[:, None]
    unwanted = (wanted != FREE) * ((heard != wanted) + lowest * (wanted != _INVERSION))
    vague = VAGUE[chords.quality] | demands.sparse
    return np.asarray(
        UNWANTED * unwanted
        + weak * weight[:, None]
        + BLURRED * ((heard > 0) & vague[:, None] & (named <= 0))
    )

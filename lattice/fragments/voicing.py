"""Choose how each chord stands under a texture, by Viterbi over segments.

A state is a bass pitch, so an inversion and an octave. With it comes a choice of chord tones for
the rungs that the texture uses.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.ladder import LADDERS, bass_near
from lattice.fragments.ranges import OPEN, ceiling
from lattice.fragments.scales import MAJOR, QUALITY_NAMES, SIZES
from lattice.fragments.segments import NO_BASS, Segments
from lattice.fragments.table import Table
from music import Notes
from music.time import Floats, Ints

FREE = -1

FORBIDDEN = 1000.0
WEAK_BASS = np.array([0.0, 0.25, 0.8, 0.9])  # the root, third, fifth or seventh in the bass
DEEP = 53  # below this an inversion is heard as a bass line, and is far more marked
MISSING = (1.5, 0.6, 0.0, 0.3)  # the root, third, fifth or seventh left out
RESHAPE = 0.08  # for each semitone by which a rung's height above the bass changes
DRIFT, LEAP, CROSS = 0.07, 0.04, 0.25  # for each semitone
PARALLEL = 0.3
CADENCE = 2.0

_TYPICAL = {3: MAJOR, 4: QUALITY_NAMES.index("dominant")}


@cache
def choose_tones(rungs: int, inversion: int, used: int, quality: int) -> tuple[Ints, Floats]:
    """For each new inversion: the new rung for each old one, and what that choice costs.

    `used` has a bit for each rung that is played. Those stay distinct and in order, or an Alberti
    bass would collapse into repeated notes.
    """
    size, old = int(SIZES[quality]), LADDERS[_TYPICAL[rungs], inversion].tolist()
    upper = [rung for rung in range(1, rungs) if used >> rung & 1]
    mapping, costs = np.tile(np.arange(4), (4, 1)), np.full(4, FORBIDDEN)
    for new_inversion in range(size):
        new = LADDERS[quality, new_inversion].tolist()
        for chosen in combinations(range(1, max(size, len(upper) + 1)), len(upper)):
            tones = {(new_inversion + rung) % size for rung in (0, *chosen)}
            cost = RESHAPE * sum(abs(new[b] - old[a]) for a, b in zip(upper, chosen, strict=True))
            # Two notes cannot be blamed for lacking more than the root: think of power chords.
            wanted = range(size if len(upper) > 1 else 1)
            cost += sum(MISSING[tone] for tone in wanted if tone not in tones)
            if cost < costs[new_inversion]:
                costs[new_inversion], mapping[new_inversion, upper] = cost, chosen
    return mapping, costs


@dataclass(frozen=True, eq=False)
class Demands(Table):
    """What the texture asks of each segment."""

    cost: Floats  # [segment, inversion]: what the choice of tones costs
    foot: Ints  # [segment, inversion]: the rung on which the figure starts
    register: Ints
    reach: Ints  # how far the figure rises above its bass, within the octave
    floor: Ints  # the lowest note of the instrument that has the bass
    fixed: Ints  # an inversion that must be kept, or `FREE`


def choose_basses(
    chords: Segments, demands: Demands, lead: Notes, frame: Frame
) -> tuple[Ints, Ints]:
    """The inversion and the bass pitch of each segment."""
    cost, foot, register, reach, floor, fixed = vars(demands).values()
    inversion = np.tile(np.arange(4), 2)
    root, quality = chords.root[:, None], chords.quality[:, None]
    bass = bass_near(register[:, None], root, quality, inversion) - np.repeat([0, 12], 4)
    bass += 24 * ((bass < floor[:, None]) & (np.arange(8) >= 4))

    heard = (inversion + foot[:, inversion]) % SIZES[quality]
    weak = 0.8 * WEAK_BASS[heard] + 0.2 * WEAK_BASS[inversion]
    named = chords.member(np.arange(len(chords)), chords.bass)[:, None]
    weak = np.where((chords.bass[:, None] != NO_BASS) & (named > 0), heard != named, weak)
    total = (
        cost[:, inversion] + weak * (1 + 4 * (register < DEEP) + _cadence(chords, frame))[:, None]
    )
    total += DRIFT * np.abs(bass - register[:, None]) + 3 * (bass < floor[:, None])
    top = ceiling(lead, chords.start, chords.end, frame)[:, None]
    total += CROSS * ((bass + reach[:, None] - top).clip(0, 4) + 2 * (bass - top).clip(0))
    total += FORBIDDEN * (inversion >= SIZES[quality])
    total += 10 * FORBIDDEN * ((fixed[:, None] != FREE) & (fixed[:, None] != inversion))

    move = bass[1:, None, :] - bass[:-1, :, None]
    links = LEAP * np.abs(move - np.diff(register)[:, None, None] / 2)
    tune = ceiling(lead, chords.start, chords.start + 1, frame)[:, None]
    perfect = np.isin((tune - bass) % 12, (0, 7)) & (tune != OPEN)
    together = (move == np.diff(tune, axis=0)[:, :, None]) & (move != 0)
    links += PARALLEL * (together & perfect[1:, None, :])

    for index in range(1, len(total)):
        total[index] += (total[index - 1][:, None] + links[index - 1]).min(axis=0)
    path = [int(total[-1].argmin())]
    for index in range(len(total) - 2, -1, -1):
        path.append(int((total[index] + links[index, :, path[-1]]).argmin()))
    return inversion[path[::-1]], bass[np.arange(len(bass)), path[::-1]]


def _cadence(chords: Segments, frame: Frame) -> Floats:
    """More weight on root position: for the first chord, the last, and the one that leads to it."""
    weight = np.zeros(len(chords))
    last = int(np.flatnonzero(chords.changes)[-1])
    weight[max(last - 1, 0) :] = weight[0] = weight[min(bool(frame.pickup), len(chords) - 1)] = 8
    return CADENCE * weight

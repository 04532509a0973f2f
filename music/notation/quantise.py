"""Move a part's notes to times that notation can show. The song itself is never changed.

Each beat gets its own grid, so triplets can stand beside sixteenths. Notes that were written down
in the first place stay where they are. Played notes go to the simplest grid that lies near their
onsets, and are held up to the next note when they nearly reach it.
"""

import math
from collections import defaultdict

import numpy as np

from music.notes import Notes
from music.time import QUARTER, Bar, Ints

# Steps to a quarter note, and how many quarter notes of total error each must save to be chosen.
PLAYED_GRIDS = {2: 0.0, 4: 0.03, 3: 0.11, 6: 0.28, 8: 0.2}
STRAIGHT_GRIDS = PLAYED_GRIDS | {3: 0.16, 6: 0.36}
WRITTEN_GRIDS = {steps: steps / 400 for steps in (4, 3, 6, 8, 5, 7, 9, 10, 12, 14, 16, 24, 32)}
# What it costs to print two separate onsets as one chord.
COLLISION = 0.12

ODD_STEPS = (QUARTER // 5, QUARTER // 7)  # notes that lie exactly on these were meant to
WRITABLE_STEPS = [QUARTER // steps for steps in (64, 48, 20, 28, 18, 30)]


class Grid:
    """A song's beats, each as long as a quarter note or a dotted one."""

    def __init__(self, bars: list[Bar]) -> None:
        starts = [start for bar in bars for start in range(bar.start, bar.end, _beat(bar))]
        self.edges = np.array([*starts, bars[-1].end])
        self._lines = np.array([bar.end for bar in bars])

    def bar_ends(self, times: Ints) -> Ints:
        ends: Ints = self._lines[np.searchsorted(self._lines[:-1], times, side="right")]
        return ends

    def locate(self, times: Ints) -> tuple[Ints, Ints]:
        """The beat that each time falls in, and how far into it."""
        beats = np.searchsorted(self.edges[:-1], times, side="right") - 1
        return beats, times - self.edges[beats]

    def snap(self, times: Ints, steps: Ints) -> Ints:
        """Times moved to the nearest step of their beats."""
        beats, offsets = self.locate(times)
        nearest = np.rint(offsets / steps[beats]).astype(np.int64) * steps[beats]
        snapped: Ints = np.minimum(self.edges[beats] + nearest, self.edges[beats + 1])
        return snapped

    def offsets_by_beat(self, times: Ints) -> dict[int, list[int]]:
        found = defaultdict(list)
        beats, offsets = self.locate(np.unique(times))
        for beat, offset in zip(beats.tolist(), offsets.tolist(), strict=True):
            found[beat].append(offset)
        return found


def _beat(bar: Bar) -> int:
    dotted = bar.metre.denominator == 8 and bar.metre.numerator % 3 == 0
    return 3 * QUARTER // 2 if dotted else QUARTER


def is_writable(notes: Notes, grid: Grid) -> bool:
    """Whether notation can show nearly all of these notes exactly, however fussily."""
    if not len(notes):
        return True
    starts, ends = (_writable(grid.locate(times)[1]).mean() for times in (notes.onset, notes.end))
    # Played notes that were moved onto the beat start as written ones do, but do not end so.
    return bool(starts + ends >= 1.7 and ends >= starts - 0.01)


def looks_written(notes: Notes, grid: Grid) -> bool:
    """Whether notes also end as written ones do: at another's onset, or on a plain subdivision."""
    starts, ends = grid.locate(notes.onset)[1], grid.locate(notes.end)[1]
    tuplet = np.isin(notes.duration * 3, [QUARTER, 2 * QUARTER]) & (starts % (QUARTER // 3) == 0)
    tidy = np.isin(notes.end, notes.onset) | (ends % (QUARTER // 8) == 0) | tuplet
    return is_writable(notes, grid) and (not len(notes) or bool(tidy.mean() >= 0.92))


def as_written(notes: Notes, grid: Grid) -> tuple[Ints, Ints]:
    """Onsets and ends, unmoved except in beats that notation cannot show."""
    steps = np.full(len(grid.edges), QUARTER // 4)
    for beat, offsets in grid.offsets_by_beat(np.concatenate([notes.onset, notes.end])).items():
        step = math.gcd(QUARTER // 4, *offsets)
        count = QUARTER // step
        odd = count // (count & -count)
        is_plain = count <= 8 or (odd <= 15 and _writable(np.array(offsets)).all())
        steps[beat] = step if is_plain else _best_step(offsets, WRITTEN_GRIDS)
    return _snapped(notes.onset, notes.end, grid, steps)


def as_played(notes: Notes, grid: Grid) -> tuple[Ints, Ints]:
    """Onsets on simple grids, and ends on the grid that the onsets chose."""
    steps = np.full(len(grid.edges), QUARTER // 2)
    beats = grid.offsets_by_beat(notes.onset)
    steps[list(beats)] = [_best_step(offsets, PLAYED_GRIDS) for offsets in beats.values()]
    for beat, offsets in beats.items():
        if len(offsets) > 3 and (step := math.gcd(QUARTER, *offsets)) in ODD_STEPS:
            steps[beat] = step
    # In straight music, a beat that only leans towards a triplet is a slip.
    threes = [beat for beat in beats if steps[beat] % 9]
    if len(threes) < len(beats) / 3:
        steps[threes] = [_best_step(beats[beat], STRAIGHT_GRIDS) for beat in threes]
    onset, end = _snapped(notes.onset, notes.end, grid, steps)
    # A short gap before the next note is articulation, not a rest.
    onsets = np.unique(onset)
    following = onsets[np.minimum(np.searchsorted(onsets, end), len(onsets) - 1)]
    reaches = (following > end) & (following - end <= np.minimum(end - onset, QUARTER // 2))
    return onset, np.where(reaches, following, end)


def _snapped(onset: Ints, end: Ints, grid: Grid, steps: Ints) -> tuple[Ints, Ints]:
    onset, end = grid.snap(onset, steps), grid.snap(end, steps)
    beats = grid.locate(onset)[0]
    return onset, np.where(
        end > onset, end, np.minimum(onset + steps[beats], grid.edges[beats + 1])
    )


def _writable(offsets: Ints) -> Ints:
    result: Ints = (offsets[:, None] % WRITABLE_STEPS == 0).any(axis=1)
    return result


def _best_step(offsets: list[int], grids: dict[int, float]) -> int:
    # The notes of a spread chord count as one onset.
    onsets = [
        b for a, b in zip([-QUARTER, *offsets], offsets, strict=False) if b - a > QUARTER / 14
    ]

    def cost(count: int) -> float:
        places = [offset * count / QUARTER for offset in onsets]
        error = sum(abs(place - round(place)) for place in places) / count
        return grids[count] + error + COLLISION * (len(places) - len(set(map(round, places))))

    return QUARTER // min(grids, key=cost)

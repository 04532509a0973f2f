"""Where a song's phrases end, by dynamic programming over its bars.

A phrase is likely to be four bars long, to follow a breath in the tune, and to start where the
music begins to repeat something. Its upbeat lies in the bar before.
"""

from collections.abc import Sequence

import numpy as np

from music.notes import Notes
from music.time import Bar, Floats, Ints

# What a phrase costs by its length in bars, against the evidence for starting one.
LENGTH_COSTS = {1: 2.2, 2: 1.4, 3: 1.5, 4: 0.0, 5: 1.3, 6: 1.8}
SQUARE = 0.5  # more for any other length, where a short passage divides into fours
CLOSING = 0.6  # less for the last phrase, which often has a bar more to end on
SHORT = 16  # bars
BREATH, REPEAT_STARTS = 2.4, 0.7


def breaths(lead: Notes, bars: Sequence[Bar]) -> tuple[Floats, Ints]:
    """For each bar line: how long the tune pauses near it, from 0 to 1, and the upbeat after that.

    An upbeat is in ticks before the bar line, and starts with its beat.
    """
    strength, upbeat = np.zeros(len(bars)), np.zeros(len(bars), dtype=np.int64)
    if not len(lead):
        return strength, upbeat
    onsets = lead.onset.tolist()
    pauses = np.diff(lead.onset, prepend=-4 * bars[0].metre.bar).tolist()
    for index in range(1, len(bars)):
        before, line = bars[index - 1], bars[index].start
        beat, length = before.metre.beat, line - before.start
        first, stop = np.searchsorted(lead.onset, [before.start + length // 4, line + length // 2])
        if first == stop:
            continue
        # Of equal pauses the last is the breath, so that even notes have no upbeat.
        note = max(
            range(first, stop), key=lambda row: (pauses[row] * (onsets[row] <= line + beat), row)
        )
        strength[index] = np.clip(np.log2(max(pauses[note], 1) / beat) / 2, 0, 1)
        if onsets[note] < line and pauses[note] > beat:
            upbeat[index] = length - (onsets[note] - before.start) // beat * beat
    return strength, upbeat


def repeat_starts(samples: Ints) -> Floats:
    """1 for each bar at which two or more bars begin that are also heard elsewhere."""
    bars = [row.tobytes() for row in samples]
    starts, seen = np.zeros(len(bars)), dict[bytes, int]()
    for index in range(len(bars) - 1):
        first = seen.setdefault(bars[index] + bars[index + 1], index)
        if first < index - 1 and (first == 0 or bars[first - 1] != bars[index - 1]):
            starts[[first, index]] = 1
    return starts


def find_phrases(breath: Floats, samples: Ints) -> list[int]:
    """The length of each phrase, given each bar's breath and its row of `samples`."""
    count = len(breath)
    evidence = BREATH * breath**2 + REPEAT_STARTS * repeat_starts(samples)
    gain = (evidence - evidence.mean()).tolist()
    odd = SQUARE * (count % 4 == 0 and count <= SHORT)
    best = [(0.0, 0)]  # for the bars before each bar line: their cost, and the last length
    for end in range(1, count + 1):
        costs = LENGTH_COSTS | ({5: LENGTH_COSTS[5] - CLOSING} if end == count else {})
        best.append(
            min(
                (best[end - length][0] + cost + odd * (length != 4) - gain[end - length], length)
                for length, cost in costs.items()
                if length <= end
            )
        )
    lengths = []
    while count:
        lengths.append(best[count][1])
        count -= lengths[-1]
    return lengths[::-1]

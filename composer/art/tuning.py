"""Automatic tuning, which holds a tune between a loop and noise.

It watches how many of the latest four-note patterns were fresh. As that share strays from what the
knob asks for, it moves the creative layer's Wundt peak and vigilance the other way. That cannot
help where every component nominates the same note, so outside a band it also sets a limit.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from math import exp

from composer.art.components import Limit, Priority
from composer.art.creative import CreativeLayer

PATTERN = 4
REMEMBERED = 200  # notes for which a pattern stays stale
WATCHED = 96
CAUTIOUS, ADVENTUROUS, BAND = 0.35, 0.8, 0.08  # shares of fresh patterns
LONGEST_LOOP, LOOP_NOTES = 6, 12


class Tuner:
    def __init__(self, creative: CreativeLayer, adventure: float) -> None:
        self.wanted = CAUTIOUS + adventure * (ADVENTUROUS - CAUTIOUS)
        self._creative = creative
        self._peak, self._vigilance = creative.peak, creative.memory.long_term.vigilance
        self._patterns: deque[tuple[int, ...]] = deque()
        self._counts: Counter[tuple[int, ...]] = Counter()
        self._fresh = deque([self.wanted] * WATCHED, maxlen=WATCHED)

    @property
    def staleness(self) -> float:
        """Above zero where the tune repeats more than is wanted."""
        return self.wanted - sum(self._fresh) / WATCHED

    def limits(self, line: Sequence[int]) -> Iterator[Limit]:
        recent, staleness = line[-LOOP_NOTES:], self.staleness
        if len(recent) == LOOP_NOTES:
            periods = range(1, LONGEST_LOOP + 1)
            again = {recent[-n] for n in periods if recent[n:] == recent[:-n]}
            yield Limit(Priority.VARIETY, lambda p: p not in again, "break out of a loop")
        lead_in = tuple(line[1 - PATTERN :])
        if staleness > BAND:
            yield Limit(Priority.VARIETY, lambda p: (*lead_in, p) not in self._counts, "be fresh")
        elif staleness < -BAND:
            yield Limit(Priority.VARIETY, lambda p: (*lead_in, p) in self._counts, "be familiar")
            # Far from any known pattern, head back into one.
            for n in (2, 1):
                known = {seen[n] for seen in self._counts if seen[:n] == lead_in[-n:]}
                yield Limit(Priority.VARIETY, known.__contains__, "be familiar")

    def learn(self, line: Sequence[int], own: bool) -> None:
        """Only the composer's `own` notes count towards the share."""
        pattern = tuple(line[-PATTERN:])
        if own:
            self._fresh.append(pattern not in self._counts)
            staleness = self.staleness
            self._creative.peak = min(self._peak * exp(6 * staleness), 1)
            self._creative.memory.long_term.vigilance = min(max(self._vigilance + staleness, 0), 1)
        if len(pattern) == PATTERN:
            self._patterns.append(pattern)
            self._counts[pattern] += 1
        if len(self._patterns) > REMEMBERED:
            self._counts[oldest := self._patterns.popleft()] -= 1
            if not self._counts[oldest]:
                del self._counts[oldest]

"""A short-term memory that feeds a long-term one."""

import numpy as np

from composer.art.fuzzy import FuzzyART, Probe


class Memory:
    """Recent events as fading weights (Gjerdingen, 1990), and the patterns that they have made.

    There is no complement coding: with it, the paper's system climbs one scale for ever.
    """

    def __init__(self, long_term: FuzzyART, decay: float) -> None:
        self.long_term, self.decay = long_term, decay
        self.short_term = np.zeros(long_term.size)

    def imagine(self) -> Probe:
        """What each possible next event would do."""
        return self.long_term.probe_each(self.short_term * self.decay)

    def learn(self, event: int) -> int:
        self.short_term *= self.decay
        self.short_term[event] = 1
        return self.long_term.learn(self.short_term)

"""Whether a topic lies in a rule that the teacher chose.

It does when the rule's context and cell tell, with no exception, whether a case has the topic's
condition and its event: the topic's cells are then unions of the rule's. A rule is about particular
voices and a few chords in a row, so this is asked of each voice or pair in each mode, and only of
the cases that fit in the rule's span.
"""

import numpy as np

from lattice.curriculum.chance import Chance
from lattice.curriculum.lift import FEWEST_EVENTS
from lattice.curriculum.score import Bools
from lattice.curriculum.topic import Sample, score_of
from lattice.memory import remembered
from lattice.partition import determines, number_codes
from lattice.rules import Collection, Pattern, Settings
from music.time import Ints

# Single chords, and sequences of up to four, with no limit but the teacher's own.
TEACHERS = (Settings(), Settings(n=4, rules=100))


def held_by(pattern: Pattern, sample: Sample, music: Collection, chance: Chance | None) -> Bools:
    """The cases for which this pattern tells what the topic asks."""
    end = sample.last[-1]
    fits = np.flatnonzero(
        (end - sample.first[0] < pattern.n) & (music.history[end] >= pattern.n - 1)
    )
    given, event, end = sample.given[fits], sample.event[fits], end[fits]
    if chance:  # no rule can know which music is real, so it need only tell the event
        cell, kind = _cells(pattern, music, chance)[end + len(music) * ~given], event.astype(int)
    else:
        cell, kind = _cells(pattern, music, None)[end], 2 * given + event
    group = 2 * sample.voices[fits] + music.minor[end]
    held = np.zeros(len(sample.given), dtype=bool)
    for inside in (group == each for each in np.flatnonzero(np.bincount(group))):
        if _varies(given[inside]) and _varies(event[inside]):
            held[fits[inside]] = determines(cell[inside], kind[inside], int(cell.max()) + 1)
    return held


def _varies(values: Bools) -> bool:
    """What hardly varies would be told by any rule."""
    return bool(FEWEST_EVENTS <= values.sum() <= len(values) - FEWEST_EVENTS)


@remembered
def _cells(pattern: Pattern, music: Collection, chance: Chance | None) -> Ints:
    """A number for each slice's context and cell, followed by those of the music made by chance."""
    both = [music, score_of(music, chance).music] if chance else [music]
    codes = [np.concatenate([term.codes(each) for each in both]) for term in pattern.terms]
    cells = number_codes(np.stack(codes))
    return cells.astype(np.min_scalar_type(len(cells)))

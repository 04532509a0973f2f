"""What two voices do from each interval: parallels, and the fate of a dissonance."""

import numpy as np

from lattice.names.cast import as_written
from lattice.names.contrasts import bounds
from lattice.names.findings import Finding
from lattice.names.reading import Reading
from lattice.names.words import a, listing, percent, sentences
from lattice.rules.patterns import OBLIQUE, PARALLEL

PERFECT = {7: "fifth", 0: "octave"}
IMPERFECT = (3, 4, 8, 9)
CAVEAT = "lines drawn from thicker music can make parallels that no one part plays"


def parallels(reading: Reading) -> Finding | None:
    """Parallel fifths and octaves, against the parallel thirds and sixths that no style bans."""
    counts, table = reading.counts, np.zeros((12, PARALLEL + 1), dtype=int)
    left = np.array([reading.contexts[at][0][0] for at in range(len(counts.contexts))], dtype=int)
    motion = np.array([reading.cells[at][0][0] for at in range(len(counts.cells))], dtype=int)
    np.add.at(table, (left[counts.contexts.index], motion[counts.cells.index]), 1)
    hits, tries = table[:, PARALLEL], table[:, OBLIQUE + 1 :].sum(axis=1)
    usual = hits[list(IMPERFECT)].sum(), tries[list(IMPERFECT)].sum()
    perfect = [size for size in PERFECT if tries[size]]
    if not perfect or not usual[1]:
        return None
    avoided = [s for s in perfect if 2 * bounds(hits[s], tries[s], 2)[1] < usual[0] / usual[1]]
    first, *second = (
        f"{hits[size]:,} of {tries[size]:,} times from {a(PERFECT[size])} "
        f"({percent(hits[size] / tries[size])})"
        for size in perfect
    )
    habit = f"{reading.who} avoid parallel {listing(PERFECT[size] + 's' for size in avoided)}"
    sentence = sentences(
        habit if avoided else "",
        f"when {'both' if avoided else reading.who + ' both'} move, they go in exact parallel "
        f"{listing([first, *second])}, against {percent(usual[0] / usual[1])} from a third or "
        "sixth",
        "" if as_written(reading.collection) else CAVEAT,
    )
    return Finding(sentence, tuple((((size,),), ((PARALLEL,),)) for size in avoided or perfect))


def resolution(reading: Reading, context: int) -> Finding | None:
    """How often a dissonance goes to a consonance, and where else it goes."""
    left = reading.contexts[context]
    goes = reading.tally(reading.within(context) & reading.moved)
    if (trait := (namer := reading.targets[0]).trait) is None or trait.test(left[0]):
        return None
    sweet, harsh = goes.where(trait.test), goes.where(lambda value: not trait.test(value))
    if not sweet or not harsh:
        return None
    sentence = sentences(
        f"{reading.condition(left)}, {reading.who} resolve to a consonance in "
        f"{percent(sweet.total / goes.total)} of changes, most often "
        f"{namer.with_share(goes, sweet.commonest)}",
        f"in the other {percent(harsh.total / goes.total)} they go to another dissonance, most "
        f"often {namer.with_share(goes, harsh.commonest)}",
    )
    return Finding(sentence, ((left, (harsh.commonest,)),))

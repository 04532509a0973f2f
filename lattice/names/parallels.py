"""What two voices do from each interval: parallels, and the fate of a dissonance."""

import numpy as np

from lattice.names.contrasts import bounds
from lattice.names.findings import Finding
from lattice.names.reading import Reading
from lattice.names.words import a, listing, percent, roughly, sentences
from lattice.rules.patterns import OBLIQUE, PARALLEL
from music.time import Ints

PERFECT = {7: "fifth", 0: "octave"}
IMPERFECT = [3, 4, 8, 9]


def parallels(reading: Reading) -> Finding | None:
    """Parallel fifths and octaves, against the parallel thirds and sixths that no style bans."""
    hits, tries = _in_parallel(reading)
    perfect, avoided = [size for size in PERFECT if tries[size]], _avoided(hits, tries)
    if not perfect or not tries[IMPERFECT].any():
        return None
    cases = (
        f"{hits[size]:,} of {tries[size]:,} times from {a(PERFECT[size])} "
        f"({percent(hits[size] / tries[size])})"
        for size in perfect
    )
    usual = hits[IMPERFECT].sum() / tries[IMPERFECT].sum()
    sentence = sentences(
        avoidance(reading),
        f"when {'both' if avoided else reading.who + ' both'} move, they go in exact parallel "
        f"{listing(cases)}, against {percent(usual)} from a third or sixth",
    )
    return Finding(sentence, tuple((((size,),), ((PARALLEL,),)) for size in avoided or perfect))


def avoidance(reading: Reading) -> str:
    """The parallels that a rule shows two voices to avoid, if any."""
    sizes = _avoided(*_in_parallel(reading)) if reading.leaves_an_interval("relative") else []
    names = listing(f"{PERFECT[size]}s" for size in sizes)
    return f"{reading.who} avoid parallel {names}" if names else ""


def resolution(reading: Reading, context: int) -> Finding | None:
    """Where a dissonance goes when it resolves, and where when it does not."""
    if not reading.leaves_an_interval("diff", "mod12"):
        return None
    left, namer = reading.contexts[context], reading.targets[0]
    if (trait := namer.trait) is None or trait.test(left[0]):
        return None
    goes = reading.tally(reading.within(context))
    sweet = goes.where(trait.test)
    harsh = goes.where(lambda value: not trait.test(value) and value != left[0])
    if not sweet or not harsh:
        return None
    sentence = sentences(
        f"{reading.condition(left)}, {reading.who} resolve to a consonance "
        f"{roughly(sweet.total / goes.total)}, above all to "
        f"{namer.with_share(goes, sweet.commonest)}",
        "when they go to another dissonance instead, it is most often "
        f"{namer.with_share(goes, harsh.commonest)}",
    )
    return Finding(sentence, ((left, (sweet.commonest,)), (left, (harsh.commonest,))))


def _in_parallel(reading: Reading) -> tuple[Ints, Ints]:
    """From each simple interval: how often the voices go in parallel, and how often both move."""
    counts, table = reading.counts, np.zeros((12, PARALLEL + 1), dtype=int)
    left = np.array([reading.contexts[at][0][0] for at in range(len(counts.contexts))], dtype=int)
    motion = np.array([reading.cells[at][0][0] for at in range(len(counts.cells))], dtype=int)
    np.add.at(table, (left[counts.contexts.index], motion[counts.cells.index]), 1)
    return table[:, PARALLEL], table[:, OBLIQUE + 1 :].sum(axis=1)


def _avoided(hits: Ints, tries: Ints) -> list[int]:
    usual = hits[IMPERFECT].sum() / max(tries[IMPERFECT].sum(), 1)
    return [size for size in PERFECT if 2 * bounds(hits[size], tries[size], 2)[1] < usual]

"""Sentences about a whole class of cells, such as the triads or the consonances."""

import numpy as np
from numpy.typing import NDArray

from lattice.names.contrasts import bounds
from lattice.names.findings import Finding
from lattice.names.reading import Reading
from lattice.names.terms import Cue
from lattice.names.words import percent, sentences

LEAST_GAP = 0.05


def by_cue(reading: Reading) -> Finding | None:
    """For a rule that is given only a cue: how the cue changes its trait, or else its pace."""
    target, cue = reading.targets[0], reading.givens[0]
    if len(reading.targets) > 1 or not isinstance(cue, Cue):
        return None
    plain = reading.within(reading.contexts.index.get("0", -1))
    there, elsewhere = cue.otherwise((0,)), cue.words((0,))
    if reading.is_motion and cue.topic == "beat" and (shares := _split(reading.moved, plain)):
        event = f"{'at least one of ' * (not target.alone)}{target.who} moves"
        return Finding(
            sentences(
                f"{event} at {percent(shares[0])} of the {reading.cast.unit}s that fall on a beat, "
                f"and {percent(shares[1])} of those between beats"
            )
        )
    if target.trait is None:
        return None
    has = reading.having(target.trait.test)
    if not (shares := _split(has, plain)):
        return None
    marked = has[~plain]
    often = reading.often(int(marked.sum()), len(marked))
    return Finding(
        sentences(
            f"{there}, {target.trait.clause} {often}, against {percent(shares[1])} {elsewhere}"
        )
    )


def lasting(reading: Reading) -> Finding | None:
    """For an order of voices given the last: whether a crossing tends to go on."""
    target = reading.targets[0]
    if target.trait is None:
        return None
    last, contexts = reading.last, reading.counts.contexts
    was = np.array([target.trait.test(reading.contexts[at][last]) for at in range(len(contexts))])
    if not (shares := _split(reading.having(target.trait.test), ~was[contexts.index])):
        return None
    return Finding(
        sentences(
            f"once {target.trait.clause}, they still are in the next chord {percent(shares[0])} of "
            "the time",
            f"a new crossing starts in {percent(shares[1])} of other chords",
        )
    )


def _split(has: NDArray[np.bool_], plain: NDArray[np.bool_]) -> tuple[float, float] | None:
    """A share among the marked slices and among the plain ones, if the two clearly differ."""
    groups = has[~plain], has[plain]
    low, high = bounds([group.sum() for group in groups], [len(group) for group in groups])
    if low.max() - high.min() < LEAST_GAP:
        return None
    return float(groups[0].mean()), float(groups[1].mean())

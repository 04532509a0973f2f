"""Rules that contradict each other, as bent or mixed ones may.

Fitting them in turn would go round in circles and favour whichever came last. With steps that
shrink, it settles instead near the student that minimises Σ KL(its histogram ‖ the rule's).
"""

from dataclasses import dataclass

NOTICEABLE = 0.05  # a smaller total variation is not reported


@dataclass(frozen=True)
class Relaxed:
    """A rule that the student could not keep, and the cell that it missed by most."""

    id: str
    collection: str  # the name of the one that the rule came from
    distance: float  # the total variation from the rule, from 0 to 1
    context: str  # keys, as `Counts` has them
    cell: str
    wanted: float  # the cell's share in that context
    got: float


def paces(sweeps: int) -> list[float]:
    """How far each sweep goes towards each rule."""
    return [min(1.5 / (sweep + 1), 1) for sweep in range(sweeps)]

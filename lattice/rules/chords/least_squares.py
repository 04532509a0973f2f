"""The paper's lifting: the distribution with the largest Tsallis entropy, or the least Σq².

In its dual, q is a sum of one multiplier for each rule, by cell, clipped at zero. That gives many
real chords no chance at all, so a little of the uniform is mixed back in.
"""

from collections.abc import Sequence

import numpy as np

from lattice.rules.chords.lifting import Distribution, plan_for
from lattice.rules.chords.targets import UNIFORM, Target
from music.time import Floats

MOST_STEPS = 150


def lift_least_squares(
    student: Distribution, targets: Sequence[Target], steps: int = MOST_STEPS
) -> None:
    from scipy.optimize import minimize

    if not targets:
        return
    space, device = student.space, student.device
    plan = plan_for(targets)
    partitions = [cells for rules in plan.values() for cells in rules.values()]
    wanted = np.concatenate([rule.shares for rules in plan.values() for rule in rules])
    unit = np.concatenate([cells.prior for cells in partitions]) ** -0.5  # evens out the curvature
    cuts = np.cumsum([cells.size for cells in partitions])[:-1]

    def dual(point: Floats) -> tuple[float, Floats]:
        multipliers = iter(np.split(point * unit, cuts))
        height = device.full(space.shape, 1)
        for grid, rules in plan.items():
            added = np.sum([next(multipliers)[cells.labels] for cells in rules.values()], axis=0)
            height += grid.spread(added.astype(np.float32), device)
        student.mass = height.clip(0) / space.size
        held = np.concatenate(student.shares(partitions))
        squares = float((student.mass * height).sum()) / 2
        return squares - float((point * unit) @ wanted), (held - wanted) * unit

    found = minimize(dual, 0 * unit, jac=True, method="L-BFGS-B", options={"maxiter": steps})
    dual(found.x)
    student.mass = student.mass * ((1 - UNIFORM) / float(student.mass.sum())) + UNIFORM / space.size

"""Shannon lifting: the distribution with the largest entropy that obeys some rules.

A chord's chance is a product of one scale for each rule, by its cell. The scales are found by
iterative proportional fitting (Deming and Stephan, 1940), with Anderson acceleration.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from lattice import Partition, Space
from lattice.arrays import CPU, Device
from lattice.grids import Grid
from lattice.rules.chords.targets import Target, on_grid, suits
from lattice.rules.reconciling import paces
from music.time import Floats, Ints

CLOSE_ENOUGH = 0.001  # in total variation
MOST_SWEEPS = 60
MEMORY = 8  # how many sweeps an extrapolation looks back on
LONGEST_JUMP = 2.0  # in the logarithm of any one scale
SHARED = 40_000  # on a grid with more points, one more rule costs as much as a pass of its own
TINY = 1e-30

Plan = dict[Grid, dict[Target, Partition]]
Scales = dict[Target, Floats]  # logarithms


class Distribution:
    """A chance for every chord of a space. It starts uniform."""

    def __init__(self, space: Space, device: Device = CPU) -> None:
        self.space, self.device = space, device
        self.mass = device.full(space.shape, 1 / space.size)

    def shares(self, partitions: Sequence[Partition]) -> list[Floats]:
        """Its own histogram over each partition."""
        needed = {partition.grid for partition in partitions}
        mass = {grid: grid.project(self.mass, self.device).astype(np.float64) for grid in needed}
        return [partition.add_up(mass[partition.grid]) for partition in partitions]

    def bits(self, places: Ints, shares: Floats) -> float:
        """The mean surprise at some chords, weighted by their shares."""
        chance = self.device.get(self.mass)[tuple(places.T)]
        return float(-(shares * np.log2(np.maximum(chance, TINY))).sum())

    def restore(self, scales: Mapping[Target, Floats]) -> None:
        """Become the product of these scales."""
        self.mass = self.device.full(self.space.shape, 1 / self.space.size)
        for grid, rules in plan_for(list(scales)).items():
            logs = np.sum(
                [scales[rule].take(cells.labels) for rule, cells in rules.items()], axis=0
            )
            grid.scale(self.mass, np.exp(logs), self.device)
        self.mass /= float(self.mass.sum())

    def lift(self, start: Mapping[Target, Floats], close_enough: float = CLOSE_ENOUGH) -> Scales:
        """Make consistent rules hold, starting from these scales, and return the new scales."""
        plan, scales = plan_for(list(start)), dict(start)
        cuts = np.cumsum([len(logs) for logs in start.values()])[:-1]
        points, residuals = [], []
        for _ in range(MOST_SWEEPS if start else 0):
            self.restore(scales)
            steps, worst = self._sweep(plan, pace=1)
            scales = {rule: logs + steps[rule] for rule, logs in scales.items()}
            if worst < close_enough:
                break
            points.append(np.concatenate(list(scales.values())))
            residuals.append(np.concatenate([steps[rule] * rule.shares**0.5 for rule in scales]))
            ahead = _extrapolate(points[1:][-MEMORY:] or points, residuals[1:][-MEMORY:])
            scales = dict(zip(scales, np.split(ahead, cuts), strict=True))
        self.restore(scales)
        return scales

    def reconcile(self, targets: Sequence[Target], sweeps: int = 10) -> None:
        """Come as near as it can to rules that may contradict each other."""
        plan = plan_for(targets)
        for pace in paces(sweeps):
            self._sweep(plan, pace)

    def _sweep(self, plan: Plan, pace: float) -> tuple[Scales, float]:
        """Rescale each rule's cells in turn. Gives the steps, and the worst total variation."""
        steps, worst = {}, 0.0
        for grid, rules in plan.items():
            # The rules of one grid cost one pass over the space between them.
            mass = grid.project(self.mass, self.device).astype(np.float64)
            factor = np.ones_like(mass)
            for rule, cells in rules.items():
                held = np.maximum(cells.add_up(mass * factor), TINY)
                worst = max(worst, np.abs(rule.shares - held).sum() / 2)
                step = (rule.shares / held) ** pace
                step /= (step * held).sum()
                steps[rule] = np.log(step)
                factor *= step.take(cells.labels)
            grid.scale(self.mass, factor, self.device)
        return steps, worst


def plan_for(targets: Sequence[Target]) -> Plan:
    """Share the rules among few grids, since each grid costs a pass over the space."""
    plan: Plan = {}
    for target in sorted(targets, key=lambda target: -len(target.pattern.voices)):
        own = target.partition.grid
        usable = [g for g in plan if len(g.points) <= SHARED and suits(target.pattern, g)]
        home = min(usable, key=lambda grid: len(grid.points), default=own)
        cells = target.partition if home == own else on_grid(target.pattern, home)
        plan.setdefault(home, {})[target] = cells
    return plan


def _extrapolate(points: list[Floats], residuals: list[Floats]) -> Floats:
    """The mixture of recent points whose steps come nearest to cancelling."""
    if len(residuals) < 2:
        return points[-1]
    changes = np.diff(residuals, axis=0)
    gram, pull = (np.einsum("in,...n->i...", changes, other) for other in (changes, residuals[-1]))
    blend = np.linalg.lstsq(gram, pull, rcond=1e-8)[0]
    jump = np.einsum("i,in->n", blend, np.diff(points, axis=0))
    return np.asarray(points[-1] - jump.clip(-LONGEST_JUMP, LONGEST_JUMP))

"""Lifting: the most even distribution over the space that obeys some rules.

Shannon lifting has the largest entropy, and is found by iterative proportional fitting (Deming and
Stephan, 1940). Least-squares lifting has the largest Tsallis entropy, as in the paper.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lattice import Feature, Lattice, Partition, Space
from lattice.arrays import CPU, Device
from lattice.grids import Grid, grids
from lattice.rules.chords.targets import UNIFORM, Target
from music.time import Floats, Ints

CLOSE_ENOUGH = 0.001  # in total variation
MOST_SWEEPS = 60
TINY = 1e-30


class Distribution:
    """The student. It starts uniform, and each lifting goes on from where the last one stopped."""

    def __init__(self, space: Space, device: Device = CPU) -> None:
        self.space, self.device = space, device
        self.mass = device.full(space.shape, 1 / space.size)

    def shares(self, features: Sequence[Feature]) -> list[Floats]:
        """The student's own histogram for each feature."""
        partitions = [Lattice.of(self.space)[feature] for feature in features]
        needed = {partition.grid for partition in partitions}
        mass = {grid: grid.project(self.mass, self.device).astype(np.float64) for grid in needed}
        return [partition.add_up(mass[partition.grid]) for partition in partitions]

    def bits(self, chords: Ints) -> float:
        """The mean surprise at some chords."""
        chance = self.device.get(self.mass)[tuple(self.space.places(chords).T)]
        return float(-np.log2(np.maximum(chance, TINY), dtype=np.float64).mean())

    def draw(self, count: int, random: np.random.Generator) -> Ints:
        rows = self.device.get(self.mass).reshape(-1, self.space.shape[-1])
        above = _choose(rows.sum(axis=1)[None], random.random((count, 1)))
        last = _choose(rows[above], random.random((count, 1)))
        places = np.unravel_index(above * rows.shape[1] + last, self.space.shape)
        return np.stack(places, axis=1) + self.space.lowest

    def lift(
        self, targets: Sequence[Target], firmness: float = 1, sweeps: int = MOST_SWEEPS
    ) -> None:
        """Rescale each rule's cells to their shares in turn, until all hold.

        Rules that contradict each other never all hold. With `firmness` f below 1 they are costs
        instead: the student maximises H(q) − f/(1−f) · Σ KL(q's histogram ‖ rule), by the scaling
        method of Chizat, Peyré, Schmitzer and Vialard (2018).
        """
        plan = _plan(self.space, targets)
        scales = {target: np.ones_like(target.shares) for target in targets}
        for _ in range(sweeps):
            worst = 0.0
            for grid, jobs in plan.items():
                # The rules of one grid cost one pass over the space between them.
                mass = grid.project(self.mass, self.device).astype(np.float64)
                factor = np.ones_like(mass)
                for target, partition in jobs:
                    held = np.maximum(partition.add_up(mass * factor), TINY)
                    step = (scales[target] * target.shares / held) ** firmness / scales[target]
                    step /= step @ held
                    scales[target] *= step
                    worst = max(worst, np.abs(step - 1) @ held / 2)
                    factor *= step[partition.labels]
                self.mass *= grid.spread(factor.astype(np.float32), self.device)
            if worst < CLOSE_ENOUGH:
                return

    def lift_least_squares(self, targets: Sequence[Target]) -> None:
        """Minimise Σq² through its dual, where q is a sum of multipliers clipped at zero.

        It gives many real chords no chance at all, so a little of the uniform is mixed back in.
        """
        from scipy.optimize import minimize

        plan, size = _plan(self.space, targets), self.space.size
        order = [job for jobs in plan.values() for job in jobs]
        wanted = np.concatenate([target.shares for target, _ in order])
        unit = np.concatenate([partition.prior for _, partition in order]) ** -0.5  # preconditions
        cuts = np.cumsum([partition.size for _, partition in order])[:-1]

        def dual(point: Floats) -> tuple[float, Floats]:
            multipliers = iter(np.split(point * unit, cuts))
            height = self.device.full(self.space.shape, 1)
            for grid, jobs in plan.items():
                added = np.sum([next(multipliers)[p.labels] for _, p in jobs], axis=0)
                height += grid.spread(added.astype(np.float32), self.device)
            self.mass = height.clip(0) / size
            mass = {grid: grid.project(self.mass, self.device) for grid in plan}
            held = np.concatenate([p.add_up(mass[p.grid]) for _, p in order])
            squares = float((self.mass * height).sum()) / 2
            return squares - (point * unit) @ wanted, (held - wanted) * unit

        if targets:
            found = minimize(dual, 0 * unit, jac=True, method="L-BFGS-B", options={"maxiter": 150})
            dual(found.x)
            self.mass = self.mass * ((1 - UNIFORM) / float(self.mass.sum())) + UNIFORM / size


def _choose(weights: Floats, luck: Floats) -> Ints:
    totals = weights.cumsum(axis=1, dtype=np.float64)
    return np.asarray((totals <= luck * totals[:, -1:]).sum(axis=1))


def _plan(space: Space, targets: Sequence[Target]) -> dict[Grid, list[tuple[Target, Partition]]]:
    """Share the rules among few grids, since each grid costs a pass over the space."""
    lattice = Lattice.of(space)
    whole = grids(space)[-1]
    homes: list[Grid] = []
    plan: dict[Grid, list[tuple[Target, Partition]]] = {}
    for target in sorted(targets, key=lambda target: -len(target.feature.voices)):
        own = lattice[target.feature].grid
        usable = [grid for grid in homes if grid is not whole and grid.suits(target.feature)]
        home = min(usable, key=lambda grid: len(grid.points), default=own)
        homes.append(home)
        partition = lattice[target.feature] if home is own else _on(home, target.feature)
        plan.setdefault(home, []).append((target, partition))
    return plan


@lru_cache(maxsize=128)
def _on(grid: Grid, feature: Feature) -> Partition:
    return Partition.of(feature, grid.space, grid)

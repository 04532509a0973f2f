"""The optimisation loop, which can be stopped and taken up again."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch

from scoring import weights
from scoring.model.network import Network, Settings
from scoring.progress import progress_bar
from scoring.training import objective
from scoring.training.corpus import Corpus
from scoring.training.passages import Sampler

WARM_UP = 0.02  # of each stage
SAVES = 40  # checkpoints in a run
PREDICTOR_SHARE = 0.7  # of the steps


class Stage(NamedTuple):
    """One network's turn to learn, over a range of the run's steps."""

    name: str
    part: torch.nn.Module
    loss: Callable[[Network, Sampler], torch.Tensor]
    rate: float
    decay: float
    steps: range

    def rate_at(self, step: int) -> float:
        done, count = step - self.steps.start, len(self.steps)
        return self.rate * min((done + 1) / (WARM_UP * count), 1 - done / count)


class Run:
    """A new network, and the steps that train it."""

    def __init__(self, corpus: Corpus, steps: int, seed: int, device: str) -> None:
        self.corpus, self.steps, self.seed = corpus, steps, seed
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.network = network = Network(Settings()).to(device)
        turn = round(PREDICTOR_SHARE * steps)
        self.stages = [
            Stage("predictor", network.predictor, objective.surprise, 1e-2, 0.03, range(turn)),
            Stage("critic", network.critic, objective.confusion, 3e-3, 0.1, range(turn, steps)),
        ]
        self.optimiser = torch.optim.AdamW(network.parameters(), fused=True)

    def losses(self, done: int = 0) -> Iterator[tuple[Stage, float]]:
        """Take the steps that are left, and yield each one's loss."""
        optimiser = self.optimiser
        for step in range(done, self.steps):
            stage = next(stage for stage in self.stages if step in stage.steps)
            optimiser.param_groups[0].update(lr=stage.rate_at(step), weight_decay=stage.decay)
            # Each step has its own generator, so a resumed run draws the same passages.
            sampler = Sampler(self.corpus, np.random.default_rng([self.seed, step]))
            loss = stage.loss(self.network, sampler)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(stage.part.parameters(), 1.0)
            optimiser.step()
            yield stage, loss.item()


def fit(
    corpus: Corpus, steps: int, seed: int, device: str, checkpoint: Path, progress: bool
) -> Network:
    """Train from the start, or from the checkpoint if this very run left it."""
    run = Run(corpus, steps, seed, device)
    network, optimiser = run.network, run.optimiser
    name = _fingerprint(corpus, weights.KEY, asdict(network.settings), steps, seed)
    done = _resume(checkpoint, name, network, optimiser)

    recent: deque[float] = deque(maxlen=200)
    bar = progress_bar(
        run.losses(done), "Training", progress, total=steps, initial=done, mininterval=1
    )
    for step, (stage, loss) in enumerate(bar, done):
        if step == stage.steps.start:
            recent.clear()
        recent.append(loss)
        bar.set_postfix_str(f"{stage.name} loss {fmean(recent):.3f}", refresh=False)
        if (step + 1) % -(-steps // SAVES) == 0:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            partial = checkpoint.with_name(f"{checkpoint.name}.part")
            torch.save({"run": name, "done": step + 1, **state}, partial)
            partial.replace(checkpoint)
    return network.eval()


def _resume(checkpoint: Path, run: str, network: Network, optimiser: torch.optim.Optimizer) -> int:
    """Load a checkpoint if there is one, and say how many steps it has behind it."""
    if not checkpoint.exists():
        return 0
    try:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        same_run = state["run"] == run
    except Exception as error:  # torch names no one error for a damaged file
        raise ValueError(f"{checkpoint} is damaged: delete it to start again") from error
    if not same_run:
        raise ValueError(
            f"{checkpoint} is from a run with other scores, steps or seed: "
            "repeat that run to finish it, or delete the file to start again"
        )
    network.load_state_dict(state["network"])
    optimiser.load_state_dict(state["optimiser"])
    return int(state["done"])


def _fingerprint(corpus: Corpus, *settings: object) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for pieces in corpus.values():
        for piece in pieces:
            for array in (*piece.parts, piece.lines):
                digest.update(array.tobytes())
    return digest.hexdigest()

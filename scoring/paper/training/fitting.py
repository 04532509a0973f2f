"""The optimisation loop."""

from collections.abc import Iterator

import numpy as np
import torch
from torch.optim import AdamW, Optimizer

from scoring.paper.model import Model
from scoring.paper.training import batches, objective
from scoring.paper.training.batches import Piece
from scoring.paper.transformer import Settings

LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.03
WARM_UP = 100  # steps
COOL_DOWN = 0.5  # the last share of the run, in which the learning rate falls to zero


def begin(seed: int, device: str) -> tuple[Model, Optimizer]:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        model = Model(Settings()).to(device)
    return model, AdamW(
        model.parameters(), betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True
    )


def losses(
    model: Model,
    optimiser: Optimizer,
    sets: list[list[Piece]],
    steps: range,
    seed: int,
    precision: torch.dtype,
) -> Iterator[list[float]]:
    """Take the last `steps` of a run, and yield each one's `objective.losses`."""
    device = model.transformer.device
    for step in steps:
        # Each step has a generator of its own, so a resumed run draws the same batches.
        batch = batches.draw(sets, np.random.default_rng([seed, step]))
        with torch.autocast(device.type, torch.bfloat16, enabled=precision == torch.bfloat16):
            loss = objective.losses(model, batch)
        optimiser.zero_grad()
        torch.autograd.backward(loss.sum())
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        pace = min((step + 1) / WARM_UP, 1, (1 - step / steps.stop) / COOL_DOWN)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * pace
        optimiser.step()
        yield loss.tolist()

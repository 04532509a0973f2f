"""A training run, from a folder to a weights file."""

import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from scoring.features import describe
from scoring.measure import measure
from scoring.network import Network, Settings
from scoring.reasons import objection
from scoring.reference import SHARES
from scoring.stream import Stream
from scoring.training import corpus, objective
from scoring.training.passages import Sampler

STEPS = 1200
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.05
FEWEST_PIECES = 10
REFERENCE_PASSAGES = 1000


@dataclass(frozen=True)
class Report:
    """What a run learned from, and how it did on the pieces held out."""

    pieces: dict[str, int]  # learned from, by set
    held_out: int
    skipped: tuple[str, ...]  # a line on each file that could not be read
    bits_alone: float  # the cost of a note's pitch class, given its own part
    bits_together: float  # and given both parts
    separation: float  # the chance that a true pair scores above a mismatched one


def train(
    folder: Path,
    out: Path,
    steps: int = STEPS,
    seed: int = 0,
    device: str = "cpu",
    progress: bool = True,
) -> Report:
    """Train on the scores in a folder and write the weights to `out`.

    With an index.csv, only its train split is read. The same files, steps and seed give the same
    weights on the same kind of processor. Raises ValueError if there is too little to train on.
    """
    if steps < 1:
        raise ValueError("training needs at least one step")
    if out.is_dir() or not out.parent.is_dir():
        raise ValueError(f"cannot write the weights to {out}: name a file in a folder that exists")
    files = tqdm(corpus.listed(folder), "Reading", unit="file", disable=not progress)
    pieces, skipped = corpus.load(folder, files)
    if progress:
        for line in skipped:
            print(f"Skipped {line}", file=sys.stderr)
    if (count := sum(map(len, pieces.values()))) < FEWEST_PIECES:
        raise ValueError(
            f"too little to train on: {folder} has {count} scores with two pitched parts "
            f"and 16 beats or more, and training needs {FEWEST_PIECES}"
        )
    learn, held = corpus.split(pieces)
    rng = np.random.default_rng(seed)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # so that the number of cores cannot change the weights
    try:
        network = fit(Sampler(learn, rng), steps, device, progress)
        true, mismatched, costs = _examine(
            network, Sampler(held, rng), min(steps, REFERENCE_PASSAGES)
        )
    finally:
        torch.set_num_threads(threads)
    report = Report(
        pieces={style: len(found) for style, found in learn.items()},
        held_out=sum(map(len, held.values())),
        skipped=tuple(skipped),
        bits_alone=round(costs[0], 3),
        bits_together=round(costs[1], 3),
        separation=round(float(np.greater.outer(true, mismatched).mean()), 3),
    )
    network.cpu().save(
        out,
        reference={
            "true": np.quantile(true, SHARES).round(4).tolist(),
            "mismatched": np.quantile(mismatched, SHARES).round(4).tolist(),
        },
        provenance=asdict(report)
        | {"skipped": len(skipped), "steps": steps, "seed": seed, "device": device}
        | {"torch": torch.__version__},
    )
    return report


def fit(sampler: Sampler, steps: int, device: str, progress: bool) -> Network:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(int(sampler.rng.integers(2**31)))
        network = Network(Settings()).to(device)
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 50, 1 - step / steps)
    )
    recent = np.zeros((steps, 2))
    bar = tqdm(range(steps), "Training", unit="step", disable=not progress)
    for step in bar:
        bits, contrast = objective.losses(network, sampler)
        optimiser.zero_grad()
        torch.autograd.backward([bits, contrast])
        for part in (network.predictor, network.judge):
            torch.nn.utils.clip_grad_norm_(part.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        recent[step] = bits.item(), contrast.item()
        means = recent[max(step - 199, 0) : step + 1].mean(axis=0)
        bar.set_postfix(bits=f"{means[0]:.2f}", contrast=f"{means[1]:.2f}", refresh=False)
    return network.eval()


@torch.inference_mode()
def _examine(
    network: Network, sampler: Sampler, passages: int
) -> tuple[list[float], list[float], list[float]]:
    """The scores of true and of mismatched pairs, and the mean bits a note alone and together."""
    true, mismatched, costs = [], [], []
    for _ in range(max(passages, 50)):
        passage = sampler.passage()
        lead, answer = passage.lead, passage.answer
        true.append(measure(network, lead, answer).total)
        costs += [network.costs(describe(lead, answer)), network.costs(describe(answer, lead))]
        for notes in (sampler.same_piece(passage), sampler.other_piece(passage)):
            if notes is not None and not objection(lead, rival := Stream(notes, lead.lines)):
                mismatched.append(measure(network, lead, rival).total)
    if not mismatched:
        raise ValueError("too little to train on: the scores are too short to be mismatched")
    return true, mismatched, torch.cat(costs, dim=1).mean(dim=1).tolist()

"""A training run, from a folder to a weights file."""

import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch

from scoring.measure import measure_with
from scoring.model.network import Network
from scoring.progress import progress_bar
from scoring.reasons import objection
from scoring.reference import SHARES
from scoring.score import summed
from scoring.stream import Pair, Stream
from scoring.training import corpus
from scoring.training.fitting import fit
from scoring.training.passages import Sampler

STEPS = 30_000
FEWEST_PIECES = 10
REFERENCE_PASSAGES = 1000
PASSAGES_A_PIECE = 20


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
    weights on the same kind of processor. A run that was stopped goes on from the checkpoint beside
    `out`, to the same result. Raises ValueError if there is too little to train on.
    """
    if steps < 1:
        raise ValueError("training needs at least one step")
    if device != "cpu" and not (device == "cuda" and torch.cuda.is_available()):
        raise ValueError(f"torch finds no {device} device here: train on the cpu instead")
    if out.is_dir() or not out.parent.is_dir():
        raise ValueError(f"cannot write the weights to {out}: name a file in a folder that exists")
    files = progress_bar(corpus.listed(folder), "Reading", progress, unit="file", delay=2)
    pieces, skipped = corpus.load(folder, files)
    if (count := sum(map(len, pieces.values()))) < FEWEST_PIECES:
        raise ValueError(
            f"too little to train on: the folder has {count} pieces with two pitched parts "
            f"and 16 beats or more, and training needs {FEWEST_PIECES}"
            + (f". Files that could not be read: {len(skipped)}" if skipped else "")
        )
    for line in skipped if progress else ():
        print(f"Skipped {line}", file=sys.stderr)
    learn, held = corpus.split(pieces)
    # Drawn first, so that a corpus with nothing to measure on fails before the long part.
    true_pairs, false_pairs = _reference_pairs(held, seed)
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # so that the number of cores cannot change the weights
    try:
        network = fit(learn, steps, seed, device, checkpoint, progress)
        true, mismatched = _totals(network, true_pairs), _totals(network, false_pairs)
        with torch.inference_mode():
            costs = network.costs(true_pairs).mean(dim=1).tolist()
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
    checkpoint.unlink(missing_ok=True)
    return report


def _reference_pairs(held: corpus.Corpus, seed: int) -> tuple[list[Pair], list[Pair]]:
    """True and mismatched pairs from the pieces held out."""
    sampler = Sampler(held, np.random.default_rng(seed))
    true, mismatched = [], []
    for _ in range(min(PASSAGES_A_PIECE * sum(map(len, held.values())), REFERENCE_PASSAGES)):
        passage = sampler.passage()
        lead = passage.lead
        true.append((lead, passage.answer))
        for notes in (sampler.same_piece(passage), sampler.other_piece(passage)):
            if notes is not None and not objection(lead, rival := Stream(notes, lead.lines)):
                mismatched.append((lead, rival))
    if not mismatched:
        raise ValueError("too little to train on: the scores are too short to be mismatched")
    return true, mismatched


def _totals(network: Network, pairs: list[Pair]) -> list[float]:
    measures = zip(pairs, measure_with(network, pairs), strict=True)
    return [summed(found, lead.lines, np.diff(lead.lines)).total for (lead, _), found in measures]

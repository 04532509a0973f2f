"""A training run, from a folder to a weights file."""

import hashlib
import math
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from scoring.paper.songs import ensembles
from scoring.paper.training import fitting
from scoring.paper.training.batches import Piece
from scoring.paper.training.checkpoint import Checkpoint
from scoring.progress import progress_bar
from scoring.training import corpus

STEPS = 10_000
SAVE_EVERY = 100  # steps
LOSSES = ("event", "alone", "together")  # what `objective.losses` returns


def precision(device: str) -> torch.dtype:
    """bf16 where the hardware has instructions for it. Emulated, it is slower than fp32."""
    if device == "cpu":
        has = torch.cpu.get_capabilities()
        native = has.get("avx512_bf16") or has.get("amx_bf16") or has.get("bf16")
    elif torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        raise ValueError("there is no CUDA device here, so train on the CPU")
    return torch.bfloat16 if native else torch.float32


def train(
    folder: Path,
    out: Path,
    steps: int = STEPS,
    seed: int = 0,
    device: str = "cpu",
    progress: bool = True,
) -> None:
    """Train on the scores in a folder and write the weights to `out`.

    With an index.csv, only its train split is read. The same files, steps and seed give the same
    weights on the same kind of processor, even if the run is stopped and started again.
    """
    if steps < 1:
        raise ValueError("training needs at least one step")
    if out.is_dir() or not out.parent.is_dir():
        raise ValueError(f"cannot write the weights to {out}: name a file in a folder that exists")
    dtype = precision(device)
    sets: dict[str, list[Piece]] = {}
    for style, song in ensembles(folder, corpus.listed(folder), progress):
        sets.setdefault(style, []).append(Piece.of(song))
    if not sets:
        raise ValueError("too little to train on: no piece has two pitched parts")

    model, optimiser = fitting.begin(seed, device)
    settings = model.transformer.settings
    recipe = {"scores": _digest(sets), "steps": steps, "seed": seed, "settings": asdict(settings)}
    checkpoint = Checkpoint(out.with_name(f"{out.name}.checkpoint"), recipe, model, optimiser)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # so that the number of cores cannot change the weights
    try:
        history = _fit(checkpoint, list(sets.values()), steps, seed, device, progress)
    finally:
        torch.set_num_threads(threads)
    model.cpu().save(
        out,
        {
            "pieces": {style: len(pieces) for style, pieces in sets.items()},
            "scores": recipe["scores"],
            "steps": steps,
            "seed": seed,
            "device": device,
            "precision": str(dtype),
            "torch": str(torch.__version__),
            "bits": _recent_bits(history),
        },
    )
    checkpoint.path.unlink(missing_ok=True)


def _fit(
    run: Checkpoint, sets: list[list[Piece]], steps: int, seed: int, device: str, progress: bool
) -> list[list[float]]:
    history = run.resume()
    left = range(len(history), steps)
    losses = fitting.losses(run.model, run.optimiser, sets, left, seed, precision(device))
    bar = progress_bar(losses, "Training", progress, total=steps, initial=left.start, unit="step")
    for loss in bar:
        history.append(loss)
        bar.set_postfix(_recent_bits(history), refresh=False)
        if len(history) % SAVE_EVERY == 0:
            run.save(history)
    return history


def _recent_bits(history: list[list[float]]) -> dict[str, float]:
    bits = np.mean(history[-200:], axis=0) / math.log(2)
    return dict(zip(LOSSES, bits.round(2).tolist(), strict=True))


def _digest(sets: dict[str, list[Piece]]) -> str:
    """A fingerprint of everything that is trained on."""
    digest = hashlib.sha256()
    for pieces in sets.values():
        for piece in pieces:
            for table in (*piece.parts, piece.lines):
                digest.update(table.tobytes())
    return digest.hexdigest()[:16]

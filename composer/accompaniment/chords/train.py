"""Learn which chords go under a melody, from a corpus's train split.

python -m composer.accompaniment.chords.train FOLDER

A piece's own chords are those that `music.analyse` hears in all its parts.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

import music
from composer.accompaniment.chords.hearing import Heard, from_each_root, hear
from composer.accompaniment.chords.model import KINDS, PATH, STATES, Weights, logits
from composer.pairing import tune_of
from music.analysis.corpus import corpus_files
from music.analysis.key import find_key
from music.song import cut_chords
from music.time import Ints

# How many passages each set gives.
PASSAGES = {"pop909": 1500, "lieder": 1500, "mutopia": 700, "chopin": 400, "band": 400}
PLAINER = {"major-seventh": "major", "minor-seventh": "minor"}
PLAINER |= {"half-diminished": "diminished", "diminished-seventh": "diminished"}
UNKNOWN = -1
WIDTH, BATCH, STEPS = 48, 256, 3000

Passage = tuple[Heard, Ints]  # and the state of each beat


def passages(files: list[Path], count: int, random: np.random.Generator) -> Iterator[Passage]:
    """Stretches of 8 or 16 bars. Half lose their key signature, as files often do."""
    each = -(-count // len(files)) + 1
    for file in random.permutation(np.array(files))[: count // each]:
        song = music.read(file)
        chords, last = music.analyse(song).chords, song.bars[-1].number
        for first in random.integers(1, max(last - 7, 2), each).tolist():
            bars = first, min(first + int(random.choice([7, 15])), last)
            melody = song.excerpt(*bars).only(0)
            if len(melody.pitched) < 8:
                continue
            melody = replace(melody, keys=melody.keys * int(random.integers(2)))
            heard = hear(tune_of(melody), melody, find_key(melody))
            states = np.full(len(heard.stress), UNKNOWN)
            for chord in cut_chords(chords, *song.span(*bars)):
                if (state := (chord.root, PLAINER.get(chord.quality, chord.quality))) in STATES:
                    under = slice(*heard.edges.searchsorted([chord.start, chord.end]))
                    states[under] = STATES.index(state)
            yield heard, states


def fit(examples: list[Passage], random: np.random.Generator, steps: int = STEPS) -> Weights:
    profiles = np.concatenate([heard.profiles for heard, _ in examples], dtype=np.float32)
    cues = np.concatenate([heard.cues for heard, _ in examples], dtype=np.float32)
    states = np.concatenate([states for _, states in examples])
    known = np.flatnonzero(states != UNKNOWN)
    inputs = from_each_root(profiles[:1], cues[:1]).shape[2]
    shapes = {"first": (inputs, WIDTH), "second": (WIDTH, WIDTH), "last": (WIDTH, len(KINDS))}
    start = {name: random.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    start |= {"first bias": np.zeros(WIDTH), "second bias": np.zeros(WIDTH)}
    weights = {name: torch.tensor(w).float().requires_grad_() for name, w in start.items()}
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=steps)
    for rows in random.choice(known, (steps, BATCH)):
        scores = logits(torch.from_numpy(from_each_root(profiles[rows], cues[rows])), weights)
        optimiser.zero_grad()
        torch.autograd.backward(
            torch.nn.functional.cross_entropy(scores, torch.tensor(states[rows]))
        )
        optimiser.step()
        schedule.step()
    return {name: w.detach().numpy() for name, w in weights.items()} | {
        "changes": _changes(examples)
    }


def _changes(examples: list[Passage]) -> np.ndarray:
    """[kind, rise of the root, next kind]: log chances."""
    counts = np.ones((len(KINDS), 12, len(KINDS)))
    for _, states in examples:
        changed = (states[:-1] != states[1:]) & (np.minimum(states[:-1], states[1:]) != UNKNOWN)
        (root, kind), (after, next_kind) = (
            np.divmod(side[changed], len(KINDS)) for side in (states[:-1], states[1:])
        )
        np.add.at(counts, (kind, (after - root) % 12, next_kind), 1)
    return np.asarray(np.log(counts / counts.sum(axis=(1, 2), keepdims=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    random, sets = (
        np.random.default_rng(0),
        corpus_files(parser.parse_args().folder, "train", PASSAGES),
    )
    examples = [each for name, n in PASSAGES.items() for each in passages(sets[name], n, random)]
    weights = {name: w.astype(np.float16) for name, w in fit(examples, random).items()}
    np.savez_compressed(PATH, allow_pickle=False, **weights)
    print(f"Learned from {sum(len(states) for _, states in examples):,} beats.")


if __name__ == "__main__":
    main()

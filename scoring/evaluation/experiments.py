"""Run the paper's three experiments on a folder of scores."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from music import QUARTER, Song
from music.time import Floats
from scoring.evaluation import passages
from scoring.evaluation.continuations import continuations
from scoring.evaluation.measures import measure
from scoring.evaluation.passages import sides
from scoring.paper.songs import ensembles

PAIRS = 60  # from each set
PAIRS_TO_A_PROMPT = 4  # generating is slow, so only some passages are continued


@dataclass(frozen=True, eq=False)
class Results:
    """Raw scores. The last axis of each array follows `MEASURES`, and NaN is "not judged"."""

    seed: int
    sets: tuple[str, ...]  # each pair's set
    true: Floats  # (pairs, measures)
    mismatched: Floats  # the same leads, answered from other pieces
    swapped: Floats  # the true pairs, with their tracks in the other order
    continued: Floats  # (prompts, authors, measures)


def evaluate(folder: Path, pairs: int = PAIRS, seed: int = 0, progress: bool = True) -> Results:
    """Measure up to `pairs` passages of each set. With an index.csv, only the dev split is read.

    The same files and seed give the same results. Raises ValueError if there is too little music.
    """
    rng = np.random.default_rng(seed)
    pieces: dict[str, list[Song]] = {}
    for style, song in ensembles(folder, passages.listed(folder), progress):
        pieces.setdefault(style, []).append(song)
    by_set = [passages.draw(style, songs, pairs, rng) for style, songs in pieces.items()]
    drawn = [passage for found in by_set for passage in found]
    if len({id(passage.piece) for passage in drawn}) < 2:
        raise ValueError(
            "too little to evaluate: it takes two pieces, each with two pitched parts "
            f"that play together for {passages.LENGTH // QUARTER} beats"
        )

    scores = []
    for passage in tqdm(drawn, "Scoring", unit="pair", disable=not progress):
        lead, answer = sides(passage.song)
        _, wrong = sides(passages.stranger(passage, drawn, rng).song)
        scores.append([measure(lead, answer), measure(lead, wrong), measure(answer, lead)])
    prompts = [passage for found in by_set for passage in found[::PAIRS_TO_A_PROMPT]]
    continued = [
        [measure(*sides(song)) for song in continuations(passage, rng)]
        for passage in tqdm(prompts, "Continuing", unit="prompt", disable=not progress)
    ]
    true, mismatched, swapped = np.swapaxes(scores, 0, 1)
    sets = tuple(passage.style for passage in drawn)
    return Results(seed, sets, true, mismatched, swapped, np.array(continued))

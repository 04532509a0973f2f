"""Train the network on simulated performances of a corpus's train split.

python -m music.analysis.timing.train FOLDER
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import music
from music.analysis.corpus import corpus_files
from music.analysis.timing.attacks import Attacks, describe
from music.analysis.timing.network import COUNTS, DILATIONS, HEADS, PATH, PERIODS, STEPS, WIDTH
from music.analysis.timing.simulation import Performance, without_click
from music.song import Song
from music.time import QUARTER, Floats, Ints

SHARES = {"pop909": 0.27, "lieder": 0.27, "mutopia": 0.13, "chopin": 0.09}
SHARES |= {"band": 0.09, "groove": 0.07, "chorales": 0.08}
LENGTH, BATCH, POOL, RATE = 192, 16, 1200, 4e-3  # each pool of rows is used twice
UNKNOWN = -100  # a label that the loss passes over


class Network(nn.Module):
    """What `network.hear` computes, for [row, attack, feature]."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.first, self.last = nn.Linear(features, WIDTH), nn.Linear(WIDTH, sum(HEADS))
        self.blocks = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        state = self.first(features)
        for block, reach in zip(self.blocks, DILATIONS, strict=True):
            padded = nn.functional.pad(state.relu(), (0, 0, reach, reach))
            around = [padded[:, at : at + LENGTH] for at in (0, reach, 2 * reach)]
            state = state + block(torch.cat(around, dim=2))
        return tuple(self.last(state.relu()).split(HEADS, dim=2))


def labels(song: Song, played: Performance, attacks: Attacks) -> Ints:
    """[attack, head]: the truth about the written onset that is nearest to each attack."""
    onsets = np.unique(np.concatenate([part.notes.onset for part in song.parts]))
    rows = np.arange(len(onsets))
    nearest = np.interp(attacks.time, np.interp(onsets, played.beats, played.times), rows)
    place = np.interp(onsets[np.rint(nearest).astype(int)], played.beats, range(len(played.beats)))
    beat, step = np.divmod(np.rint(place * STEPS).astype(int), STEPS)
    beat = np.minimum(beat, len(played.beats) - 2)
    period = np.interp(np.diff(played.times), PERIODS, range(len(PERIODS))).round().astype(int)
    counted, compound = [], []
    for bar in song.bars:
        count = len(range(bar.start, bar.end, bar.metre.beat))
        known = {
            each: index for index, each in enumerate(COUNTS) if bar.metre.bar == song.main_metre.bar
        }
        counted += [known.get((count, each), UNKNOWN) for each in range(count)]
        compound += [int(bar.metre.beat * bar.metre.denominator > 4 * QUARTER)] * count
    return np.column_stack([step, *(np.array(each)[beat] for each in (period, counted, compound))])


def examples(folder: Path, rng: np.random.Generator) -> Iterator[tuple[Floats, Ints]]:
    """Rows of features and labels for ever. Some are a tune alone, or a song without its tune."""
    files = corpus_files(folder, "train", SHARES)
    while True:
        paths = files[str(rng.choice(list(SHARES), p=list(SHARES.values())))]
        song = music.read(paths[rng.integers(len(paths))])
        last, chance = song.bars[-1].number, rng.random()
        first = int(rng.integers(1, max(last - 40, 1) + 1))
        song = song.excerpt(first, min(first + 63, last))
        if chance < 0.35 and len(song.parts) > 1:
            song = song.only(0) if chance < 0.22 else song.only(*range(1, len(song.parts)))
        if sum(len(part.notes) for part in song.parts) < 24:
            continue
        played = without_click(song, rng, rubato=rng.uniform(0, 1.35) ** 2)
        attacks = Attacks.of(played.song)
        features, truth = describe(attacks), labels(song, played, attacks)
        for start in range(0, max(len(attacks) - LENGTH // 2, 1), LENGTH)[:3]:
            rows = np.arange(start, start + LENGTH) % len(attacks)  # a short piece goes round
            yield features[rows].astype(np.float32), truth[rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pools", type=int, default=30)
    args = parser.parse_args()
    torch.manual_seed(0)
    source = examples(args.folder, np.random.default_rng(0))
    network = Network(next(source)[0].shape[1])
    hidden = [each for each in network.blocks.parameters() if each.ndim == 2]
    others = [each for each in network.parameters() if all(each is not h for h in hidden)]
    optimisers = [
        torch.optim.Muon(hidden, RATE, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, RATE),
    ]
    for pool in range(args.pools):
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = RATE * min(1, 1.5 * (1 - pool / args.pools))
        rows = [next(source) for _ in range(POOL)]
        features, truth = (torch.from_numpy(np.stack(each)) for each in zip(*rows, strict=True))
        history = []
        for batch in torch.cat([torch.randperm(POOL), torch.randperm(POOL)]).split(BATCH):
            heads = zip(network(features[batch]), truth[batch].unbind(2), strict=True)
            losses = torch.stack(
                [nn.functional.cross_entropy(a.flatten(0, 1), b.flatten()) for a, b in heads]
            )
            network.zero_grad()
            torch.autograd.backward(losses @ torch.tensor([1, 0.5, 0.8, 0.3]))
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            for optimiser in optimisers:
                optimiser.step()
            history.append(losses.detach())
        print(pool, torch.stack(history).mean(dim=0).numpy().round(3), flush=True)
        np.savez(PATH, **{k: v.half().numpy() for k, v in network.state_dict().items()})


if __name__ == "__main__":
    main()

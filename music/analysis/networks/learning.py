"""Train one of the networks on an endless supply of examples, and save it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from music.analysis.networks import FOLDER
from music.time import Floats, Ints

Example = tuple[Floats, Ints]  # [thing, feature] and [thing, head]
UNKNOWN = -100  # a label that the loss passes over
BATCH, RATE = 16, 4e-3


@dataclass(frozen=True)
class Recipe:
    name: str
    width: int
    dilations: tuple[int, ...]
    heads: tuple[int, ...]  # how many choices each has
    emphasis: tuple[float, ...]  # each head's share of the loss
    pools: int
    pool: int = 1200  # examples, each of which is used twice


class Network(nn.Module):
    """What `networks.run` computes."""

    def __init__(self, features: int, recipe: Recipe) -> None:
        super().__init__()
        width, self.dilations = recipe.width, recipe.dilations
        self.first, self.last = nn.Linear(features, width), nn.Linear(width, sum(recipe.heads))
        self.blocks = nn.ModuleList(nn.Linear(3 * width, width) for _ in self.dilations)

    def forward(self, features: Tensor) -> Tensor:
        state = self.first(features)  # [example, thing, width]
        for block, reach in zip(self.blocks, self.dilations, strict=True):
            padded = nn.functional.pad(state.relu(), (0, 0, reach, reach))
            around = [padded[:, at : at + state.shape[1]] for at in (0, reach, 2 * reach)]
            state = state + block(torch.cat(around, dim=2))
        outputs: Tensor = self.last(state.relu())
        return outputs


def in_rows(features: Floats, labels: Ints, length: int, most: int) -> Iterator[Example]:
    """Up to `most` examples of one length. A short piece goes round again."""
    for start in range(0, max(len(labels) - length // 2, 1), length)[:most]:
        rows = np.arange(start, start + length) % len(labels)
        yield features[rows].astype(np.float32), labels[rows]


def learn(recipe: Recipe, examples: Iterator[Example]) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network = Network(next(examples)[0].shape[1], recipe)
    hidden = [each for each in network.blocks.parameters() if each.ndim == 2]
    others = [each for each in network.parameters() if all(each is not h for h in hidden)]
    optimisers = [
        torch.optim.Muon(hidden, RATE, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, RATE),
    ]
    for pool in range(recipe.pools):
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = RATE * min(1, 1.5 * (1 - pool / recipe.pools))
        rows = [next(examples) for _ in range(recipe.pool)]
        features, labels = (torch.from_numpy(np.stack(each)) for each in zip(*rows, strict=True))
        history = []
        for batch in torch.split(torch.cat([torch.randperm(len(rows)) for _ in range(2)]), BATCH):
            outputs = torch.split(network(features[batch]).flatten(0, 1), [*recipe.heads], dim=1)
            heads = zip(outputs, labels[batch].flatten(0, 1).T, strict=True)
            losses = torch.stack([nn.functional.cross_entropy(*head) for head in heads])
            network.zero_grad()
            torch.autograd.backward(losses @ torch.tensor(recipe.emphasis))
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            for optimiser in optimisers:
                optimiser.step()
            history.append(losses.detach())
        print(recipe.name, pool, torch.stack(history).mean(dim=0).numpy().round(3), flush=True)
    weights = {name: each.half().numpy() for name, each in network.state_dict().items()}
    np.savez(
        FOLDER / f"{recipe.name}.npz", dilations=recipe.dilations, allow_pickle=False, **weights
    )

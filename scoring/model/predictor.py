"""The network that guesses each note's pitch class twice: without the other part, and with it.

The bits saved are the information flow of Gokul, Francis and Dubnov (2024), measured on the notes
that were played, where the paper averages entropies. All twelve candidates share their weights, so
the network knows no key.
"""

import math

import numpy as np
import torch
from torch import Tensor, nn

from scoring.model.features import OTHER_RHYTHM, OTHER_VIEWS, OWN_VIEWS, TIMING
from scoring.model.tape import LANES


class Dense(nn.Linear):
    """A linear layer for arrays whose last axis is the notes: (inputs, notes)."""

    def forward(self, x: Tensor) -> Tensor:
        return (self.weight @ x).add_(self.bias[:, None])


class Circular(nn.Module):
    """One linear layer applied to some views as seen from each pitch class.

    That is a convolution round the circle of pitch classes. In the Fourier basis it falls apart
    into six small blocks, which is a sixth of the work.
    """

    def __init__(self, views: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(12, width, views) / math.sqrt(36 * views))
        angles = np.outer(np.arange(1, 6), np.arange(12)) * np.pi / 6
        waves = np.stack([np.cos(angles), np.sin(angles)], axis=1).reshape(10, 12) * math.sqrt(2)
        basis = np.vstack([np.ones(12), (-1) ** np.arange(12), waves]) / math.sqrt(12)
        pairs = basis.reshape(6, 2, 12)
        turns = [pairs @ np.roll(pairs, -step, axis=2).swapaxes(1, 2) for step in range(12)]
        self.basis: Tensor
        self.turns: Tensor
        padded = np.pad(basis, [(0, 0), (0, LANES - 12)])
        self.register_buffer("basis", torch.tensor(padded).float(), persistent=False)
        self.register_buffer("turns", torch.tensor(np.array(turns)).float(), persistent=False)

    def forward(self, views: Tensor) -> Tensor:
        """(views, notes, LANES) to (12, width, notes)."""
        count, notes, _ = views.shape
        blocks = torch.einsum("swv,skij->kiwjv", self.weight, self.turns).reshape(6, -1, 2 * count)
        spectrum = (self.basis @ views.flatten(0, 1).T).view(6, -1, notes)
        return (self.basis[:, :12].T @ (blocks @ spectrum).view(12, -1)).view(12, -1, notes)


class Predictor(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.own = Circular(OWN_VIEWS, width)
        self.other = Circular(OTHER_VIEWS, width)
        self.timing = Dense(TIMING.stop - TIMING.start, width)
        self.other_rhythm = Dense(OTHER_RHYTHM.stop - OTHER_RHYTHM.start, width)
        self.hidden = nn.Linear(width, hidden, bias=False)
        self.rivals = Dense(width, hidden)
        self.out = nn.Linear(hidden, 1, bias=False)

    def forward(self, views: Tensor, numbers: Tensor, played: Tensor) -> tuple[Tensor, Tensor]:
        """The bits that each note costs alone and helped, and what the helped guess made of it.

        The shapes are (2, notes) and (hidden, notes).
        """
        own = self.own(views[:OWN_VIEWS]) + self.timing(numbers[TIMING])  # (12, width, notes)
        both = self.other(views[OWN_VIEWS:]) + self.other_rhythm(numbers[OTHER_RHYTHM])
        both = both.add_(own).relu_()
        alone, _ = self._guess(own.relu_(), played)
        helped, hidden = self._guess(both, played)
        return torch.cat([alone, helped]), hidden.gather(0, played.expand_as(hidden[:1]))[0]

    def _guess(self, x: Tensor, played: Tensor) -> tuple[Tensor, Tensor]:
        rivals = self.rivals(x.sum(dim=0) / 12)
        x = self.hidden.weight.expand(12, -1, -1).bmm(x).add_(rivals).relu_()
        logits = self.out.weight.expand(12, -1, -1).bmm(x)[:, 0]  # (12, notes)
        return logits.log_softmax(dim=0).gather(0, played[None]) / -math.log(2), x

"""The predictor and the critic together, over pairs of streams. Training and scoring share it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn

from scoring import weights
from scoring.model.batch import Batch
from scoring.model.consonance import intervals, sweetness
from scoring.model.critic import Critic, clues
from scoring.model.predictor import Predictor
from scoring.stream import Pair

CAP = 8.0  # on a beat's score, so that no one beat can carry a passage
CORRECTION = 2.0  # the critic's unit, in bits
CONSONANCE = 8.0  # the bits between a beat that is all consonant and one that is all dissonant
HOLLOW = -1.5  # the most that a beat scores where one side is surely hollow


@dataclass(frozen=True)
class Settings:
    predictor_width: int = 48
    hidden_width: int = 32
    critic_width: int = 40


class Output(NamedTuple):
    """Bits and scores by beat are zero where the two sides do not meet."""

    gains: Tensor  # (events,): the bits saved on each
    saved: Tensor  # (pairs, 2, beats): the bits saved on each side's events
    fit: Tensor  # (pairs, beats): the bits with the critic's correction
    hollow: Tensor  # (pairs, beats): the log odds that a side has nothing of its own to say
    score: Tensor  # (pairs, beats): the fit and the consonance, less what hollowness takes away
    meeting: Tensor  # (pairs, beats)


class Network(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        # Once glibc has seen a block this large freed, it keeps smaller ones for reuse. Until then
        # it maps fresh pages for every layer of every batch.
        np.empty(30 * 2**20, dtype=np.uint8)
        self.predictor = Predictor(settings.predictor_width, settings.hidden_width)
        self.critic = Critic(settings.hidden_width, settings.critic_width)

    @staticmethod
    def load(path: Path) -> "Network":
        with torch.random.fork_rng(devices=[]):  # leaves the caller's generator as it was
            network = Network(Settings(**weights.about(path)["settings"]))
        network.load_state_dict(safetensors.torch.load(path.read_bytes()))
        return network.eval()

    def save(self, path: Path, **about: object) -> None:
        text = json.dumps({"settings": asdict(self.settings), **about})
        path.write_bytes(safetensors.torch.save(self.state_dict(), {weights.KEY: text}))

    @property
    def device(self) -> torch.device:
        return self.critic.out.weight.device

    def costs(self, pairs: Sequence[Pair]) -> Tensor:
        """The bits that each event costs alone and helped: (2, events)."""
        return torch.cat([self.predictor(*chunk)[0] for chunk in self._batch(pairs).chunks()], 1)

    def forward(self, pairs: Sequence[Pair]) -> Output:
        """Score pairs of streams. Only the critic gets gradients from it."""
        batch = self._batch(pairs)
        gains, notes, counts = [], [], []
        for views, numbers, played in batch.chunks():
            with torch.no_grad():
                costs, hidden = self.predictor(views, numbers, played)
            gains.append(costs[0] - costs[1])
            notes.append(self.critic.note(clues(views, numbers, played, costs, hidden)))
            counts.append(intervals(views, played))
        gain = torch.cat(gains)
        correction, hollow = self.critic(torch.cat(notes), batch)
        saved = batch.by_beat(gain[:, None])[..., 0] * batch.meeting[:, None]
        learned = saved.sum(dim=1) + CORRECTION * correction
        # The critic trains without the consonance, or it would learn to cancel it.
        blended = learned + CONSONANCE * sweetness(torch.cat(counts), batch)
        fit, score = (CAP * torch.tanh(bits / CAP) for bits in (learned, blended))
        score = score - hollow.sigmoid() * (score - HOLLOW).relu() * batch.meeting
        return Output(gain, saved, fit, hollow, score, batch.meeting)

    def _batch(self, pairs: Sequence[Pair]) -> Batch:
        return Batch(pairs, self.device)

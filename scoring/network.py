"""The two small networks behind the score.

The predictor guesses each note's pitch class twice, without and with the other part. The bits
saved are the information flow of Gokul, Francis and Dubnov (2024), measured on the notes that
were played, where the paper averages entropies.

The judge learns to tell true pairs from false ones, which estimates the same log ratio by
contrast (van den Oord, Li and Vinyals, 2018). It need not guess, so it can also hear rhythm,
repetition and how a dissonance resolves.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn

from scoring import weights
from scoring.features import OTHER, OWN, TIMING, WIDTH
from scoring.stream import BEAT, Singles, Stream

NOTES_AT_ONCE = 2048  # keeps a whole movement's working memory small


@dataclass(frozen=True)
class Settings:
    predictor_width: int = 32
    judge_width: int = 96
    beat_width: int = 48


class Predictor(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.own = nn.Linear(OWN.stop - OWN.start, width)
        self.other = nn.Linear(OTHER.stop - OTHER.start, width)
        self.timing = nn.Linear(TIMING.stop - TIMING.start, width)
        self.hidden = nn.Linear(width, width)
        self.rivals = nn.Linear(width, width, bias=False)
        self.out = nn.Linear(width, 1, bias=False)

    def forward(self, notes: Tensor) -> Tensor:
        """The bits that each note costs alone and with the other part: (2, notes)."""
        own, other, timing = notes[:, OWN], notes[:, OTHER], notes[:, TIMING]
        alone = _each_candidate(self.own, own) + self.timing(timing)[:, None]  # (notes, 12, width)
        x = torch.stack([alone, alone + _each_candidate(self.other, other)]).relu()
        x = (self.hidden(x) + self.rivals(x.mean(dim=2, keepdim=True))).relu()
        logits: Tensor = self.out(x).squeeze(-1)  # (2, notes, 12)
        # Views count up from the played note, so it is candidate 0. All twelve share their
        # weights, so the network cannot know that.
        return -logits.log_softmax(dim=-1)[..., 0] / math.log(2)


def _each_candidate(layer: nn.Linear, views: Tensor) -> Tensor:
    """Apply a layer to the views as seen from each pitch class, by rotating its weights."""
    weight = layer.weight.unflatten(1, (-1, 12))  # (width, views, 12)
    rotated = torch.cat([weight.roll(step, dims=2) for step in range(12)]).flatten(1)
    return nn.functional.linear(views, rotated, layer.bias.repeat(12)).unflatten(1, (12, -1))


class Judge(nn.Module):
    def __init__(self, width: int, beat_width: int) -> None:
        super().__init__()
        self.note = nn.Sequential(
            nn.Linear(WIDTH, width),
            nn.ReLU(),
            nn.Linear(width, beat_width),
            nn.ReLU(),
        )
        self.part = nn.Sequential(nn.Linear(beat_width, beat_width), nn.ReLU())
        self.passage = nn.Sequential(
            nn.Conv1d(beat_width, beat_width, kernel_size=5, padding=2),
            nn.ReLU(),
            nn.Conv1d(beat_width, 1, kernel_size=1),
            nn.Tanh(),
        )

    def forward(self, notes: Tensor, slot: Tensor, pairs: int, beats: int) -> Tensor:
        """Each beat's verdict from -1 to 1: (pairs, beats).

        `slot` is each note's place in a flattened table of pairs, two sides and beats.
        """
        x = self.note(notes)
        slots = pairs * 2 * beats
        count = torch.bincount(slot, minlength=slots).clamp(min=1)
        x = x.new_zeros(slots, x.shape[1]).index_add(0, slot, x) / count[:, None]
        x = self.part(x).view(pairs, 2, beats, -1).sum(dim=1)  # the sum forgets which side is which
        verdict: Tensor = self.passage(x.transpose(1, 2)).squeeze(1)
        return verdict


class Network(nn.Module):
    """Both networks, taking streams and their features."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.predictor = Predictor(settings.predictor_width)
        self.judge = Judge(settings.judge_width, settings.beat_width)

    @staticmethod
    def load(path: Path) -> "Network":
        settings = Settings(**weights.about(path)["settings"])
        with torch.device("meta"):  # draws no random numbers from the caller's generator
            network = Network(settings)
        network.load_state_dict(safetensors.torch.load(path.read_bytes()), assign=True)
        return network.eval()

    def save(self, path: Path, **about: object) -> None:
        text = json.dumps({"settings": asdict(self.settings), **about})
        path.write_bytes(safetensors.torch.save(self.state_dict(), {weights.KEY: text}))

    def costs(self, notes: Singles) -> Tensor:
        """The bits that each note costs alone and with the other part: (2, notes)."""
        chunks = self._tensor(notes).split(NOTES_AT_ONCE)
        return torch.cat([self.predictor(chunk) for chunk in chunks], dim=1)

    def verdicts(self, sides: Sequence[tuple[Stream, Singles]], beats: int) -> Tensor:
        """The judge's verdict on each beat, for sides listed pair by pair: (pairs, beats)."""
        slots = [i * beats + stream.events[:, 0] // BEAT for i, (stream, _) in enumerate(sides)]
        verdict: Tensor = self.judge(
            self._tensor(np.concatenate([notes for _, notes in sides])),
            self._tensor(np.concatenate(slots)),
            len(sides) // 2,
            beats,
        )
        return verdict

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.predictor.out.weight.device)

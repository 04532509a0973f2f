"""A decoder-only transformer that predicts the six fields of the next event.

It follows the Multitrack Music Transformer (Dong et al., 2023): the fields' embeddings are summed,
and each field has its own output. Unlike that model it knows only relative positions (rotary
embeddings, Su et al., 2021) and attends over a sliding window. So what it says after an event
depends on the last `context` events alone, wherever they lie, and one pass over a stream gives
the same predictions as a pass for each event.

Several streams may be laid end to end, since attention never crosses the start of one.
"""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from scoring.paper.events import BEAT_INDEX, DURATION, DURATIONS, POSITION, START, TYPE
from scoring.paper.layers import PITCHES, Block, Lookup, PitchHead, sliding_mask
from scoring.stream import BEAT

TYPES, PROGRAMS = 5, 128
CYCLE = 12  # beats, after which bars of two, three, four and six all begin again
LEAPS = 17  # the next event's beat is this one's, one of the next 15, or any later one
PERIODS = (2, 3, 4, 8, 16, 64)  # in beats: the rotations that say how long ago an event was
EVENTS_AT_ONCE = 8192  # keeps a whole movement's working memory small


@dataclass(frozen=True)
class Settings:
    layers: int = 3
    width: int = 96
    heads: int = 4
    window: int = 64  # the events that one layer attends to

    @property
    def context(self) -> int:
        """The number of events that a prediction can depend on."""
        return self.layers * (self.window - 1) + 1


class Transformer(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        width = settings.width
        self.embed = Lookup([TYPES, CYCLE, BEAT, PITCHES, 12, 11, len(DURATIONS), PROGRAMS], width)
        self.blocks = nn.ModuleList(Block(width, settings.heads) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(width)
        self.outputs = nn.ModuleList(
            [
                nn.Linear(width, TYPES),
                nn.Linear(width, LEAPS),
                nn.Linear(width, BEAT),
                PitchHead(width),
                nn.Linear(width, len(DURATIONS)),
                nn.Linear(width, PROGRAMS),
            ]
        )

    @property
    def device(self) -> torch.device:
        return self.embed.table.device

    def forward(self, events: Tensor) -> Tensor:
        """The state after each event: (events, width)."""
        states = []
        for start in range(0, len(events), EVENTS_AT_ONCE):
            lead_in = min(start, self.settings.context - 1)
            states.append(self._states(events[start - lead_in : start + EVENTS_AT_ONCE])[lead_in:])
        return torch.cat(states)

    def predict(self, states: Tensor) -> list[Tensor]:
        """Each field's log probabilities for the next event, over the classes of `targets`."""
        return [output(states).float().log_softmax(dim=1) for output in self.outputs]

    def _states(self, events: Tensor) -> Tensor:
        count, window = len(events), self.settings.window
        events = nn.functional.pad(events, (0, 0, 0, -count % window))
        kind, beat, position, pitch, duration, program = events.T
        x = self.embed(
            kind, beat % CYCLE, position, pitch, pitch % 12, pitch // 12, classes(duration), program
        )
        turns = self._turns(events)
        visible = sliding_mask((events[:, TYPE] == START).cumsum(dim=0), window)
        for block in self.blocks:
            x = block(x, turns, visible)
        states: Tensor = self.norm(x[:count])
        return states

    def _turns(self, events: Tensor) -> Tensor:
        """Rotations by musical time and by place in the stream: (events, a head's size / 2)."""
        time = events[:, BEAT_INDEX].double() + events[:, POSITION].double() / BEAT
        place = torch.arange(len(events)).to(time)
        by_place = self.settings.width // self.settings.heads // 2 - len(PERIODS)
        speeds = torch.logspace(0, -3, by_place).to(time)
        angles = torch.cat(
            [2 * math.pi * time[:, None] / time.new_tensor(PERIODS), place[:, None] * speeds], dim=1
        )
        return torch.complex(angles.cos().float(), angles.sin().float())


def classes(duration: Tensor) -> Tensor:
    """Each duration's place among `DURATIONS`."""
    return torch.bucketize(duration.contiguous(), duration.new_tensor(DURATIONS))


def targets(events: Tensor) -> Tensor:
    """The class of each field of every event but the first.

    A beat is counted from the event before, so that a piece may have any number of them.
    """
    following = events[1:].clone()
    following[:, BEAT_INDEX] = events[:, BEAT_INDEX].diff().clamp(0, LEAPS - 1)
    following[:, DURATION] = classes(following[:, DURATION])
    return following

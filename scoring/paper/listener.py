"""Predict one part from the transformer's states, without and with the other part.

The merged stream cannot say what one part tells about the other: its next event may belong to
either, so it answers a different question from a part's own stream. Here the transformer reads
each part alone. A guess is made from the part's own state, and the other's state then corrects it.
"""

import torch
from torch import Tensor, nn

from scoring.paper.events import BEAT_INDEX, DURATION, DURATIONS, NOTE, PITCH, POSITION, TYPE
from scoring.paper.layers import PITCHES, Lookup, over_octaves
from scoring.paper.transformer import CYCLE, classes
from scoring.stream import BEAT

REACH = 4 * BEAT  # longer waits are not told apart
VOTERS, VOTE_WIDTH = 8, 24
NOTE_ANSWERS = (PITCHES, 12, len(DURATIONS))


class Ear(nn.Module):
    """What an event says about a later moment."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.state = nn.Linear(width, size)
        self.timing = Lookup([REACH + 1, 2 * REACH + 1], size)

    def forward(self, events: Tensor, states: Tensor, time: Tensor, row: Tensor) -> Tensor:
        event = events[row]
        since = time - event[:, BEAT_INDEX] * BEAT - event[:, POSITION]
        left = (event[:, DURATION] - since).clamp(-REACH, REACH) + REACH
        rows, which = torch.unique(row, return_inverse=True)  # many moments ask the same event
        said: Tensor = self.state(states.index_select(0, rows)).index_select(0, which)
        timing: Tensor = self.timing(since.clamp(0, REACH), left)
        return said + timing


class Guess(nn.Module):
    def __init__(self, width: int, answers: int) -> None:
        super().__init__()
        self.own, self.other = Ear(width, width), Ear(width, width)
        self.clock = Lookup([BEAT, CYCLE], width)
        self.alone, self.correction = (
            nn.Sequential(nn.Linear(width, width), nn.ReLU(), _silent(width, answers))
            for _ in range(2)
        )

    def forward(self, events: Tensor, states: Tensor, questions: Tensor) -> Tensor:
        """The logits from the own part, and the other's correction: (2, questions, answers)."""
        time, own, other, _ = questions.T
        alone = self.own(events, states, time, own) + self.clock(time % BEAT, time // BEAT % CYCLE)
        both = alone + self.other(events, states, time, other)
        return torch.stack([self.alone(alone), self.correction(both)])


class Votes(nn.Module):
    """A part's last notes each vote for intervals above them, so harmony is learnt in one key."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ear = Ear(width, VOTE_WIDTH)
        self.intervals = nn.Sequential(nn.ReLU(), _silent(VOTE_WIDTH, 12))

    def forward(self, events: Tensor, states: Tensor, time: Tensor, latest: Tensor) -> Tensor:
        """Logits over pitch classes: (questions, 12)."""
        rows = (latest[:, None] - torch.arange(VOTERS).to(latest)).clamp(min=0)
        voting = (events[rows, TYPE] == NOTE).cumprod(dim=1)  # stops at the start of the stream
        heard = self.ear(events, states, time.repeat_interleave(VOTERS), rows.flatten())
        votes: Tensor = self.intervals(heard).view(len(rows), VOTERS, 12) * voting[..., None]
        above = (torch.arange(12).to(latest) - events[rows, PITCH, None]) % 12
        return votes.gather(2, above).sum(dim=1)


class Listener(nn.Module):
    """Costs are in nats. Their first axis is: alone, and with the other part."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.at_note, self.at_step = Guess(width, sum(NOTE_ANSWERS)), Guess(width, 2)
        self.own_votes, self.other_votes = Votes(width), Votes(width)

    def notes(self, events: Tensor, states: Tensor, questions: Tensor) -> tuple[Tensor, Tensor]:
        """The cost of each note's pitch, and of its duration."""
        time, own, other, played = questions.T
        guess = self.at_note(events, states, questions)
        pitch, pitch_class, duration = guess.split(NOTE_ANSWERS, dim=2)
        votes = [
            self.own_votes(events, states, time, own),
            self.other_votes(events, states, time, other),
        ]
        return (
            _costs(pitch + over_octaves(pitch_class + torch.stack(votes)), events[played, PITCH]),
            _costs(duration, classes(events[played, DURATION])),
        )

    def steps(self, events: Tensor, states: Tensor, questions: Tensor) -> Tensor:
        """The cost of striking, or not, at each step."""
        return _costs(self.at_step(events, states, questions), questions[:, 3])


def _silent(width: int, answers: int) -> nn.Linear:
    """A layer that says nothing until it has learnt something."""
    layer = nn.Linear(width, answers)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


def _costs(logits: Tensor, answers: Tensor) -> Tensor:
    alone, correction = logits.float()
    # Detached, so that the guess alone is never made worse for the correction's sake.
    guesses = alone, alone.detach() + correction
    cost = nn.functional.cross_entropy
    return torch.stack([cost(guess, answers, reduction="none") for guess in guesses])

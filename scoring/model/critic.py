"""The network that weighs the bits saved, beat by beat.

Bits alone are deaf to rhythm and to how a dissonance resolves, so the critic adds a correction.
They also reward a part that only shadows the other, so it says how likely one side is to be hollow.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from scoring.model.batch import Batch
from scoring.model.features import NUMBERS, OTHER_VIEWS, OWN_VIEWS

NEAR = 1  # beats either side that are heard in order
FAR = 8  # beats either side that are heard on average
PHRASE = 16  # beats either side over which a part is found hollow


def clues(views: Tensor, numbers: Tensor, played: Tensor, costs: Tensor, hidden: Tensor) -> Tensor:
    """What the critic is told of each note: (notes, clues)."""
    doubled = views.gather(2, played[:, None].expand(len(views), -1, 1))[..., 0]
    return torch.cat([doubled, numbers, costs.log1p() - 1, hidden.log1p()]).T


class Critic(nn.Module):
    def __init__(self, hidden: int, width: int) -> None:
        super().__init__()
        self.note = nn.Linear(OWN_VIEWS + OTHER_VIEWS + NUMBERS + 2 + hidden, width)
        self.part = nn.Linear(2 * width + 3, width)
        self.passage = nn.Linear((2 * NEAR + 1) * width, width)
        self.out = nn.Linear(width, 2)

    def forward(self, notes: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each beat's correction, and the log odds that a side is hollow there: (pairs, beats).

        `notes` is what the `note` layer made of every event's clues.
        """
        heard, count = batch.by_beat(notes.relu()), batch.by_beat(torch.ones_like(notes[:, :1]))
        playing, nearby = batch.playing[..., None], _around(count, FAR)
        means = [heard / count.clamp(min=1), _around(heard, FAR) / nearby.clamp(min=1)]
        x = torch.cat([*means, count.log1p(), nearby.log1p() / 3, playing], dim=-1)
        x = self.part(x).relu().sum(dim=1)  # the sum forgets which side is which
        x = pad(x * playing.amax(dim=1), (0, 0, NEAR, NEAR))  # silence is the same as the end
        beats = heard.shape[2]
        x = torch.cat([x[:, shift : shift + beats] for shift in range(2 * NEAR + 1)], dim=-1)
        meeting = batch.meeting[..., None].float()
        x = self.out(self.passage(x).relu()) * meeting  # (pairs, beats, 2)
        hollow = _around(x[..., 1:], PHRASE) / _around(meeting, PHRASE).clamp(min=1)
        return x[..., 0], hollow[..., 0]


def _around(values: Tensor, reach: int) -> Tensor:
    """The sum over the beats within reach of each: (..., beats, n)."""
    window = 2 * reach + 1
    running = pad(values, (0, 0, reach + 1, reach)).cumsum(dim=-2)
    return running[..., window:, :] - running[..., :-window, :]

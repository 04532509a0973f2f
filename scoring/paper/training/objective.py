"""What one training step asks of the model."""

import torch
from torch import Tensor

from scoring.paper.events import END, TYPE
from scoring.paper.model import Model
from scoring.paper.training.batches import Batch
from scoring.paper.transformer import targets


def losses(model: Model, batch: Batch) -> Tensor:
    """In nats: the paper's loss for an event, and the listener's for a note, alone and helped."""
    events, notes, steps = (
        torch.as_tensor(table, device=model.transformer.device)
        for table in (batch.events, *batch.questions)
    )
    states = model.transformer(events)
    within = events[:-1, TYPE] != END  # nothing follows the end of a stream
    predictions = model.transformer.predict(states[:-1][within])
    answers = targets(events)[within].T
    paper = torch.stack(list(map(torch.nn.functional.nll_loss, predictions, answers))).sum()

    pitch, duration = model.listener.notes(events, states, notes)
    rhythm = model.listener.steps(events, states, steps)
    listening = ((pitch + duration).sum(dim=1) + rhythm.sum(dim=1)) / max(len(notes), 1)
    return torch.cat([paper[None], listening])

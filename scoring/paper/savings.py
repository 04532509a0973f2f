"""The bits that two parts save in predicting each other's pitch, duration and rhythm."""

import math

import numpy as np
import torch

from music.time import Floats, Ints
from scoring.paper.events import encode
from scoring.paper.model import Model
from scoring.paper.questions import ask
from scoring.paper.transformer import EVENTS_AT_ONCE


@torch.inference_mode()
def evidence(model: Model, a: Ints, b: Ints) -> Floats:
    """log₂ p(field | both parts) / p(field | own part), summed over both parts' `played` notes.

    It is the mean over which part is heard first when both strike, so their order is immaterial.
    """
    # On one instrument, so that only the notes count.
    streams = [encode(notes * np.array([1, 1, 1, 0], dtype=np.int64)) for notes in (a, b)]
    table = np.concatenate(streams)
    first, second = slice(0, len(streams[0])), slice(len(streams[0]), len(table))
    asked = [
        ask(table, own, other, follows)
        for own, other in ((first, second), (second, first))
        for follows in (False, True)
    ]
    tables = table, *(np.concatenate(rows) for rows in zip(*asked, strict=True))
    events, notes, steps = (torch.as_tensor(t, device=model.transformer.device) for t in tables)
    states = model.transformer(events)
    costs = states.new_zeros(3, 2, dtype=torch.float64)  # by field; alone and together
    for some in torch.split(notes, EVENTS_AT_ONCE):
        costs[:2] += torch.stack(model.listener.notes(events, states, some)).double().sum(dim=2)
    for some in torch.split(steps, EVENTS_AT_ONCE):
        costs[2] += model.listener.steps(events, states, some).double().sum(dim=1)
    return np.asarray((costs[:, 0] - costs[:, 1]).cpu() / (2 * math.log(2)), dtype=np.float64)


def saved(evidence: Floats) -> Floats:
    """The bits saved by a predictor that is not told whether the parts belong together.

    The listener has only heard parts that do, so a stranger misleads it and the evidence goes far
    below zero, although the information between independent parts is none. A predictor that gives
    both cases even odds, and updates them by Bayes' rule, gives the notes the mean of the two
    probabilities. It saves all but one bit of the evidence, and never loses more than that bit.
    """
    return np.logaddexp2(evidence, 0) - 1

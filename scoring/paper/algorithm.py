"""Algorithm 1 of Gokul, Francis and Dubnov, "Evaluating Co-Creativity using Total Information
Flow" (2024): H(X | its past) + H(Y | its past) − H(XY | its past), for each field.

Each term is the entropy of the transformer's prediction, averaged over a stream. The starting
context is the list of instruments, so the predictions are of each note and of the end.
"""

import math

import numpy as np
import torch
from torch import Tensor

from music import Song
from music.time import Floats, Ints
from scoring.paper.events import START_OF_NOTES, TYPE, encode, played
from scoring.paper.transformer import EVENTS_AT_ONCE, Transformer


def streams(song_a: Song, song_b: Song) -> tuple[Ints, Ints, Ints]:
    """X, Y and XY."""
    x, y = played(song_a.parts), played(song_b.parts)
    return encode(x), encode(y), encode(np.concatenate([x, y]))


def predicting(events: Ints) -> Ints:
    """The rows after which a prediction is made."""
    return np.arange(np.argmax(events[:, TYPE] == START_OF_NOTES), len(events) - 1)


@torch.inference_mode()
def in_one_pass(transformer: Transformer, events: Ints) -> Floats:
    """The entropy of each prediction, in bits: (predictions, fields)."""
    states = _states(transformer, events)[predicting(events)]
    parts = torch.split(states, EVENTS_AT_ONCE)
    return np.concatenate([_entropy(transformer, some) for some in parts])


@torch.inference_mode()
def as_written(transformer: Transformer, events: Ints, rows: Ints) -> Floats:
    """The same for some of the `predicting` rows, by the paper's loop: a pass for each event."""
    entropies = []
    for row in rows:
        context = events[: row + 1][-transformer.settings.context :]
        entropies.append(_entropy(transformer, _states(transformer, context)[-1:]))
    return np.concatenate(entropies)


def _states(transformer: Transformer, events: Ints) -> Tensor:
    states: Tensor = transformer(torch.as_tensor(events, device=transformer.device))
    return states


def _entropy(transformer: Transformer, states: Tensor) -> Floats:
    nats = [-(logs.exp() * logs).sum(dim=1) for logs in transformer.predict(states)]
    return np.asarray(torch.stack(nats, dim=1).cpu(), dtype=np.float64) / math.log(2)

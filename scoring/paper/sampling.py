"""Let the transformer continue a piece, as the test of self-enhancement needs."""

import numpy as np
import torch
from numpy.random import Generator

from music.time import Floats, Ints
from scoring.paper.events import DURATIONS, encode
from scoring.paper.transformer import Transformer
from scoring.stream import BEAT


@torch.inference_mode()
def carry_on(transformer: Transformer, prompt: Ints, end: int, rng: Generator) -> Ints:
    """A prompt's `played` rows, followed by sampled ones that begin before step `end`.

    The model predicts each field on its own. Drawn independently, they would put notes out of
    order and give the bass to the singer. So each field keeps its predicted distribution, but
    higher pitches go to higher instruments, and only a higher pitch can join the same chord.
    """
    programs = sorted(set(prompt[:, 3]), key=lambda each: prompt[prompt[:, 3] == each, 2].mean())
    notes = prompt
    while True:
        events = encode(notes)[:-1][-transformer.settings.context :]
        state = transformer(torch.as_tensor(events))[-1:]
        _, leap, position, pitches, durations, instruments = (
            logs[0].double().exp().numpy() for logs in transformer.predict(state)
        )
        _, last_beat, last_position, last_pitch, *_ = events[-1]
        height, joining, waiting, holding = rng.random(4)
        pitch = _quantile(pitches, height)
        program = programs[_quantile(instruments[programs], height)]
        waits = np.outer(leap, position).ravel()[last_position:]
        higher = pitches[last_pitch + 1 :].sum()
        joins = pitch > last_pitch and joining * higher < waits[0] / waits.sum()
        wait = 0 if joins else 1 + _quantile(waits[1:], waiting)
        if (onset := last_beat * BEAT + last_position + wait) >= end:
            return notes
        duration = DURATIONS[1 + _quantile(durations[1:], holding)]
        notes = np.vstack([notes, [onset, duration, pitch, program]])


def _quantile(weights: Floats, share: float) -> int:
    """The first index by which the weights add up to a share of their sum."""
    running = weights.cumsum()
    return int(np.searchsorted(running, share * running[-1]))

"""Let the transformer continue a piece, as the test of self-enhancement needs."""

import numpy as np
import torch
from numpy.random import Generator

from music.time import Floats, Ints
from scoring.paper.events import DURATIONS, encode
from scoring.paper.layers import PITCHES
from scoring.paper.transformer import Transformer
from scoring.stream import BEAT

STRETCH = 5  # semitones by which an instrument may leave its range in the prompt


@torch.inference_mode()
def carry_on(transformer: Transformer, prompt: Ints, end: int, rng: Generator) -> Ints:
    """A prompt's `played` rows, followed by sampled ones that begin before step `end`.

    The model predicts each field on its own, so the fields are drawn from their product, less what
    cannot be: a note out of order, on a new instrument, or far outside its instrument's range.
    """
    programs = np.unique(prompt[:, 3])
    playable = np.array([_range(prompt[prompt[:, 3] == program, 2]) for program in programs])
    notes = prompt
    while True:
        events = encode(notes)[:-1][-transformer.settings.context :]
        state = transformer(torch.as_tensor(events))[-1:]
        _, leap, position, pitch, duration, program = (
            logs[0].double().exp().numpy() for logs in transformer.predict(state)
        )
        _, last_beat, last_position, last_pitch, *_ = events[-1]
        waits = np.outer(leap, position).ravel()[last_position:]
        sounds = np.outer(program[programs], pitch) * playable
        above = sounds * (np.arange(PITCHES) > last_pitch)  # a chord is written from the bottom up
        waits[0] *= above.sum() / sounds.sum()
        wait = _draw(waits, rng)
        if (onset := last_beat * BEAT + last_position + wait) >= end:
            return notes
        player, key = divmod(_draw((sounds if wait else above).ravel(), rng), PITCHES)
        length = DURATIONS[1 + _draw(duration[1:], rng)]
        notes = np.vstack([notes, [onset, length, key, programs[player]]])


def _range(pitches: Ints) -> Floats:
    keys = np.arange(PITCHES)
    return np.where((keys >= pitches.min() - STRETCH) & (keys <= pitches.max() + STRETCH), 1.0, 0.0)


def _draw(weights: Floats, rng: Generator) -> int:
    return int(rng.choice(len(weights), p=weights / weights.sum()))

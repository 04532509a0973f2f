"""Spoiled answers, each of which keeps some marks of a true one and loses the point.

Against these the judge learns that no one cue is enough: not the key, not the rhythm, and not
the doubling of the tune.
"""

import numpy as np
from numpy.random import Generator

from music.time import Ints
from scoring.stream import BEAT
from scoring.training.passages import Passage, pitch_profile


def wrong_key(passage: Passage, stranger: Ints, rng: Generator) -> Ints:
    return passage.answer.notes + np.array([0, 0, rng.integers(1, 12)])


def out_of_step(passage: Passage, stranger: Ints, rng: Generator) -> Ints:
    """The answer some beats early or late, wrapped round."""
    onset, duration, pitch = passage.answer.notes.T
    delay = rng.choice([-3, -2, -1, 1, 2, 3]) * BEAT
    return np.stack([(onset + delay) % passage.length, duration, pitch], axis=1)


def shuffled(passage: Passage, stranger: Ints, rng: Generator) -> Ints:
    """The answer's rhythm, with its pitches in any order."""
    onset, duration, pitch = passage.answer.notes.T
    return np.stack([onset, duration, rng.permutation(pitch)], axis=1)


def stuck(passage: Passage, stranger: Ints, rng: Generator) -> Ints:
    """The answer's rhythm on the same few pitches, chosen to be the lead's favourites."""
    onset, duration, _ = passage.answer.notes.T
    favourites = np.argsort(-pitch_profile(passage.lead.notes), kind="stable")[: rng.integers(2, 5)]
    return np.stack([onset, duration, 48 + rng.choice(favourites, len(onset))], axis=1)


def padded_lead(passage: Passage, stranger: Ints, rng: Generator) -> Ints:
    """Most of the lead itself, hidden among notes from somewhere else."""
    lead = passage.lead.notes
    doubled = lead[rng.random(len(lead)) < rng.uniform(0.6, 1.2)] + [0, 0, 12 * rng.integers(-1, 1)]
    return np.concatenate([doubled, stranger[rng.random(len(stranger)) < rng.uniform(0.1, 1.2)]])


def shadow(passage: Passage, stranger: Ints, rng: Generator) -> Ints:
    """The lead moved down its own scale, so that it says nothing new."""
    onset, duration, pitch = passage.lead.notes.T
    used = np.argsort(
        -pitch_profile(np.vstack([passage.lead.notes, passage.answer.notes])), kind="stable"
    )[:7]
    scale = np.sort((used + 12 * np.arange(-2, 12)[:, None]).ravel())
    lower = scale[np.searchsorted(scale, pitch) - rng.choice([2, 2, 3, 4, 5, 5, 9])]
    return np.stack([onset, duration, lower], axis=1)


DECOYS = (wrong_key, out_of_step, shuffled, stuck, padded_lead, padded_lead, shadow)

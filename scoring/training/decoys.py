"""False answers that keep some marks of a true one.

Spoiled answers teach the critic that the right notes or the right rhythm are not enough. Hollow
ones, worked out from the lead by rule, teach it that easy prediction is not enough either.
"""

import numpy as np
from numpy.random import Generator

from music.time import Ints
from scoring.stream import BEAT, pitch_profile
from scoring.training.passages import Passage


def spoiled(passage: Passage, rng: Generator) -> Ints:
    """The true answer, made not to fit."""
    onset, duration, pitch = passage.answer.notes.T
    match rng.integers(3):
        case 0:  # in the wrong key
            pitch = pitch + rng.integers(1, 12)
        case 1:  # some beats early or late
            onset = (onset + BEAT * rng.choice([-4, -3, -2, -1, 1, 2, 3, 4])) % passage.length
        case _:  # its pitches in any order
            pitch = rng.permutation(pitch)
    return np.stack([onset, duration, pitch], axis=1)


def hollow(passage: Passage, stranger: Ints, rng: Generator) -> Ints:
    """An answer that fits and says nothing. `stranger` is an accompaniment from somewhere else."""
    draw, answer = rng.random(), passage.answer.notes
    if draw < 0.05:  # mostly left out
        return answer[rng.random(len(answer)) < rng.uniform(0.03, 0.15)]
    return _filler(passage, rng) if draw < 0.2 else _shadow(passage, stranger, rng)


def _filler(passage: Passage, rng: Generator) -> Ints:
    """A figure or chord of the lead's favourite pitches, going round and round on a pulse."""
    pulse = rng.choice([3, 6, BEAT, 2 * BEAT, passage.bar])
    pitches = 48 + _commonest(passage.lead.notes, rng.integers(1, 8))
    voices = rng.integers(1, min(len(pitches), 4) + 1)
    onset = np.arange(0, passage.length - pulse + 1, pulse).repeat(voices)
    figure = rng.permutation(pitches)[: rng.integers(voices, len(pitches) + 1)]
    return np.stack([onset, np.full_like(onset, pulse), np.resize(figure, len(onset))], axis=1)


def _shadow(passage: Passage, stranger: Ints, rng: Generator) -> Ints:
    """The lead, with any mix of a new rhythm, parallel voices, a lag and padding."""
    notes = _retimed(passage.lead.events, rng)
    if rng.random() < 0.4:
        notes = _in_parallel(notes, passage, rng)
    lag = rng.integers(1, 9) * BEAT // 2 if rng.random() < 0.1 else 0
    notes = notes + np.array([lag, 0, -12 * rng.integers(2)])
    notes = notes[notes[:, 0] < passage.length]
    if rng.random() < 0.4:
        padding = stranger if rng.random() < 0.5 else _filler(passage, rng)
        notes = np.concatenate([notes, padding[rng.random(len(padding)) < rng.uniform(0.1, 1.5)]])
    return notes


def _retimed(notes: Ints, rng: Generator) -> Ints:
    onset, duration, pitch = notes.T
    match rng.integers(4):
        case 0:  # with notes left out
            return notes[rng.random(len(notes)) < rng.uniform(0.4, 0.9)]
        case 1:  # struck again on a steady pulse
            pulse = rng.choice([3, 4, 6, BEAT, 2 * BEAT])
            times = np.arange(-(-onset[0] // pulse) * pulse, onset[-1] + 1, pulse)
            latest = np.searchsorted(onset, times, side="right") - 1
            return np.stack([times, np.full_like(times, pulse), pitch[latest]], axis=1)
        case 2:  # with some notes a little late
            late = (rng.random(len(notes)) < 0.5) * rng.choice([2, 3, 6])
            return np.stack([onset + late, duration, pitch], axis=1)
    return notes


def _in_parallel(notes: Ints, passage: Passage, rng: Generator) -> Ints:
    """One to three voices, each a fixed number of semitones or scale degrees below the notes."""
    voices = rng.integers(1, 4)
    if rng.random() < 0.25:
        intervals = rng.choice([0, 3, 4, 5, 7, 8, 9], voices, replace=False)
        return np.concatenate([notes - np.array([0, 0, interval]) for interval in intervals])
    classes = _commonest(np.concatenate([passage.lead.notes, passage.answer.notes]), 7)
    scale = np.sort((classes + 12 * np.arange(-2, 12)[:, None]).ravel())
    degree = np.searchsorted(scale, notes[:, 2])
    drops = rng.choice([0, 2, 3, 4, 5], voices, replace=False)
    return np.concatenate([np.column_stack([notes[:, :2], scale[degree - drop]]) for drop in drops])


def _commonest(notes: Ints, count: int | np.int64) -> Ints:
    return np.argsort(-pitch_profile(notes), kind="stable")[:count]

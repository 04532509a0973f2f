"""Written music as a person might play it, for training and measuring. A seed fixes every choice.

The tempo wanders, eases at the ends of phrases and now and then waits. Attacks come early or late,
chords are spread and sometimes rolled, and notes are held for more or less than their value.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.signal import lfilter

from music.analysis.roll import beat_edges
from music.notes import Notes
from music.song import Part, Song
from music.time import QUARTER, Floats, Ints, Tempo, ticks

QUICKEST, SLOWEST = 0.3, 1.3  # seconds to a beat
FINEST = 0.07  # seconds between attacks, which is as fast as hands go for long


@dataclass(frozen=True)
class Performance:
    song: Song  # as a sequencer would have recorded it
    beats: Ints  # where each beat lay in the written song
    times: Floats  # and when it was played, in seconds


def without_click(song: Song, rng: np.random.Generator, rubato: float = 1) -> Performance:
    """Played freely into a sequencer left in 4/4. A `rubato` of 1 sways each beat by about 9%."""
    beats = beat_edges(song.bars)
    lengths = np.diff(beats) / song.main_metre.beat
    sway = _wander(rng, len(lengths), 0.97) * 0.06 + _wander(rng, len(lengths), 0.5) * 0.05
    lines = np.searchsorted(beats, [bar.end for bar in song.bars]) - 1
    endings = lines[rng.integers(4) :: 4][:, None] - [2, 1, 0]
    sway[np.maximum(endings, 0)] += rng.exponential(0.12, (len(endings), 1)) * [0.2, 0.5, 1]
    sway[lines] += (rng.random(len(lines)) < 0.03) * rng.uniform(0.2, 0.6, len(lines))
    sway[-4:] += np.linspace(0.05, 0.3, 4)[-len(sway) :]
    periods = _period(song, rng) * lengths * np.exp(rubato * sway)
    times = rng.uniform(0.2, 3) + np.append(0, periods.cumsum())
    qpm = float(rng.choice([120, 120, 100, int(rng.integers(60, 160))]))
    parts = _played(song, beats, times, qpm, rng.uniform(0.006, 0.022), rng)
    return Performance(Song(parts, tempos=(Tempo(0, qpm),)), beats, times)


def with_click(song: Song, rng: np.random.Generator, error: float, late: float) -> Performance:
    """Played to the sequencer's click: `late` seconds behind it, give or take `error`."""
    beats = beat_edges(song.bars)
    qpm = 60 / _period(song, rng) * song.main_metre.beat / QUARTER
    times = beats / QUARTER * 60 / qpm
    parts = _played(song, beats, times + late, qpm, error, rng)
    return Performance(replace(song, parts=parts, tempos=(Tempo(0, qpm),)), beats, times)


def _period(song: Song, rng: np.random.Generator) -> float:
    """Near the written tempo, if that can be tapped and played."""
    beat = song.main_metre.beat
    written = 60 / song.tempos[0].qpm * beat / QUARTER * rng.lognormal(0, 0.15)
    gaps = np.diff(np.unique(np.concatenate([part.notes.onset for part in song.parts])))
    playable = FINEST * beat / np.quantile(gaps, 0.2) if len(gaps) else 0
    return float(np.clip(max(written, playable), QUICKEST, SLOWEST))


def _wander(rng: np.random.Generator, count: int, memory: float) -> Floats:
    """Noise of unit size, in which each value remembers the last."""
    return np.asarray(lfilter([np.sqrt(1 - memory**2)], [1, -memory], rng.normal(size=count)))


def _played(
    song: Song, beats: Ints, times: Floats, qpm: float, error: float, rng: np.random.Generator
) -> tuple[Part, ...]:
    attacks = np.unique(np.concatenate([part.notes.onset for part in song.parts]))
    slip = error * _wander(rng, len(attacks), 0.3)
    roll = (rng.random(len(attacks)) < 0.02) * rng.uniform(0.001, 0.004, len(attacks))
    spread, legato, uneven = rng.uniform([0.003, 0.6, 0.05], [0.012, 1.05, 0.3])

    def play(notes: Notes) -> Notes:
        at, count = np.searchsorted(attacks, notes.onset), len(notes)
        onset, end = np.interp([notes.onset, notes.end], beats, times)
        held = (end - onset) * np.minimum(legato * rng.lognormal(0, uneven, count), 1.1)
        onset += slip[at] + roll[at] * (notes.pitch - 60) + rng.normal(0, spread, count)
        # A sequencer counts 480 ticks to a quarter note.
        start, length = np.rint(np.maximum([onset, held], [[0.0], [0.03]]) * qpm * 8) / 480
        velocity = np.clip(notes.velocity + rng.normal(0, 5, count), 1, 127)
        return Notes(ticks(start), ticks(length), notes.pitch, velocity)

    return tuple(Part(p.name, play(p.notes), p.program, p.drums) for p in song.parts)

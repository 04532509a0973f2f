"""Known facts about the chorales, counted straight from their slices, and the values expected."""

from dataclasses import replace
from itertools import combinations

import numpy as np

RANGES = {"S": (62, 78), "A": (57, 72), "T": (52, 67), "B": (40, 60)}
FACTS = {
    "no crossing": 0.975,
    "upper voices within an octave": 0.984,
    "on the major scale": 0.953,
    "outer voices consonant": 0.822,
    "triads": 0.528,
    "triads on quarter beats": 0.695,
    "triads off them": 0.275,
    "root in the bass": 0.664,
    "fifth in the bass": 0.045,
    "root doubled": 0.850,
    "S steps": 0.826,
    "A steps": 0.796,
    "T steps": 0.762,
    "B steps": 0.652,
    "parallel fifths": 0.0060,
    "parallel octaves": 0.0027,
    "S leading tone rises": 0.890,
    "A leading tone rises": 0.455,
    "seventh falls": 0.943,
    "V7 goes to I": 0.590,
    "Picardy third": 0.774,
}
FIRST_RULES = [
    *("SATB.order", "SATB.set-class", "SB.diff", "SATB.pitch-class-set", "A", "SAT.diff"),
    *("SATB.figured-bass-doubled", "B", "SB.mod12", "T", "SATB.figured-soprano-doubled"),
]
# KL(data ‖ student) on the training tunes, after 0 to 20 rules.
KL = [9.81, 7.72, 5.45, 3.83, 2.28, 1.75, 1.15, 0.82, 0.74, 0.66, 0.59, 0.55]
KL += [0.533, 0.513, 0.493, 0.481, 0.470, 0.460, 0.455, 0.445, 0.44]


def tolerance(fact):
    return 0.001 if fact.startswith("parallel") else 0.005


def as_written(music):
    return music.pitch - np.array([piece.shift for piece in music.pieces])[music.piece, None]


def ranges(music):
    ends = np.percentile(as_written(music), [1, 99], axis=0).round().astype(int).T.tolist()
    return dict(zip(music.voices, map(tuple, ends), strict=True))


def parallels(music, interval):
    """Of two voices that both leave this interval, the share that move by the same amount."""
    rows = np.flatnonzero(music.history)
    before, rise = music.pitch[rows - 1].T, (music.pitch[rows] - music.pitch[rows - 1]).T
    parallel = []
    for a, b in combinations(range(len(before)), 2):
        chance = ((before[a] - before[b]) % 12 == interval) & (rise[a] != 0) & (rise[b] != 0)
        parallel.append((rise[a] == rise[b])[chance])
    return np.concatenate(parallel).mean()


def shuffled(music, seed=0):
    """Each voice in an order of its own, which leaves nothing but the ranges."""
    return replace(music, pitch=np.random.default_rng(seed).permuted(music.pitch, axis=0))


def facts(music, quarter):
    pitch, degree, major = music.pitch, music.degree, music.minor == 0
    sets = np.bitwise_or.reduce(1 << degree, axis=1)

    def chord(*degrees):
        return sets == sum(1 << each % 12 for each in degrees)

    root = np.full(len(music), -1)
    for note in range(12):
        root[chord(note, note + 4, note + 7) | chord(note, note + 3, note + 7)] = note
    triad, bass, on_beat = root >= 0, (degree[:, 3] - root) % 12, music.tick % quarter == 0
    follows, rise = np.roll(music.history > 0, -1), np.roll(pitch, -1, axis=0) - pitch
    moves = follows[:, None] & (rise != 0)
    seventh, tonic = chord(7, 11, 2, 5), chord(0, 4, 7)
    cadence = follows & (chord(7, 11, 2) | seventh) & np.roll(tonic | chord(0, 3, 7), -1)
    leading = cadence[:, None] & (degree == 11)
    last = np.cumsum([piece.slices for piece in music.pieces]) - 1
    seen = {
        "no crossing": (np.diff(pitch) <= 0).all(axis=1),
        "upper voices within an octave": (np.diff(pitch[:, :3]) >= -12).all(axis=1),
        "on the major scale": np.isin(degree[major], [0, 2, 4, 5, 7, 9, 11]),
        "outer voices consonant": np.isin((pitch[:, 0] - pitch[:, 3]) % 12, [0, 3, 4, 7, 8, 9]),
        "triads": triad,
        "triads on quarter beats": triad[on_beat],
        "triads off them": triad[~on_beat],
        "root in the bass": bass[triad] == 0,
        "fifth in the bass": bass[triad] == 7,
        "root doubled": (degree == root[:, None]).sum(axis=1)[triad & (bass == 0)] == 2,
        **{f"{v} steps": abs(rise[:, at][moves[:, at]]) <= 2 for at, v in enumerate("SATB")},
        "parallel fifths": parallels(music, 7),
        "parallel octaves": parallels(music, 0),
        "S leading tone rises": rise[leading[:, 0], 0] == 1,
        "A leading tone rises": rise[leading[:, 1], 1] == 1,
        "seventh falls": np.isin(rise[seventh[:, None] & (degree == 5) & moves], [-1, -2]),
        "V7 goes to I": np.roll(tonic, -1)[major & seventh & follows & ~np.roll(seventh, -1)],
        "Picardy third": (degree[last[~major[last]]] == 4).any(axis=1),
    }
    return {fact: float(np.mean(cases)) for fact, cases in seen.items()}

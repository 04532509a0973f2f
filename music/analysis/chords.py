"""The chords of a song, one for each beat, by Viterbi over templates.

Templates are matched as in Pardo and Birmingham, "Algorithms for chordal analysis" (Computer Music
Journal, 2002). A change of chord is cheapest at a bar line. The fewer notes sound, the more the
key's usual chords count, which is how a lone melody gets its implied harmony.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from music.analysis.roll import PITCHES, beat_edges, fold, lowest, piano_roll
from music.chords import QUALITIES, Chord
from music.notes import Notes
from music.pitch import Key
from music.time import Bar, Floats, Ints

# Costs are per beat, where a full beat of notes outside the chord costs 1.
QUALITY_COSTS = {
    "major": 0.0,
    "minor": 0.0,
    "dominant": 0.08,
    "diminished": 0.06,
    "minor-seventh": 0.13,
    "major-seventh": 0.15,
    "half-diminished": 0.14,
    "diminished-seventh": 0.14,
    "suspended-fourth": 0.13,
    "augmented": 0.13,
}
MISSING_ROOT, MISSING_TONE = 0.10, 0.06
BASS_COSTS = (0.0, 0.13, 0.17, 0.2)  # the bass on the root, third, fifth and seventh
FOREIGN_BASS = 0.3
FOREIGN_TONE = 0.025
AT_BAR, AT_HALF_BAR, AT_BEAT = range(3)  # how stressed a beat is
CHANGE_COSTS = np.array([0.04, 0.14, 0.27])  # by stress
ON_BEAT = 0.8
TUNE_WEIGHT = 0.5  # a tune has more passing notes than its backing
LONE_WEIGHTS = np.array([0.7, 0.5, 0.35])  # by stress: a lone line says little about its chords
LINGERING, CARRY = 0.4, 0.7  # a lingering bass counts this much as a note, and as a bass
THIN = 2.5  # voices

# What a chord costs under a lone line, by degree and quality. Any other costs `UNUSUAL`.
USUAL = {
    "major": {(0, "major"): 0, (7, "major"): 0.02, (5, "major"): 0.04, (7, "dominant"): 0.16}
    | {(9, "minor"): 0.09, (2, "minor"): 0.09, (4, "minor"): 0.15},
    "minor": {(0, "minor"): 0, (7, "major"): 0.03, (5, "minor"): 0.04, (3, "major"): 0.07}
    | {(8, "major"): 0.07, (10, "major"): 0.07, (7, "minor"): 0.1},
}
UNUSUAL = 0.25

STATES = tuple((root, quality) for quality in QUALITY_COSTS for root in range(12))


def find_chords(tune: Notes, backing: Notes, bars: Sequence[Bar], key: Key) -> tuple[Chord, ...]:
    """The chords from the first beat with a note to the end of the last bar."""
    if not len(tune) + len(backing):
        return ()
    edges = beat_edges(bars)
    over, under = _stressed_roll(tune, edges), _stressed_roll(backing, edges)
    stress = stresses(bars)
    first = int((over + under).any(axis=1).argmax())
    costs = _beat_costs(over, under, stress, key)
    path = _cheapest_path(costs[first:], CHANGE_COSTS[stress[first:]])
    cuts = [0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), len(path)]
    times = edges[first:].tolist()
    return tuple(Chord(times[a], times[b], *STATES[path[a]]) for a, b in pairwise(cuts))


def prefer_written(
    written: Sequence[Chord], heard: Sequence[Chord], bars: Sequence[Bar]
) -> tuple[Chord, ...]:
    """The written chords, with the heard ones wherever more than a bar has no symbol."""
    if not written:
        return tuple(heard)
    starts = np.array([chord.start for chord in heard])
    longest_bar = max(bar.end - bar.start for bar in bars)
    chords = sorted(written, key=lambda chord: chord.start)
    gaps = zip(
        [0, *(c.end for c in chords)], [*(c.start for c in chords), bars[-1].end], strict=True
    )
    for start, end in gaps:
        if end - start > longest_bar:
            first, last = np.searchsorted(starts, [start + 1, end])
            chords += [
                replace(chord, start=max(chord.start, start), end=min(chord.end, end))
                for chord in heard[max(first - 1, 0) : last]
            ]
    return tuple(sorted(chords, key=lambda chord: chord.start))


def _stressed_roll(notes: Notes, edges: Ints) -> Floats:
    """[beat, pitch]: a piano roll that favours each beat's first half, where chord tones fall."""
    halves = np.insert(edges, np.arange(1, len(edges)), (edges[:-1] + edges[1:]) // 2)
    roll = piano_roll(notes, halves)
    return ON_BEAT * roll[::2] + (1 - ON_BEAT) * roll[1::2]


def _beat_costs(over: Floats, under: Floats, stress: Ints, key: Key) -> Floats:
    """[beat, state]: how badly each chord explains each beat."""
    tones, missing, in_bass = _templates()
    roll, opens = over + under, stress == AT_BAR
    bar, bar_starts = opens.cumsum() - 1, np.flatnonzero(opens)
    voices = np.maximum.reduceat((fold(roll) > 0.55).sum(axis=1), bar_starts)[bar]
    alone = ((voices < 2) & (np.add.reduceat(under.sum(axis=1), bar_starts)[bar] == 0))[:, None]
    bass, lingering = (share * ~alone for share in _basses(roll, bar, bar_starts))

    # A short chord rings on in the ear, and a doubled note is not twice the evidence.
    profile = np.sqrt(fold(under)) + TUNE_WEIGHT * np.sqrt(fold(over)) + LINGERING * lingering
    total = profile.sum(axis=1, keepdims=True)
    costs = (profile / np.maximum(total, TUNE_WEIGHT)) @ (1 - tones)
    costs += (bass + CARRY * lingering) @ in_bass + ((profile == 0) @ missing) * ~alone
    in_key, usual = _priors(key)
    costs += np.where(alone, usual, in_key)
    return np.asarray(costs * (total > 0) * np.where(alone, LONE_WEIGHTS[stress, None], 1))


def _basses(roll: Floats, bar: Ints, bar_starts: Ints) -> tuple[Floats, Floats]:
    """[beat, pitch class]: how far the lowest note is a bass, and how far an earlier one lingers.

    The upper notes of a broken chord are the lowest of their own beat, but they are no bass. So a
    bass is heard on through its bar under higher notes, above all where few voices play.
    """
    low = lowest(roll > 0.05)
    earlier = np.concatenate(
        [list(accumulate(beats.tolist(), _next_bass)) for beats in np.split(low, bar_starts[1:])]
    )
    lingers = np.minimum((low - earlier) / np.where(roll.sum(axis=1) < THIN, 4, 14), 1)
    footing = np.clip(1.25 - (low - np.minimum.reduceat(low, bar_starts)[bar]) / 12, 0, 1)
    classes, sounds = np.eye(12), low < PITCHES
    return (
        classes[low % 12] * (sounds * footing * (1 - lingers))[:, None],
        classes[earlier % 12] * (sounds * lingers)[:, None],
    )


def _next_bass(bass: int, low: int) -> int:
    """A bass gives way to a lower note, or to one a step above it."""
    return low if low <= bass + 2 else bass


def stresses(bars: Sequence[Bar]) -> Ints:
    return np.array(
        [
            AT_BAR if not beat else AT_HALF_BAR if 2 * beat == bar.metre.bar else AT_BEAT
            for bar in bars
            for beat in range(0, bar.end - bar.start, bar.metre.beat)
        ]
    )


def _cheapest_path(costs: Floats, change: Floats) -> list[int]:
    """Viterbi, where every change at a beat costs the same, so a step is linear in the states."""
    totals = costs.copy()
    for beat in range(1, len(costs)):
        before = totals[beat - 1]
        totals[beat] += np.minimum(before, before.min() + change[beat])
    best = totals.argmin(axis=1).tolist()
    path = [best[-1]]
    for beat in range(len(costs) - 2, -1, -1):
        stays = totals[beat, path[-1]] < totals[beat, best[beat]] + change[beat + 1]
        path.append(path[-1] if stays else best[beat])
    return path[::-1]


@cache
def _templates() -> tuple[Floats, Floats, Floats]:
    """[pitch class, state]: is it in the chord, what its absence costs, what it costs as bass."""
    tones, missing = np.zeros((2, 12, len(STATES)))
    in_bass = np.full((12, len(STATES)), FOREIGN_BASS)
    for state, (root, quality) in enumerate(STATES):
        classes = [(root + step) % 12 for step in QUALITIES[quality].intervals]
        tones[classes, state] = 1
        missing[classes, state] = MISSING_TONE
        missing[root, state] = MISSING_ROOT
        in_bass[classes, state] = BASS_COSTS[: len(classes)]
    return tones, missing, in_bass


@cache
def _priors(key: Key) -> tuple[Floats, Floats]:
    """[state]: what each chord costs in a key, in a full texture and under a lone line."""
    outside = np.ones(12)
    outside[list(key.scale)] = 0
    outside[(key.tonic + 11) % 12] /= 2  # a minor key's leading tone is half at home
    in_key = FOREIGN_TONE * outside @ _templates()[0]
    in_key += [QUALITY_COSTS[quality] for _, quality in STATES]
    usual = [USUAL[key.mode].get(((root - key.tonic) % 12, quality)) for root, quality in STATES]
    return in_key, np.array(
        [
            UNUSUAL + other if cost is None else cost
            for cost, other in zip(usual, in_key, strict=True)
        ]
    )

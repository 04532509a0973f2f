"""Other ways to write one chord of a phrase, and what each would break. They make both the fixes
for a pupil's faults and the faults for a pupil to fix."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from lattice.memory import remembered
from lattice.rules import Collection
from lattice.teaching.chords import Chords, Mask
from lattice.teaching.phrases import BLANK, Phrase
from lattice.teaching.textbook import Check
from music.time import Floats, Ints

NEAREST = 160  # variants that are tried
# What a variant costs, beside one for each note that it changes.
A_SEMITONE, UNHEARD, ANOTHER_HARMONY, A_BIT = 0.08, 1.5, 1.0, 0.6


@dataclass(frozen=True, eq=False)
class Variants:
    versions: Ints  # [variant, chord, voice]
    cost: Floats  # how far each strays, from the phrase and from the style
    broken: Ints  # [variant, check, chord]

    @staticmethod
    def of(
        style: Collection, phrase: Phrase, at: int, free: Mask, checks: Sequence[Check]
    ) -> "Variants":
        """Chord `at` is changed, in those of its voices that are `free` and written."""
        pitch = np.array(phrase.pitch)
        chords, cost = _nearest(style, phrase, pitch[at], free & (pitch[at] != BLANK))
        versions = np.repeat(pitch[None], len(chords), axis=0)
        versions[:, at] = chords
        return Variants(versions, cost, faults_in(phrase, versions, checks))


def faults_in(phrase: Phrase, versions: Ints, checks: Sequence[Check]) -> Ints:
    """[version, check, chord]: how many times each version of a phrase breaks each rule."""
    broken = np.zeros((len(versions), len(checks), len(phrase.pitch)), dtype=np.int64)
    if len(versions):
        chords = Chords.trying(phrase, versions)
        for index, check in enumerate(checks):
            broken[:, index] = check.broken(chords).reshape(len(versions), -1)
    return broken


def keeps(phrase: Phrase, checks: Sequence[Check]) -> bool:
    return not faults_in(phrase, np.array([phrase.pitch]), checks).any()


def _nearest(style: Collection, phrase: Phrase, chord: Ints, free: Mask) -> tuple[Ints, Floats]:
    """The style's own chords, any one note moved, and any two exchanged."""
    heard, written = _voicings(style), chord != BLANK
    heard = heard[(heard == chord)[:, written & ~free].all(axis=1)] * written
    others = [np.zeros((0, len(chord)), dtype=np.int64)]
    for voice in np.flatnonzero(free):
        notes = chord[voice] + np.arange(-12, 13)
        notes = notes[np.isin(notes % 12, [*phrase.key.scale, *chord[written] % 12]) & (notes > 11)]
        others.append(np.where(np.arange(len(chord)) == voice, notes[:, None], chord))
    for a, b in combinations(np.flatnonzero(free), 2):
        others.append(chord[None].copy())
        others[-1][0, [a, b]] = chord[[b, a]]
    chords = np.vstack([heard, *others])
    sets = np.bitwise_or.reduce(written << chords % 12, axis=1)
    strange = np.bitwise_or.reduce(written << chord % 12) != sets
    outside = ~np.isin(chords % 12, [*phrase.key.scale, *chord % 12]) & written
    cost = (chords != chord).sum(axis=1) + A_SEMITONE * abs(chords - chord).sum(axis=1)
    cost += UNHEARD * (np.arange(len(chords)) >= len(heard))
    cost += ANOTHER_HARMONY * (strange + outside.any(axis=1).astype(int))
    cost += A_BIT * _rarity(style)[sets] * written.all()
    order = np.argsort(cost, kind="stable")
    order = order[(chords[order] != chord).any(axis=1)]
    first = np.unique(chords[order] @ 128 ** np.arange(len(chord)), return_index=True)[1]
    order = order[np.sort(first)[:NEAREST]]
    return chords[order], cost[order]


@remembered
def _rarity(style: Collection) -> Floats:
    """For each set of pitch classes: how many bits rarer on the beat than the commonest."""
    chords = Chords.of(style)
    counts = np.bincount(chords.notes[chords.on_beat], minlength=1 << 12) + 1
    return np.asarray(np.log2(counts.max() / counts))


@remembered
def _voicings(style: Collection) -> Ints:
    first = np.unique(style.pitch @ 256 ** np.arange(len(style.voices)), return_index=True)[1]
    return style.pitch[first]

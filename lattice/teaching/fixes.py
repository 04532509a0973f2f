"""The smallest change that mends a fault without making a worse one."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from lattice.names.words import listing, sentences
from lattice.rules import Collection
from lattice.teaching.lesson import WritingTask
from lattice.teaching.phrases import BLANK, VOICE_NAMES, Phrase
from lattice.teaching.textbook import Check
from lattice.teaching.variants import Variants, faults_in
from music.time import Ints

AN_ERROR, ADVICE = 20, 3  # what each costs a fix, beside one for a changed note


class Mender:
    """Fixes for one piece of writing. Faults at the same chord share their search."""

    def __init__(
        self,
        style: Collection,
        task: WritingTask,
        phrase: Phrase,
        checks: Sequence[Check],
        errors: Sequence[bool],
    ) -> None:
        self.task, self.phrase, self.checks = task, phrase, checks
        self.weights = np.where(errors, AN_ERROR, ADVICE)
        self.now = faults_in(phrase, np.array([phrase.pitch]), checks)[0]
        self.variants = cache(lambda at: Variants.of(style, phrase, at, task.mask[at], checks))

    def fix(self, check: Check, at: int) -> Phrase | None:
        index = self.checks.index(check)
        for variants in self._ways(check, at):
            harm = variants.broken.sum(axis=2) @ self.weights
            mends = variants.broken[:, index, at] < self.now[index, at]
            mends &= harm < self.now.sum(axis=1) @ self.weights
            if mends.any():
                best = np.where(mends, harm + variants.cost, np.inf).argmin()
                return self.phrase.sung(variants.versions[best])
        return None

    def _ways(self, check: Check, at: int) -> Iterator[Variants]:
        """That chord alone, then the one before, then more and more of the original."""
        pitch, original = np.array(self.phrase.pitch), np.array(self.task.original.pitch)
        if self.task.kind in ("repair", "harmonise"):
            yield from map(self.variants, range(at, max(at - check.looks_back, 0) - 1, -1))
        distance = abs(np.arange(len(pitch)) - at)
        reach = np.arange(len(pitch))
        taken = (distance <= reach[:, None])[:, :, None] & (pitch != BLANK)
        versions = np.where(taken, original, pitch)
        cost = np.asarray(AN_ERROR * len(self.checks) * reach, dtype=float)
        yield Variants(versions, cost, faults_in(self.phrase, versions, self.checks))


def change_in_words(phrase: Phrase, fixed: Phrase) -> str:
    was, now = np.array(phrase.pitch), np.array(fixed.pitch)
    chords: Ints = np.flatnonzero((was != now).any(axis=1))
    unit, voices = "note" if was.shape[1] == 1 else "chord", VOICE_NAMES[was.shape[1]]
    if len(chords) > 1:
        return sentences(f"this changes {unit}s {listing(str(at + 1) for at in chords)}")
    (at,) = chords
    if unit == "note":
        return sentences(f"move note {at + 1} {'up' if now[at, 0] > was[at, 0] else 'down'}")
    moved = np.flatnonzero(was[at] != now[at])
    gifts = (f"the {voices[voice]} {fixed.note_name(int(now[at, voice]))}" for voice in moved)
    return sentences(f"in chord {at + 1}, give {listing(gifts)}")

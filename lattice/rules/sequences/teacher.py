"""The teacher and student loop for sequences.

A table's gap is its log Bayes factor under a gamma prior on e^θ, which charges for sparse cells:
Σ lnΓ(O+a) − lnΓ(a) + a·ln a − (O+a)·ln(E+a) + E. Gaps mostly shrink as the student learns, so only
the table at the head of the queue is scored again.
"""

import base64
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from lattice.arrays import Array, Device
from lattice.partition import number
from lattice.rules.collection import Collection
from lattice.rules.counting import Counts
from lattice.rules.patterns import Pattern, Term
from lattice.rules.sequences.candidates import candidates, prohibitions
from lattice.rules.sequences.cells import Slices, size_of, voice_of
from lattice.rules.sequences.tables import PRIOR, Voice
from lattice.rules.trace import Rule, Settings
from music.time import Ints

MOST_ENTRIES = 1_000_000
NEGLIGIBLE = 0.002  # the teacher ignores notes that the student gives less chance than this


class Examiner:
    """Scores tables against one voice of the student, as it is now."""

    def __init__(self, voice: Voice) -> None:
        self.voice, self.device = voice, voice.device
        chances = self.device.get(voice.chances)
        self.rows, self.notes = np.nonzero(chances > NEGLIGIBLE)
        self.chances = self.device.put(chances[self.rows, self.notes].astype(np.float64))
        self.device_rows = self.device.put(self.rows)
        self.cells = lru_cache(maxsize=16)(self._cells)
        # ln Γ(O+a) − ln Γ(a) − O·ln a, for each count O
        self.rising = np.append(0, np.log1p(voice.rows / PRIOR).cumsum())

    def gap(self, target: Term, context: Ints) -> float:
        width = size_of(target, self.voice.music.space) + 1
        if (size := (int(context.max()) + 1) * width) > MOST_ENTRIES:
            return 0.0
        written, possible = self.cells(target)
        index = self.device.put(context * width)[self.device_rows] + possible
        expected = self.device.add_up(index, self.chances, size)
        seen = context * width + written
        counts = np.bincount(seen)[seen]
        gain = (self.rising[counts] / counts - np.log1p(expected[seen] / PRIOR)).sum()
        expected = expected[expected > 0.01]  # smaller cells add nothing that shows
        gain += (expected - PRIOR * np.log1p(expected / PRIOR)).sum()
        return float(gain / len(context) / np.log(2))

    def _cells(self, target: Term) -> tuple[Ints, Array]:
        music = self.voice.music
        possible = music.cells(target, self.rows, self.voice.name, self.notes)
        return music.cells(target, self.voice.rows), self.device.put(possible.astype(np.int32))


class Lesson:
    def __init__(self, collection: Collection, settings: Settings, device: Device) -> None:
        self.collection, self.settings = collection, settings
        self.music = Slices(collection.space, collection)
        self.voices = {name: Voice(self.music, name, device) for name in collection.voices}
        self.patterns = candidates(collection.space, settings)
        self.gaps = np.full(len(self.patterns), np.inf, dtype=np.float32)  # as last scored
        self._examiners: dict[str, Examiner] = {}
        self._context = lru_cache(maxsize=256)(self._number_contexts)
        self._hardness = lru_cache(maxsize=None)(self._entropy)
        self._fresh: set[Pattern] = set()

    @property
    def bits(self) -> float:
        return sum(voice.bits for voice in self.voices.values())

    def choose(self) -> Pattern | None:
        """The widest gap: under a cap that rises a bit at a time, for the paper's teacher."""
        limit = self.settings.difficulty
        stairs = range(1, int(np.ceil(limit))) if self.settings.teacher == "staircase" else ()
        return next(filter(None, map(self._widest, [*stairs, limit])), None)

    def gap(self, pattern: Pattern) -> float:
        name = voice_of(pattern)
        if name not in self._examiners:
            self._examiners[name] = Examiner(self.voices[name])
        return self._examiners[name].gap(pattern.target[0], self._context(pattern.given))

    def teach(self, pattern: Pattern) -> None:
        name = voice_of(pattern)
        self.voices[name].add(pattern)
        self.voices[name].settle()
        self._examiners.pop(name, None)
        self._fresh = {other for other in self._fresh if voice_of(other) != name}
        if pattern in self.patterns:
            self.gaps[self.patterns.index(pattern)] = 0

    def _widest(self, cap: float) -> Pattern | None:
        open_ = self.gaps.copy()
        while open_[at := int(open_.argmax())] > self.settings.least_gap:
            pattern = self.patterns[at]
            if pattern not in self._fresh:
                open_[at] = self.gaps[at] = self.gap(pattern)
                self._fresh.add(pattern)
            elif self._hardness(pattern) > cap:
                open_[at] = 0
            else:
                return pattern
        return None

    def _entropy(self, pattern: Pattern) -> float:
        return Counts.of(self.collection, pattern).entropy

    def _number_contexts(self, given: tuple[Term, ...]) -> Ints:
        return number(self.music.contexts(given, np.arange(len(self.music)))[None])


def learn_sequences(
    collection: Collection, settings: Settings, known: Sequence[Rule], device: Device
) -> Iterator[Rule]:
    lesson = Lesson(collection, settings, device)
    if known and known[-1].bookmark:
        lesson.gaps[:] = np.frombuffer(base64.b64decode(known[-1].bookmark), dtype="<f4")
    for rule in known:
        lesson.teach(rule.pattern)

    def step(pattern: Pattern, prohibition: bool) -> Rule:
        before, gap = lesson.bits, max(lesson.gap(pattern), 0.0)
        lesson.teach(pattern)
        bits, hardness = lesson.bits, Counts.of(collection, pattern).entropy
        bookmark = base64.b64encode(lesson.gaps.astype("<f4").tobytes()).decode()
        return Rule(pattern.id, hardness, gap, before - bits, bits, None, (), prohibition, bookmark)

    if not any(rule.prohibition for rule in known):
        for _ in range(len(known), settings.rules):
            if (pattern := lesson.choose()) is None:
                break
            yield step(pattern, prohibition=False)
    for pattern in prohibitions(collection.space) if settings.transitions else ():
        if all(rule.id != pattern.id for rule in known):
            yield step(pattern, prohibition=True)

"""The student: what follows from a set of rules, and nothing more."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lattice.memory import remembered
from lattice.rules.chorales import TEMPO
from lattice.rules.chords.student import ChordStudent
from lattice.rules.collection import Collection, collect
from lattice.rules.exercises import Exercise, parts_of
from lattice.rules.harmonising import harmonise
from lattice.rules.patterns import granted, parse
from lattice.rules.reconciling import NOTICEABLE, Relaxed
from lattice.rules.sequences.student import SequenceStudent, Taught
from lattice.rules.trace import MOST_RULES, Settings, Trace
from music import KeySignature, Song, Tempo
from music.time import Floats, Ints

MOST_SLICES = 2_000  # that it writes at once


class Student:
    """Made by `Student.of` or `Student.taught`. Its music is in C major or A minor."""

    def __init__(self, style: Collection, rules: Taught, settings: Settings) -> None:
        self._style, self._seed, self._n = style, settings.seed, settings.n
        sources = list(dict.fromkeys([style, *(collection for collection, _ in rules)]))
        if len({collection.voices for collection in sources}) > 1:
            raise ValueError("rules can be mixed only from collections with the same voices")
        self.mind: ChordStudent | SequenceStudent
        if settings.n == 1:
            space = (collect(sources) if len(sources) > 1 else style).space
            self.mind = ChordStudent(rules, space, settings)
        else:
            self.mind = SequenceStudent(rules, sources, settings)

    @staticmethod
    def of(collection: Collection, trace: Trace, upto: int | None = None) -> "Student":
        """The student after the first `upto` rules of a trace, bent as its settings say."""
        trace.require_from(collection)
        if upto is not None and not 0 <= upto <= len(trace.rules):
            raise ValueError(f"the trace has {len(trace.rules)} rules, so there is no rule {upto}")
        taught, told = trace.rules[:upto], trace.settings
        retired = {id for rule in taught for id in rule.retires}
        kept = [rule.pattern for rule in taught if rule.id not in retired]
        rules = tuple((collection, pattern) for pattern in granted(collection, told.n) + kept)
        settings = Settings(
            deviation=told.deviation, n=told.n, lifting=told.lifting, seed=told.seed
        )
        return _student(collection, rules, settings)

    @staticmethod
    def taught(
        rules: Iterable[tuple[Collection, str]], deviation: float = 0, seed: int = 0
    ) -> "Student":
        """The student of any rules, each with the collection that gives its histogram."""
        chosen = tuple(dict.fromkeys((collection, parse(id)) for collection, id in rules))
        if not 1 <= len(chosen) <= MOST_RULES:
            raise ValueError(f"choose from 1 to {MOST_RULES} rules, not {len(chosen)}")
        for collection, pattern in chosen:
            collection.require_enough()
            collection.space.axes("".join(term.voices for term in pattern.terms))
        n = 1 if all(pattern.is_partition for _, pattern in chosen) else 4
        return _student(chosen[0][0], chosen, Settings(deviation=deviation, n=n, seed=seed))

    @cached_property
    def relaxed(self) -> tuple[Relaxed, ...]:
        """The rules that gave way where they contradicted each other, the furthest first."""
        untaught = {pattern.id for pattern in granted(self._style, self._n)}
        missed = [
            m for m in self.mind.misses() if m.distance >= NOTICEABLE and m.id not in untaught
        ]
        return tuple(sorted(missed, key=lambda miss: -miss.distance))

    def chances(self, music: Collection, voice: str) -> Floats:
        """[slice, MIDI pitch]: what it would give a voice, after the notes that come before.

        Within a chord, the voices come in the order S, B, A, T.
        """
        (axis,) = self.mind.space.axes(voice)
        own, lowest = self.mind.chances(self._checked(music), voice), self.mind.space.lowest[axis]
        pitches = np.arange(own.shape[1]) + lowest
        heard = (pitches >= 0) & (pitches < 128)
        chances = np.zeros((len(music), 128))
        chances[:, pitches[heard]] = own[:, heard]
        return chances

    def surprise(self, music: Collection) -> Floats:
        """[slice, voice]: the bits for each note. One out of range counts as its nearest octave."""
        places = self.mind.space.places(self._checked(music).pitch)
        rows, lines = np.arange(len(music)), zip(music.voices, places.T, strict=True)
        return -np.log2([self.mind.chances(music, voice)[rows, line] for voice, line in lines]).T

    def bits(self, music: Collection) -> float:
        """The mean surprise at a chord."""
        return float(self.surprise(music).sum(axis=1).mean())

    def write(self, bars: int = 8, seed: int | None = None) -> Song:
        """A passage. A seed gives the same rhythm whatever the rules, so that two compare."""
        space, flowing = self.mind.space, isinstance(self.mind, SequenceStudent)
        exercise = Exercise.passage(self._style, space, bars, flowing, self._seed_or(seed))
        music, pitch = exercise.music, self._fill(exercise, seed)
        return Song(
            tuple(parts_of(self._style, music, pitch)),
            tempos=(Tempo(0, TEMPO),),
            keys=(KeySignature(0, 0, music.pieces[0].mode),),
            title="The student's passage",
        )

    def complete(self, music: Collection, free: ArrayLike, seed: int | None = None) -> Ints:
        """[slice, voice]: the pitches of `music`, with those that are `free` written anew."""
        free = np.broadcast_to(np.asarray(free, dtype=bool), self._checked(music).pitch.shape)
        pitch = self._fill(Exercise.within(music, free, self.mind.space), seed)
        return np.where(free, pitch, music.pitch)

    def harmonise(self, song: Song, voice: str = "S", seed: int | None = None) -> Song:
        """A song's lead as one voice, with the others written around it in its key."""
        return harmonise(song, count=1, voice=voice, seed=self._seed_or(seed), mind=self.mind)[0]

    def _fill(self, exercise: Exercise, seed: int | None) -> Ints:
        if not 1 <= (count := len(exercise.music)) <= MOST_SLICES:
            raise ValueError(f"the student writes 1 to {MOST_SLICES:,} chords, not {count:,}")
        random = np.random.default_rng(self._seed_or(seed))
        return self.mind.fill(exercise, random) + self.mind.space.lowest

    def _seed_or(self, seed: int | None) -> int:
        return self._seed if seed is None else Settings(seed=seed).seed

    def _checked(self, music: Collection) -> Collection:
        if music.voices != (own := self._style.voices):
            raise ValueError(f"the student knows the voices {own}, and this has {music.voices}")
        return music


@remembered
def _student(style: Collection, rules: Taught, settings: Settings) -> Student:
    return Student(style, rules, settings)

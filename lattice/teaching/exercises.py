"""Exercises on a rule, made from a style's own phrases. Each has at least one right answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lattice.rules import Collection, parse
from lattice.rules.counting import Side
from lattice.teaching.checks import check_of
from lattice.teaching.chords import Chords, Mask
from lattice.teaching.feedback import fault_in_words, places
from lattice.teaching.lesson import Clip, Quiz, QuizOption, TaskKind, WritingTask
from lattice.teaching.phrases import BLANK, Phrase
from lattice.teaching.repertoire import sound_phrases
from lattice.teaching.textbook import CHECKS, Check
from lattice.teaching.variants import Variants, keeps
from music.time import Ints

MOST_PHRASES = 40  # that are tried for one exercise
WRONG_CHOICES = 2


@dataclass(frozen=True)
class Spoiled:
    """A real phrase, and versions with one chord changed so as to break a rule."""

    original: Phrase
    title: str
    chord: int
    versions: tuple[Phrase, ...]


@dataclass(frozen=True)
class Setter:
    """Sets exercises on the first of `ids`, in phrases that keep all of them."""

    style: Collection
    ids: Sequence[str]
    seed: int = 0
    context: str | None = None  # of a learned rule: the only one in which it is tested
    cleanly: bool = True  # whether a planted fault must break no other rule

    @property
    def checks(self) -> list[Check]:
        return [check_of(self.style, id) for id in dict.fromkeys(self.ids)]

    @property
    def unit(self) -> str:
        return "note" if self.style.voices == "S" else "chord"

    def task(self, kind: TaskKind) -> WritingTask | None:
        """None if the style has no phrase that suits."""
        return {"choose": self._choose, "repair": self._repair}.get(kind, self._harmonise)()

    def pair(self) -> tuple[Clip, ...]:
        """The same phrase with a fault, and as it was written. Empty if none suits."""
        if (spoiled := next(self._spoiled(), None)) is None:
            return ()
        check, wrong = self.checks[0], spoiled.versions[0]
        at, voices = next(
            (int(at), case.voices)
            for case in check.cases(Chords.trying(wrong))
            for at in np.flatnonzero(case.applies & case.breaks)
        )
        marked, given = places([at], voices), places(range(at - check.looks_back, at), voices)
        fault = f"The marked {self.unit} is one that this music seldom has."
        fault = fault_in_words(check, wrong, at, voices) if check.id in CHECKS else fault
        return tuple(
            Clip(title=title, caption=caption, phrase=phrase, marked=marked, given=given)
            for title, caption, phrase in (
                ("Keeping the rule", _after(spoiled.title), spoiled.original),
                ("Breaking the rule", fault, wrong),
            )
        )

    def which(self, id: str, prompt: str) -> Quiz | None:
        """Asks which of two versions breaks the rule."""
        if not (pair := self.pair()):
            return None
        wrong = int(np.random.default_rng(self.seed).integers(2))
        clips = (clip.model_copy(update={"title": "", "caption": ""}) for clip in pair)
        options = tuple(
            QuizOption(id=letter, text=f"Version {letter.upper()}", clip=clip)
            for letter, clip in zip("ab", list(clips)[:: 1 if wrong else -1], strict=True)
        )
        return Quiz(id=id, prompt=prompt, options=options, right="ab"[wrong], why=pair[1].caption)

    def _harmonise(self) -> WritingTask | None:
        """The top line and first chord are given. Of a lone tune, the first half and the end."""
        for phrase, title in self._phrases():
            pitch = np.array(phrase.pitch)
            free = np.zeros(pitch.shape, dtype=bool)
            if self.unit == "note":
                free[len(pitch) // 2 : -1], prompt = True, "Fill in the missing notes of the tune."
            else:
                free[1:, 1:], prompt = True, "Write the other voices under this tune."
            return _task("harmonise", prompt, title, phrase, np.where(free, BLANK, pitch), free)
        return None

    def _repair(self) -> WritingTask | None:
        for spoiled in self._spoiled():
            start = np.array(spoiled.versions[0].pitch)
            free = np.ones(start.shape, dtype=bool)
            if self.unit == "note":
                free[0] = False
            else:  # an outer voice stays, so that it is still the same phrase
                free[:, -1 if (start != spoiled.original.pitch)[:, 0].any() else 0] = False
            prompt = (
                f"One {self.unit} has been changed, and now breaks the rule. Find it and mend it."
            )
            if (start == spoiled.original.pitch)[~free].all():
                return _task("repair", prompt, spoiled.title, spoiled.original, start, free)
        return None

    def _choose(self) -> WritingTask | None:
        for spoiled in self._spoiled(as_last=True):
            if len(spoiled.versions) >= WRONG_CHOICES:
                offered = (spoiled.original, *spoiled.versions[:WRONG_CHOICES])
                chords = np.random.default_rng(self.seed).permutation(
                    [p.pitch[-1] for p in offered]
                )
                start = np.array(spoiled.original.pitch)
                start[-1] = BLANK
                prompt = f"Choose the next {self.unit}."
                task = _task(
                    "choose", prompt, spoiled.title, spoiled.original, start, start == BLANK
                )
                return task.model_copy(update={"choices": tuple(map(tuple, chords.tolist()))})
        return None

    def _phrases(self) -> Iterator[tuple[Phrase, str]]:
        """Those in which the rule has something to say."""
        for phrase, title in sound_phrases(self.style, self.checks, self.seed):
            if not self.ids or self._occasions(phrase):
                yield phrase, title

    def _spoiled(self, as_last: bool = False) -> Iterator[Spoiled]:
        """With `as_last`, the phrase stops at the changed chord."""
        checks, random = self.checks, np.random.default_rng(self.seed)
        voices = np.arange(len(self.style.voices))
        for whole, title in islice(self._phrases(), MOST_PHRASES):
            occasions = [at for at in self._occasions(whole) if at >= 2 + as_last]
            for at in random.permutation(occasions)[:3].tolist():
                phrase = _opening(whole, at + 1) if as_last else whole
                if not keeps(phrase, checks):  # it stops before a note has resolved
                    continue
                for free in (voices > 0, voices >= 0):  # the tune is spared if it can be
                    variants = Variants.of(self.style, phrase, at, free, checks)
                    counts = variants.broken.sum(axis=2)
                    here = variants.broken[:, 0, at:].sum(axis=1) == 1
                    fits = (
                        here
                        & (counts[:, 0] == 1)
                        & ((counts.sum(axis=1) == 1) | (not self.cleanly))
                    )
                    if fits.any():
                        versions = tuple(map(phrase.sung, variants.versions[fits][:WRONG_CHOICES]))
                        yield Spoiled(phrase, title, at, versions)

    def _occasions(self, phrase: Phrase) -> list[int]:
        chords = Chords.trying(phrase)
        applies = np.any([case.applies for case in self.checks[0].cases(chords)], axis=0)
        rows = np.flatnonzero(applies)
        if self.context:
            rows = rows[Side.of(parse(self.ids[0]).given, chords.music, rows).having(self.context)]
        return [int(at) for at in rows]


def _opening(phrase: Phrase, chords: int) -> Phrase:
    closes = phrase.closes and chords == len(phrase.pitch)
    cut = {"pitch": phrase.pitch[:chords], "lengths": phrase.lengths[:chords], "closes": closes}
    return phrase.model_copy(update=cut)


def _after(title: str) -> str:
    return f"After {title}"[:400]


def _task(
    kind: TaskKind,
    prompt: str,
    title: str,
    original: Phrase,
    start: Ints,
    free: Mask,
) -> WritingTask:
    at = tuple((chord, voice) for chord, voice in np.argwhere(free).tolist())
    return WritingTask(
        kind=kind,
        prompt=prompt,
        source=_after(title),
        original=original,
        start=start.tolist(),
        free=at,
    )

"""What a lesson is: steps that each show a rule, ask about it, and set something to write.

It holds its own music and its right answers, so it is for teachers' eyes as it stands.
"""

import hashlib
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, StringConstraints, model_validator

from lattice.teaching.chords import Mask
from lattice.teaching.phrases import BLANK, Phrase, Pitches, Place, Value, Voicing
from lattice.teaching.textbook import CHECKS

MOST_STEPS = 40


def _storable(text: str) -> str:
    return "".join(char for char in text if char.isprintable() or char in "\n\u00a0\u200d").strip()


Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{1,24}$")]
RuleId = Annotated[str, StringConstraints(pattern=r"^[\w.~-]*$", max_length=200)]
Line = Annotated[str, StringConstraints(max_length=400), AfterValidator(_storable)]
Heading = Annotated[str, StringConstraints(max_length=120), AfterValidator(_storable)]
Prose = Annotated[str, StringConstraints(max_length=4000), AfterValidator(_storable)]
Places = Annotated[tuple[Place, ...], Field(max_length=256)]

Marking = Literal["error", "advice", "off"]
TaskKind = Literal["choose", "repair", "harmonise", "echo"]


class Clip(Value):
    """Something to hear: a phrase, or some bars of a starter piece."""

    title: Heading = ""
    caption: Line = ""
    phrase: Phrase | None = None
    marked: Places = ()  # the notes in question
    given: Places = ()  # those that lead to them
    pulse: bool = False  # whether a drum marks the beat
    starter: Id | None = None
    bars: tuple[int, int] = (1, 4)

    @model_validator(mode="after")
    def _has_music(self) -> Self:
        if (self.phrase is None) == (self.starter is None):
            raise ValueError("a clip is either a phrase or a starter piece")
        _require_within(self.marked + self.given, self.phrase)
        return self


class QuizOption(Value):
    id: Id
    text: Line
    clip: Clip | None = None


class Quiz(Value):
    id: Id
    prompt: Line
    clip: Clip | None = None
    options: Annotated[tuple[QuizOption, ...], Field(min_length=2, max_length=6)]
    right: Id
    why: Line = ""  # told once the answer is right

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        ids = [option.id for option in self.options]
        if self.right not in ids or len(set(ids)) < len(ids):
            raise ValueError("a question needs different options, of which one is right")
        if not self.prompt or not all(option.text for option in self.options):
            raise ValueError("a question and each of its options need some words")
        return self


class WritingTask(Value):
    kind: TaskKind
    prompt: Line
    source: Line = ""  # where the phrase comes from
    original: Phrase  # one right answer
    start: Pitches  # what the pupil is given
    free: Annotated[Places, Field(min_length=1)]  # the notes that they may change
    choices: Annotated[tuple[Voicing, ...], Field(max_length=6)] = ()  # for the last chord

    @model_validator(mode="after")
    def _fits_its_phrase(self) -> Self:
        _require_within(self.free, self.original)
        width = len(self.original.voices)
        if len(self.start) != len(self.original.pitch) or {
            len(chord) for chord in self.start + self.choices
        } != {width}:
            raise ValueError("an exercise needs the same chords and voices as its phrase")
        return self

    @property
    def mask(self) -> Mask:
        """[chord, voice]: whether a note is free."""
        mask = np.zeros(np.shape(self.start), dtype=bool)
        for place in self.free:
            mask[place] = True
        return mask

    def written(self, pitch: Pitches) -> Phrase:
        """A pupil's answer as a phrase. Raises ValueError unless it is an answer to this task."""
        if [len(chord) for chord in pitch] != [len(chord) for chord in self.start]:
            raise ValueError("these notes are not for this exercise")
        notes = np.array(pitch)
        if (notes != self.start)[~self.mask].any():
            raise ValueError("the given notes cannot be changed")
        if self.choices and tuple(pitch[-1]) not in self.choices:
            raise ValueError("choose one of the chords on offer")
        if ((notes != BLANK) & ((notes < 12) | (notes > 115))).any():
            raise ValueError("a note must lie between C0 and G8")
        return self.original.sung(pitch)


class ContrastBar(Value):
    text: Line
    detail: Line
    shares: tuple[float, float]  # the pupil's, and the style's


class Contrast(Value):
    """A pupil's own histogram of a rule, beside the style's."""

    heading: Line
    bars: Annotated[tuple[ContrastBar, ...], Field(max_length=128)]
    ordered: bool
    gap: float  # in bits a chord, beyond what luck gives real phrases


class LessonStep(Value):
    id: Id
    title: Heading
    text: Prose = ""
    rule: RuleId = ""  # the learned rule whose histogram is shown
    context: RuleId | None = None
    contrast: Contrast | None = None
    checks: Annotated[tuple[RuleId, ...], Field(max_length=4)] = ()  # the first is its subject
    clips: Annotated[tuple[Clip, ...], Field(max_length=4)] = ()
    questions: Annotated[tuple[Quiz, ...], Field(max_length=8)] = ()
    task: WritingTask | None = None

    @property
    def all_clips(self) -> list[Clip]:
        asked = [quiz.clip for quiz in self.questions]
        offered = [option.clip for quiz in self.questions for option in quiz.options]
        return [clip for clip in (*self.clips, *asked, *offered) if clip]

    @property
    def task_id(self) -> str:
        """It changes with the music, so that work is never shown against other notes."""
        notes = self.task.model_dump_json(exclude={"prompt", "source"}) if self.task else ""
        return f"{self.id}-{hashlib.sha256(notes.encode()).hexdigest()[:8]}"


class LessonPlan(Value):
    title: Heading
    blurb: Line = ""
    by_ear: bool = False  # nothing is shown as notation
    marking: Annotated[dict[RuleId, Marking], Field(max_length=200)] = {}
    steps: Annotated[tuple[LessonStep, ...], Field(min_length=1, max_length=MOST_STEPS)]

    @model_validator(mode="after")
    def _is_told_apart(self) -> Self:
        ids = [step.id for step in self.steps]
        ids += [quiz.id for step in self.steps for quiz in step.questions]
        if len(set(ids)) < len(ids):
            raise ValueError("each step and question needs an id of its own")
        if not all([self.title, *(step.title for step in self.steps)]):
            raise ValueError("a lesson and each of its steps need a title")
        return self

    def marking_of(self, step: LessonStep) -> dict[str, Marking]:
        """Part-writing rules hold throughout. Any other holds in its own step, as an error unless
        the lesson says otherwise."""
        throughout = [id for id in self.marking if id in CHECKS and CHECKS[id].voices == "SATB"]
        chosen = {id: self.marking.get(id, "error") for id in (*step.checks, *throughout)}
        return {id: marking for id, marking in chosen.items() if marking != "off"}


def _require_within(places: tuple[Place, ...], phrase: Phrase | None) -> None:
    chords, voices = np.shape(phrase.pitch) if phrase else (0, 0)
    if not all(0 <= chord < chords and 0 <= voice < voices for chord, voice in places):
        raise ValueError("that note is not in the phrase")

"""A step as a pupil is shown it. Right answers stay here until they have been earned."""

from typing import Self

from lattice import explore
from lattice.teaching import CHECKS, Clip, Feedback, LessonStep, Phrase, Quiz, WritingTask, review
from lattice.teaching.clips import marks_of, song_of
from lattice.teaching.feedback import how_often
from lattice.teaching.lesson import Contrast, TaskKind
from lattice.teaching.phrases import VOICE_NAMES, Pitches, Place, Voicing
from motet.lessons.models import Answer, Lesson
from motet.lessons.standing import Answers, quiz_state
from motet.library import exports
from motet.library.playable import Playable
from motet.rules.excerpts import Excerpt, Marked
from motet.schema import Schema
from music import QUARTER, Analysis, Key
from music.notation import engrave
from music.pitch import name


def excerpt_of(clip: Clip, engraved: bool) -> Excerpt:
    song, key = song_of(clip), clip.phrase.key if clip.phrase else Key(0)
    marked, given = (
        list[Marked]((tick / QUARTER, pitch, part) for tick, pitch, part in notes)
        for notes in marks_of(clip)
    )
    return Excerpt(
        title=clip.title,
        caption=clip.caption,
        song=Playable.of_song(song, Analysis(0, key, ())),
        svg=exports.engraved(engrave, song, None) if engraved and len(song.pitched) else "",
        wide=False,
        marked=marked,
        given=given,
    )


class Manuscript(Schema):
    """A phrase, with what the browser needs to draw it."""

    phrase: Phrase
    free: list[Place]  # the notes that are the pupil's
    voices: list[str]
    names: list[str]  # of the twelve pitch classes
    scale: list[int]  # pitch classes, from the key note
    key: str

    @classmethod
    def of(cls, task: WritingTask, pitch: Pitches) -> Self:
        phrase = task.original.sung(pitch)
        return cls(
            phrase=phrase,
            free=list(task.free),
            voices=list(VOICE_NAMES[len(phrase.voices)]),
            names=[name(phrase.key.spell(note)) for note in range(12)],
            scale=list(phrase.key.scale),
            key=str(phrase.key),
        )


class QuizChoice(Schema):
    id: str
    text: str
    clip: Excerpt | None


class QuizVerdict(Schema):
    chosen: str
    right: bool
    why: str  # once it is right

    @classmethod
    def of(cls, quiz: Quiz, answer: Answer) -> Self:
        right = answer.choice == quiz.right
        return cls(chosen=answer.choice, right=right, why=quiz.why if right else "")


class QuizView(Schema):
    id: str
    prompt: str
    clip: Excerpt | None
    options: list[QuizChoice]
    verdict: QuizVerdict | None

    @classmethod
    def of(cls, quiz: Quiz, answer: Answer | None, engraved: bool) -> Self:
        options = [
            QuizChoice(id=o.id, text=o.text, clip=excerpt_of(o.clip, engraved) if o.clip else None)
            for o in quiz.options
        ]
        answered = answer if quiz_state(quiz, answer) != "new" else None
        return cls(
            id=quiz.id,
            prompt=quiz.prompt,
            clip=excerpt_of(quiz.clip, engraved) if quiz.clip else None,
            options=options,
            verdict=QuizVerdict.of(quiz, answered) if answered else None,
        )


class Checked(Schema):
    turn: int
    feedback: Feedback
    original: Pitches | None  # how the real phrase goes, once the pupil's own has passed

    @classmethod
    def of(cls, task: WritingTask, answer: Answer, feedback: Feedback) -> Self:
        shown = feedback.passed and task.source and task.kind != "choose"
        return cls(
            turn=answer.turn, feedback=feedback, original=task.original.pitch if shown else None
        )


class TaskView(Schema):
    id: str
    kind: TaskKind
    prompt: str
    source: str
    manuscript: Manuscript  # as the pupil left it
    start: Pitches
    choices: list[Voicing]
    tune: Playable | None  # to be matched by ear
    checked: Checked | None

    @classmethod
    def of(cls, lesson: Lesson, step: LessonStep, task: WritingTask, answer: Answer | None) -> Self:
        pitch, checked = answer.pitch if answer else task.start, None
        if answer:
            feedback = review(lesson.music, task, pitch, lesson.plan.marking_of(step))
            checked = Checked.of(task, answer, feedback)
        return cls(
            id=step.task_id,
            kind=task.kind,
            prompt=task.prompt,
            source=task.source,
            manuscript=Manuscript.of(task, pitch),
            start=task.start,
            choices=list(task.choices),
            tune=excerpt_of(Clip(phrase=task.original), False).song
            if task.kind == "echo"
            else None,
            checked=checked,
        )


class Law(Schema):
    id: str
    name: str
    law: str
    corpus: str  # how often the lesson's music breaks it

    @classmethod
    def of(cls, lesson: Lesson, id: str) -> Self:
        check = CHECKS[id]
        return cls(id=id, name=check.name, law=check.law, corpus=how_often(lesson.music, id))


class TaughtStep(Schema):
    id: str
    title: str
    text: str
    law: Law | None
    chart: explore.Histogram | None
    contrast: Contrast | None
    clips: list[Excerpt]
    questions: list[QuizView]
    task: TaskView | None

    @classmethod
    def of(cls, lesson: Lesson, step: LessonStep, answers: Answers) -> Self:
        engraved, subject = not lesson.plan.by_ear, next(iter(step.checks), "")
        charted = step.rule and not step.contrast
        return cls(
            id=step.id,
            title=step.title,
            text=step.text,
            law=Law.of(lesson, subject) if subject in CHECKS and engraved else None,
            chart=explore.histogram(lesson.music, step.rule, step.context, most=12)
            if charted
            else None,
            contrast=step.contrast,
            clips=[excerpt_of(clip, engraved) for clip in step.clips],
            questions=[
                QuizView.of(quiz, answers.get(quiz.id), engraved) for quiz in step.questions
            ],
            task=TaskView.of(lesson, step, step.task, answers.get(step.task_id))
            if step.task
            else None,
        )

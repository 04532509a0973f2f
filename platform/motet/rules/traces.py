"""A trace with its rules in words, and what a student writes from it."""

from typing import Annotated, Self

from pydantic import Field

from lattice import names
from lattice.rules import Collection, Rule, Student
from motet.rules.excerpts import Excerpt
from motet.rules.method import Knobs
from motet.rules.models import Style
from motet.schema import Schema


class Step(Schema):
    """Information is in bits a chord."""

    id: str
    title: str
    sentence: str
    entropy: float  # how hard it is
    explains: float  # how much it lowered `bits`
    bits: float  # what the student needs to spell out a chord of the style, after it
    prohibition: bool
    faint: bool  # it explains so little that it may be chance

    @classmethod
    def of(cls, rule: Rule, music: Collection) -> Self:
        return cls.model_validate(vars(rule) | vars(names.describe(music, rule.id)))


class TraceView(Schema):
    steps: list[Step]

    @classmethod
    def of(cls, style: Style, knobs: Knobs) -> Self:
        steps = [Step.of(rule, style.music) for rule in knobs.trace(style).rules]
        return cls(steps=steps)


class Task(Schema):
    bars: Annotated[int, Field(ge=2, le=16)] = 8
    take: Annotated[int, Field(ge=0, le=2**31)] = 0  # another number gives another passage


class Writing(Schema):
    excerpt: Excerpt
    relaxed: list[str]  # a sentence on each rule that had to give way

    @classmethod
    def of(cls, student: Student, task: Task, sources: dict[str, Collection]) -> Self:
        """`sources` has the music that each rule came from, by the rule's id."""
        relaxed = []
        for each in student.relaxed:
            music = sources[each.id]
            cell = names.label(music, each.id, each.cell).text
            relaxed.append(
                f"“{names.title(music, each.id)}” asks for {cell} {each.wanted:.0%} of the time, "
                f"and gets {each.got:.0%}."
            )
        return cls(excerpt=Excerpt.of_song(student.write(task.bars, task.take)), relaxed=relaxed)

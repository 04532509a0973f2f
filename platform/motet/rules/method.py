"""What a person chooses about learning: the method, before it, and the knobs, after it."""

from typing import Annotated

from pydantic import Field

from lattice.rules import Settings, Trace
from lattice.rules.trace import Lifting, Teacher
from motet.errors import refusing
from motet.rules.models import Scope, Style
from motet.schema import Schema


class Method(Schema):
    rules: Annotated[int, Field(ge=1, le=50)] = Settings.rules  # the most about single chords
    sequence_rules: Annotated[int, Field(ge=1, le=50)] = 40  # and about what follows them
    n: Annotated[int, Field(ge=2, le=4)] = 3  # the most chords in a sequence rule
    voices: Annotated[int, Field(ge=0, le=4)] = 0  # 0 is as many as most of the pieces have
    teacher: Teacher = Settings.teacher
    lifting: Lifting = Settings.lifting  # for single chords

    def settings(self, scope: Scope) -> Settings:
        if scope == "chords":
            return Settings(rules=self.rules, teacher=self.teacher, lifting=self.lifting)
        return Settings(rules=self.sequence_rules, teacher=self.teacher, n=self.n)


class Knobs(Schema):
    scope: Scope = "chords"
    difficulty: float = Settings.difficulty
    satisfaction: float = Settings.satisfaction
    deviation: float = Settings.deviation
    seed: int = Settings.seed

    def trace(self, style: Style) -> Trace:
        book = style.book(self.scope)
        with refusing():
            return book.turned(self.difficulty, self.satisfaction, self.deviation, self.seed)

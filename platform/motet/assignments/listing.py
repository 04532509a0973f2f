"""An assignment as its pages are told it."""

from datetime import datetime
from itertools import pairwise
from typing import Literal, Self
from uuid import UUID

from django.db.models import Count, QuerySet, Sum

from lattice.marking import Flag, Labels, QuestionChart
from motet.assignments.models import Assignment, Item, Mark
from motet.schema import Schema

AssignmentKind = Literal["rules", "writing", "mashup"]


class AssignmentFacts(Schema):
    """What the whole class may know."""

    id: UUID
    kind: AssignmentKind
    title: str
    instructions: str
    labels: Labels
    exercise: str
    size: int  # how many rules or criteria it has
    points: float
    pass_mark: float | None
    due: datetime | None
    accepts_late: bool
    late_penalty: int
    resubmission: bool
    published: datetime | None
    discussing: bool
    released: bool
    revealed: bool

    @classmethod
    def of(cls, assignment: Assignment, items: list[Item]) -> Self:
        sums = {"size": len(items), "points": sum(item.points for item in items)}
        return cls.model_validate(vars(assignment) | sums)

    @classmethod
    def of_all(cls, assignments: QuerySet[Assignment]) -> list[tuple[Assignment, Self]]:
        summed = assignments.annotate(size=Count("items"), points=Sum("items__points", default=0))
        return [(each, cls.model_validate(vars(each))) for each in summed.order_by("created")]


class RubricIdea(Schema):
    claim: str
    keywords: list[str]
    points: float


class AnswerKey(Schema):
    """All that would give a question's answer away."""

    title: str
    explanation: str
    ideas: list[RubricIdea]
    edition: int


class ItemView(Schema):
    id: int
    name: str  # "Rule 3", or the criterion
    points: float
    chart: QuestionChart | None
    key: AnswerKey | None

    @classmethod
    def of(cls, item: Item, *, with_key: bool) -> Self:
        if not item.frozen:
            return cls(id=item.pk, name=item.title, points=item.points, chart=None, key=None)
        question = item.question
        key = AnswerKey(
            title=question.title,
            explanation=question.explanation,
            ideas=[RubricIdea(**vars(idea)) for idea in question.rubric.ideas],
            edition=item.edition,
        )
        decoding = not with_key and item.assignment.labels == "numbers"
        return cls(
            id=item.pk,
            name=f"Rule {item.position + 1}",
            points=item.points,
            chart=question.chart.unnamed() if decoding else question.chart,
            key=key if with_key else None,
        )


class AnswerStretch(Schema):
    """Some of an answer's text, with the idea that it earned or the reason that it earned none."""

    text: str
    idea: int | None = None
    flag: Flag | None = None


class MarkedAnswer(Schema):
    known: list[AnswerStretch]
    new: list[AnswerStretch]
    suggested: float
    matched: dict[int, str]  # the keyword that earned each idea
    flags: list[Flag]

    @classmethod
    def of(cls, mark: Mark) -> Self | None:
        if (found := mark.suggestion) is None:
            return None
        text, cut = mark.answer, len(mark.known)
        ideas = {span: match.idea for match in found.matches for span in match.spans}
        flags = {span: doubt.flag for doubt in found.doubts for span in doubt.spans}

        def stretches(first: int, last: int) -> list[AnswerStretch]:
            edges = {edge for span in (*ideas, *flags) for edge in span if first < edge < last}
            return [
                AnswerStretch(
                    text=text[start:end],
                    idea=next((n for (a, b), n in ideas.items() if a <= start < b), None),
                    flag=next((flag for (a, b), flag in flags.items() if a <= start < b), None),
                )
                for start, end in pairwise(sorted({first, last, *edges}))
            ]

        return cls(
            known=stretches(0, cut),
            new=stretches(cut + 1, len(text)),
            suggested=found.points,
            matched={match.idea: match.keyword for match in found.matches},
            flags=list(dict.fromkeys(doubt.flag for doubt in found.doubts)),
        )

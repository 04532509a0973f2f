"""A rule as a question: its chart, what it means, and a rubric to start from."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from lattice.explore import histogram
from lattice.marking.charts import MOST_BARS, QuestionChart, chart_of
from lattice.marking.rubric import Idea, Rubric
from lattice.marking.starting import given_names, starting_ideas
from lattice.rules import Collection

READY: dict[str, dict[str, Any]] = tomllib.loads(
    (files(__package__) / "questions.toml").read_text("utf-8")
)


@dataclass(frozen=True)
class Question:
    chart: QuestionChart  # the only part that a pupil may see while being asked
    title: str
    explanation: str
    rubric: Rubric


def ask(
    collection: Collection, rule: str, context: str | None = None, *, chorales: bool = False
) -> Question:
    """A question on any rule. With `chorales`, one of the ready rubrics is used if there is one.

    Raises ValueError for a rule or context that the collection lacks.
    """
    found = histogram(collection, rule, context, most=MOST_BARS)
    if not found.total:
        raise ValueError(f"{collection.name} has nothing for this rule to count")
    key = (found.rule.id, found.context and found.context.key)
    ready = (each for each in READY.values() if chorales and key == _key(each))
    if written := next(ready, None):
        ideas = tuple(Idea(idea["claim"], tuple(idea["keywords"])) for idea in written["ideas"])
        given = tuple(written.get("given", ()))
    else:
        ideas, given = starting_ideas(collection, found), given_names(found)
    shown = tuple(bar.label.text for bar in found.bars)
    chart = chart_of(found, collection)
    rubric = Rubric(ideas, given, shown, chart.looks_at)
    return Question(chart, found.heading, found.sentence, rubric)


def ready_question(chorales: Collection, name: str) -> Question:
    return ask(chorales, *_key(READY[name]), chorales=True)


def _key(written: dict[str, Any]) -> tuple[str, str | None]:
    return written["rule"], written.get("context")

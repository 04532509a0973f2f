"""What an assignment asks: its rules with their rubrics, or its criteria."""

from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from lattice.marking import Idea, ask, suggest
from motet.assignments import grading, setting
from motet.assignments.access import item_of, taught
from motet.assignments.api.setting import AssignmentSetup, setup_of
from motet.assignments.fields import Prose, Worth
from motet.assignments.listing import MarkedAnswer
from motet.assignments.models import SUGGESTION, Item, Mark
from motet.assignments.proposals import MOST_KEYWORDS
from motet.errors import refusing
from motet.rules.access import readable_style
from motet.rules.built_in import CHORALES
from motet.schema import Schema, Title

router = Router()

ITEM = "/assignments/{assignment_id}/items/{item_id}"


class RuleToAsk(Schema):
    style: str
    rule: str
    context: str | None = None


class MarkingCriterion(Schema):
    title: Title
    points: Worth


class IdeaToEarn(Schema):
    claim: Prose
    keywords: Annotated[list[Title], Field(max_length=MOST_KEYWORDS)]
    points: Worth


class NewRubric(Schema):
    ideas: Annotated[list[IdeaToEarn], Field(min_length=1, max_length=6)]
    edition: int  # the one that it replaces


class ItemPlace(Schema):
    position: Annotated[int, Field(ge=0, lt=setting.MOST_ITEMS)]


class TrialAnswer(Schema):
    text: Prose


@router.post("/assignments/{assignment_id}/rules", response=AssignmentSetup)
def add_rule(request: HttpRequest, assignment_id: UUID, body: RuleToAsk) -> AssignmentSetup:
    """It is copied as it now is, and given a rubric to start from."""
    assignment, _ = taught(request, assignment_id)
    music = readable_style(request, body.style).music
    with refusing():
        question = ask(music, body.rule, body.context, chorales=body.style == CHORALES)
    setting.add_item(assignment, setting.item_asking(question))
    return setup_of(assignment)


@router.post("/assignments/{assignment_id}/criteria", response=AssignmentSetup)
def add_criterion(
    request: HttpRequest, assignment_id: UUID, body: MarkingCriterion
) -> AssignmentSetup:
    assignment, _ = taught(request, assignment_id)
    setting.add_item(assignment, Item(title=body.title, points=body.points))
    return setup_of(assignment)


@router.put(f"{ITEM}/rubric", response=AssignmentSetup)
def change_rubric(
    request: HttpRequest, assignment_id: UUID, item_id: int, body: NewRubric
) -> AssignmentSetup:
    """Every answer is regraded, and overrides are kept."""
    assignment, teacher = taught(request, assignment_id)
    ideas = tuple(Idea(i.claim, tuple(dict.fromkeys(i.keywords)), i.points) for i in body.ideas)
    grading.change_rubric(item_of(assignment, item_id, rule=True), teacher, body.edition, ideas)
    return setup_of(assignment)


@router.put(f"{ITEM}/criterion", response=AssignmentSetup)
def change_criterion(
    request: HttpRequest, assignment_id: UUID, item_id: int, body: MarkingCriterion
) -> AssignmentSetup:
    assignment, _ = taught(request, assignment_id)
    setting.change_criterion(item_of(assignment, item_id, rule=False), body.title, body.points)
    return setup_of(assignment)


@router.put(f"{ITEM}/position", response=AssignmentSetup)
def move_item(
    request: HttpRequest, assignment_id: UUID, item_id: int, body: ItemPlace
) -> AssignmentSetup:
    assignment, _ = taught(request, assignment_id)
    setting.place_item(item_of(assignment, item_id), body.position)
    return setup_of(assignment)


@router.delete(ITEM, response=AssignmentSetup)
def remove_item(request: HttpRequest, assignment_id: UUID, item_id: int) -> AssignmentSetup:
    assignment, _ = taught(request, assignment_id)
    setting.place_item(item_of(assignment, item_id), None)
    return setup_of(assignment)


@router.get(f"{ITEM}/trial", response=MarkedAnswer)
def try_rubric(
    request: HttpRequest, assignment_id: UUID, item_id: int, answer: Query[TrialAnswer]
) -> MarkedAnswer | None:
    """What the rubric would make of an answer."""
    item = item_of(taught(request, assignment_id)[0], item_id, rule=True)
    found = suggest(item.question.rubric, answer.text)
    return MarkedAnswer.of(Mark(known=answer.text, found=SUGGESTION.dump_python(found)))

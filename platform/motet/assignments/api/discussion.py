"""The rubric discussion. Pupils do not learn who proposed what, or how anyone else voted."""

from typing import Annotated
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import Field

from motet.assignments import grading, proposals
from motet.assignments.access import item_of, seated, work_of
from motet.assignments.fields import Prose
from motet.assignments.models import Assignment, Proposal, Vote
from motet.classes.access import Seat, pupil_in, teacher_in
from motet.errors import RefusedError
from motet.schema import Schema, Title

router = Router()

ALL = "/assignments/{assignment_id}/proposals"
ONE = "/assignments/{assignment_id}/proposals/{proposal_id}"


class NewProposal(Schema):
    item: int
    idea: Annotated[int, Field(ge=0)]
    keyword: Title
    contests: bool = False  # it is for taking the keyword out
    reason: Prose


class ProposalView(NewProposal):
    id: int
    author: str | None  # for teachers
    yours: bool
    ayes: int
    noes: int
    vote: bool | None  # the caller's own
    accepted: bool | None
    reply: str


class ProposalVote(Schema):
    agrees: bool | None  # null takes a vote back


class ProposalDecision(Schema):
    accepted: bool
    reply: Prose = ""


class MarkMoved(Schema):
    name: str
    answer: str
    before: float
    after: float


@router.get(ALL, response=list[ProposalView])
def list_proposals(request: HttpRequest, assignment_id: UUID) -> list[ProposalView]:
    assignment, seat = _admitted(*seated(request, assignment_id))
    counted = Q(votes__person__in=seat.classroom.pupils) | Q(votes__person=seat.person)
    found = _visible(assignment, seat).annotate(
        ayes=Count("votes", filter=counted & Q(votes__agrees=True)),
        noes=Count("votes", filter=counted & Q(votes__agrees=False)),
    )
    votes = Vote.objects.filter(proposal__item__assignment=assignment, person=seat.person)
    own = dict(votes.values_list("proposal", "agrees"))
    return [
        ProposalView.model_validate(
            vars(each)
            | {
                "item": each.item_id,
                "author": str(each.author) if seat.teaches else None,
                "yours": each.author_id == seat.person.pk,
                "vote": own.get(each.pk),
            }
        )
        for each in found.select_related("author").order_by("pk")
    ]


@router.post(ALL, response=list[ProposalView])
def propose(request: HttpRequest, assignment_id: UUID, body: NewProposal) -> list[ProposalView]:
    assignment, seat = _admitted(*seated(request, assignment_id, pupil_in))
    if not body.reason.strip():
        raise RefusedError("Give a reason, so that the class can make up its mind.")
    item = item_of(assignment, body.item, rule=True)
    proposals.propose(Proposal(**dict(body) | {"item": item, "author": seat.person}))
    return list_proposals(request, assignment_id)


@router.put(f"{ONE}/vote", response=list[ProposalView])
def vote(
    request: HttpRequest, assignment_id: UUID, proposal_id: int, body: ProposalVote
) -> list[ProposalView]:
    assignment, seat = _admitted(*seated(request, assignment_id, pupil_in))
    proposals.vote(_one(assignment, seat, proposal_id), seat.person, body.agrees)
    return list_proposals(request, assignment_id)


@router.get(f"{ONE}/effect", response=list[MarkMoved])
def get_effect(request: HttpRequest, assignment_id: UUID, proposal_id: int) -> list[MarkMoved]:
    """The marks that accepting it would change."""
    proposal = _one(*seated(request, assignment_id, teacher_in), proposal_id)
    return [
        MarkMoved(
            name=str(mark.work.person),
            answer=mark.answer.strip(),
            before=mark.points or 0,
            after=points,
        )
        for mark, points in grading.would_change(proposal.item, proposals.ideas_after(proposal))
    ]


@router.put(f"{ONE}/decision", response=list[ProposalView])
def decide(
    request: HttpRequest, assignment_id: UUID, proposal_id: int, body: ProposalDecision
) -> list[ProposalView]:
    """Accepting it changes the rubric and regrades every answer. Overrides are kept."""
    assignment, seat = seated(request, assignment_id, teacher_in)
    proposals.decide(_one(assignment, seat, proposal_id), seat.person, body.accepted, body.reply)
    return list_proposals(request, assignment_id)


@router.delete(ONE, response=list[ProposalView])
def withdraw(request: HttpRequest, assignment_id: UUID, proposal_id: int) -> list[ProposalView]:
    """For its author until it is decided, and for a teacher at any time."""
    assignment, seat = _admitted(*seated(request, assignment_id))
    proposal = _one(assignment, seat, proposal_id)
    if not seat.teaches and proposal.author_id != seat.person.pk:
        raise RefusedError("Only its author or a teacher can remove a proposal.", 403)
    proposals.withdraw(proposal, seat.teaches)
    return list_proposals(request, assignment_id)


def _admitted(assignment: Assignment, seat: Seat) -> tuple[Assignment, Seat]:
    if not seat.teaches and not work_of(assignment, seat.person).sees_rubric:
        raise RefusedError("The rubric stays hidden for as long as you can hand in.", 403)
    return assignment, seat


def _visible(assignment: Assignment, seat: Seat) -> QuerySet[Proposal]:
    authors = Q(author__in=seat.classroom.pupils) | Q(author=seat.person)
    return Proposal.objects.filter(authors, item__assignment=assignment)


def _one(assignment: Assignment, seat: Seat, proposal_id: int) -> Proposal:
    return get_object_or_404(_visible(assignment, seat), pk=proposal_id)

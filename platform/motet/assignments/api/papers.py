"""A pupil's side: the paper, drafts, handing in, receipts and feedback."""

from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import Field

from motet.accounts.identity import rate_key
from motet.assignments import answering
from motet.assignments.access import item_of, own_work, seated
from motet.assignments.copies import Copy, HandedAnswer
from motet.assignments.fields import Prose
from motet.assignments.grades import PupilStanding, Standings
from motet.assignments.listing import AssignmentFacts, ItemView, MarkedAnswer
from motet.assignments.models import Assignment, Draft, HandIn, Mark, Work
from motet.assignments.setting import exercise_in
from motet.errors import RefusedError
from motet.lessons.handing_in import WritingExercise, WrittenWork, present_work
from motet.library import exports
from motet.rates import Rate
from motet.schema import Name, Schema

router = Router()

SAVES = Rate("saves", 600)
HAND_INS = Rate("hand-ins", 30)
COPY = "/assignments/{assignment_id}/hand-ins/{hand_in_id}"


class DraftView(Schema):
    known: Prose
    new: Prose
    version: Annotated[int, Field(ge=0)]


class SavedDraft(DraftView):
    saved: bool


class HandInReceipt(Schema):
    id: UUID
    receipt: str
    number: int
    at: datetime
    summary: str
    room: UUID | None  # of a mashup, which tells who handed in the same one

    @classmethod
    def of(cls, hand_in: HandIn) -> Self:
        return cls.model_validate(hand_in, from_attributes=True)


class ItemFeedback(Schema):
    points: float
    comment: str
    answer: MarkedAnswer | None  # once the rubric may be seen
    overridden: bool


class Paper(Schema):
    pupil: int
    facts: AssignmentFacts
    items: list[ItemView]
    standing: PupilStanding
    editable: bool
    may_hand_in: bool
    discussion: bool  # whether there is one that this pupil may see
    drafts: dict[int, DraftView]  # by item, as are the next two
    handed_in: dict[int, HandedAnswer]
    feedback: dict[int, ItemFeedback]
    receipts: list[HandInReceipt]
    comment: str


class WritingSoFar(Schema):
    exercise: WritingExercise
    work: WrittenWork | None


class Handing(Schema):
    key: Name  # sending the same one again hands in nothing more
    versions: dict[int, int] = {}  # of each draft, as the pupil last saw it
    room: UUID | None = None  # for a mashup


@router.get("/assignments/{assignment_id}/paper", response=Paper)
def get_paper(request: HttpRequest, assignment_id: UUID) -> Paper:
    return paper_of(own_work(request, assignment_id))


@router.put("/assignments/{assignment_id}/drafts/{item_id}", response=SavedDraft)
def save_draft(
    request: HttpRequest,
    assignment_id: UUID,
    item_id: int,
    body: DraftView,
    pupil: int | None = None,
) -> SavedDraft:
    """Replaces `version`. If there is a newer one, that comes back instead, unchanged.

    `pupil` says whose words they are, since someone else may have signed in on a shared device.
    """
    work = own_work(request, assignment_id)
    if pupil not in (None, work.person_id):
        raise RefusedError("Someone else is signed in here now.", 401)
    SAVES.count(work.person_id)
    item = item_of(work.assignment, item_id, rule=True)
    draft = answering.save_draft(work, item, body.known, body.new, body.version)
    saved = (draft.known, draft.new) == (body.known, body.new)
    return SavedDraft.model_validate(vars(draft) | {"saved": saved})


@router.get("/assignments/{assignment_id}/writing", response=WritingSoFar)
def get_writing(request: HttpRequest, assignment_id: UUID) -> WritingSoFar:
    """The exercise that is set, and the caller's work on it as it now stands."""
    assignment, seat = seated(request, assignment_id)
    written = present_work(seat.classroom, seat.person, assignment.exercise)
    return WritingSoFar(exercise=exercise_in(seat.classroom, assignment.exercise), work=written)


@router.post("/assignments/{assignment_id}/hand-ins", response=Paper)
def hand_in(request: HttpRequest, assignment_id: UUID, body: Handing) -> Paper:
    work = own_work(request, assignment_id)
    HAND_INS.count(work.person_id)
    if work.assignment.kind == Assignment.Kind.RULES:
        answering.hand_in_answers(work, body.key, body.versions)
    elif work.assignment.kind == Assignment.Kind.WRITING:
        if (written := get_writing(request, assignment_id).work) is None:
            raise RefusedError("Write something in the exercise before you hand it in.")
        answering.hand_in_writing(work, body.key, written)
    elif body.room is None:
        raise RefusedError("Choose a room to hand in.")
    else:
        answering.hand_in_mashup(work, body.key, get_object_or_404(work.person.rooms, pk=body.room))
    return paper_of(work)


@router.post("/assignments/{assignment_id}/revise", response=Paper)
def revise(request: HttpRequest, assignment_id: UUID) -> Paper:
    """Take it back to change it. The last hand-in stands until there is another."""
    work = own_work(request, assignment_id)
    answering.revise(work)
    return paper_of(work)


@router.get(COPY, response=Copy)
def get_hand_in(request: HttpRequest, assignment_id: UUID, hand_in_id: UUID) -> Copy:
    return Copy.model_validate(visible_hand_in(request, assignment_id, hand_in_id).content)


@router.get(f"{COPY}/notation", response=exports.Page)
def engrave_hand_in(
    request: HttpRequest, assignment_id: UUID, hand_in_id: UUID, page: Query[exports.PageQuery]
) -> exports.Page:
    if not (song := visible_hand_in(request, assignment_id, hand_in_id).song):
        raise Http404
    return exports.notation(bytes(song), page, rate_key(request))


@router.get(f"{COPY}/download")
def download_hand_in(
    request: HttpRequest, assignment_id: UUID, hand_in_id: UUID, format: exports.Format
) -> HttpResponse:
    found = visible_hand_in(request, assignment_id, hand_in_id)
    if not (mashup := Copy.model_validate(found.content).mashup):
        raise Http404
    return mashup.thawed(bytes(found.song)).download(format, rate_key(request))


def visible_hand_in(request: HttpRequest, assignment_id: UUID, hand_in_id: UUID) -> HandIn:
    assignment, seat = seated(request, assignment_id)
    people = seat.classroom.pupils if seat.teaches else [seat.person]
    hand_ins = HandIn.objects.filter(work__assignment=assignment, work__person__in=people)
    return get_object_or_404(hand_ins, pk=hand_in_id)


def paper_of(work: Work) -> Paper:
    """All that the pupil may know of it just now."""
    assignment, person = work.assignment, work.person
    standings = Standings([assignment], [person])
    work, standing = standings.work(assignment, person), standings.for_pupil(assignment, person)
    items = list(assignment.items.all())
    hand_ins = HandIn.objects.filter(work=work.pk).defer("content", "song")
    marks = Mark.objects.filter(work=work.pk)
    return Paper(
        pupil=person.pk,
        facts=AssignmentFacts.of(assignment, items),
        items=[ItemView.of(item, with_key=work.sees_rubric) for item in items],
        standing=standing,
        editable=work.editable,
        may_hand_in=work.may_hand_in,
        discussion=work.sees_rubric
        and (assignment.discussing or assignment.items.filter(proposals__isnull=False).exists()),
        drafts={
            draft.item_id: DraftView.model_validate(draft, from_attributes=True)
            for draft in Draft.objects.filter(work=work.pk)
        },
        handed_in={
            m.item_id: HandedAnswer(item=m.item_id, known=m.known, new=m.new) for m in marks
        },
        receipts=[HandInReceipt.of(each) for each in hand_ins],
        feedback={
            mark.item_id: ItemFeedback(
                points=mark.points or 0,
                comment=mark.comment,
                answer=MarkedAnswer.of(mark) if work.sees_rubric else None,
                overridden=mark.overridden and work.sees_rubric,
            )
            for mark in marks
            if standing.grade
        },
        comment=work.comment if standing.grade else "",
    )

"""A class's grades and one assignment's results, on the page and as spreadsheets."""

from collections import defaultdict
from uuid import UUID

from django.db.models import Avg, Count, Q
from django.http import HttpRequest, HttpResponse
from ninja import Router

from motet import spreadsheets
from motet.assignments.access import taught
from motet.assignments.api.papers import HandInReceipt
from motet.assignments.fields import wall_clock
from motet.assignments.grades import PupilStanding, Standings
from motet.assignments.listing import AssignmentFacts
from motet.assignments.models import HandIn, Mark
from motet.classes.access import teacher_in
from motet.schema import Schema

router = Router()


class GradebookRow(Schema):
    person: int
    name: str
    username: str
    standings: list[PupilStanding]  # in the order of the assignments


class Gradebook(Schema):
    assignments: list[AssignmentFacts]
    rows: list[GradebookRow]


class ItemResult(Schema):
    id: int
    name: str
    points: float
    mean: float | None
    unconfirmed: int


class PupilResult(Schema):
    person: int
    name: str
    username: str
    standing: PupilStanding
    reopened: bool
    comment: str
    receipts: list[HandInReceipt]


class AssignmentResults(Schema):
    items: list[ItemResult]
    pupils: list[PupilResult]


@router.get("/classes/{class_id}/gradebook", response=Gradebook)
def get_gradebook(request: HttpRequest, class_id: UUID) -> Gradebook:
    classroom = teacher_in(request, class_id).classroom
    published = classroom.assignments.exclude(published=None)
    found, standings = AssignmentFacts.of_all(published), Standings(published, classroom.pupils)
    rows = [
        GradebookRow(
            person=pupil.pk,
            name=str(pupil),
            username=pupil.username,
            standings=[standings.for_teacher(assignment, pupil) for assignment, _ in found],
        )
        for pupil in classroom.pupils
    ]
    return Gradebook(assignments=[facts for _, facts in found], rows=rows)


@router.get("/classes/{class_id}/gradebook/download")
def download_gradebook(
    request: HttpRequest, class_id: UUID, format: spreadsheets.Format
) -> HttpResponse:
    """A row for each pupil, with points and a status for each assignment."""
    title, book = teacher_in(request, class_id).classroom.title, get_gradebook(request, class_id)
    header = ["Pupil", "Username"]
    for each in book.assignments:
        header += [f"{each.title} (out of {each.points:g})", f"{each.title}: status"]
    rows = (
        [row.name, row.username, *(cell for each in row.standings for cell in _cells(each))]
        for row in book.rows
    )
    return spreadsheets.download(f"{title}, gradebook", format, header, rows)


@router.get("/assignments/{assignment_id}/results", response=AssignmentResults)
def get_results(request: HttpRequest, assignment_id: UUID) -> AssignmentResults:
    assignment, _ = taught(request, assignment_id)
    pupils = assignment.classroom.pupils
    standings, counted = Standings([assignment], pupils), Q(marks__work__person__in=pupils)
    items = assignment.items.defer("frozen").annotate(
        mean=Avg("marks__points", filter=counted),
        unconfirmed=Count("marks", filter=counted & Q(marks__confirmed=False)),
    )
    receipts = defaultdict(list)
    for each in HandIn.objects.filter(work__assignment=assignment).defer("content", "song"):
        receipts[each.work_id].append(HandInReceipt.of(each))
    return AssignmentResults(
        items=[
            ItemResult.model_validate(vars(item) | {"name": item.title})
            for item in items.order_by("position")
        ],
        pupils=[
            PupilResult(
                person=pupil.pk,
                name=str(pupil),
                username=pupil.username,
                standing=standings.for_teacher(assignment, pupil),
                reopened=(work := standings.work(assignment, pupil)).reopened,
                comment=work.comment,
                receipts=receipts[work.pk],
            )
            for pupil in pupils
        ],
    )


@router.get("/assignments/{assignment_id}/results/download")
def download_results(
    request: HttpRequest, assignment_id: UUID, format: spreadsheets.Format
) -> HttpResponse:
    """A row for each pupil, with the points for each rule or criterion."""
    assignment, _ = taught(request, assignment_id)
    results, zone = get_results(request, assignment_id), assignment.classroom.zone
    marks = Mark.objects.filter(work__assignment=assignment)
    points = {mark[:2]: mark[2] for mark in marks.values_list("work__person", "item", "points")}
    most = sum(item.points for item in results.items)
    header = ["Pupil", "Username", f"Total (out of {most:g})", "Status", "Handed in"]
    header += [f"{n}. {i.name} (out of {i.points:g})" for n, i in enumerate(results.items, 1)]
    rows = (
        [
            pupil.name,
            pupil.username,
            *_cells(pupil.standing),
            wall_clock(pupil.standing.handed_in, zone),
            *(_number(points.get((pupil.person, item.id))) for item in results.items),
            pupil.comment,
        ]
        for pupil in results.pupils
    )
    return spreadsheets.download(assignment.title, format, [*header, "Comment"], rows)


def _cells(standing: PupilStanding) -> tuple[float | None, str]:
    grade, status = standing.grade, str(standing.stage)
    if grade and grade.unconfirmed:
        status = "provisional"
    elif grade:
        status = {True: "passed", False: "not passed", None: "marked"}[grade.passed]
    penalty = f" ({grade.penalty:g} taken off)" if grade and grade.penalty else ""
    return _number(grade.points if grade else None), status + f", late{penalty}" * standing.late


def _number(points: float | None) -> float | None:
    return int(points) if points is not None and points.is_integer() else points

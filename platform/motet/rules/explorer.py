"""Questions about a style's rules. A `rule` is an id from a trace or the lattice."""

from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from lattice import explore
from lattice.rules import Student
from motet.accounts.identity import person_of
from motet.downloads import attachment
from motet.errors import refusing
from motet.library import revisions
from motet.rules import searching
from motet.rules.access import readable_style
from motet.rules.excerpts import A_PAGE, Excerpt, Excerpts, songs_of
from motet.rules.method import Knobs
from motet.rules.topics import Curriculum
from motet.rules.traces import Task, TraceView, Writing
from motet.runtime import lanes
from motet.schema import Schema

router = Router(tags=["rules"])

Format = Literal["csv", "json", "svg"]
Count = Annotated[int, Field(ge=0, le=2**31)]
MOST_LESSONS = 12


class TraceFile(Knobs):
    format: Format


class Lesson(Knobs, Task):
    upto: Count | None = None  # how many of the trace's rules the student knows


class Lessons(Task):
    rule: Annotated[list[str], Field(max_length=MOST_LESSONS)] = []  # each as "style's ref:rule"


class Chart(Knobs):
    context: str | None = None  # "all" puts every context together


class Bars(Chart):
    cell: str | None = None  # one that must have a bar, however rare


class ChartFile(Chart):
    format: Format


class Search(Schema):
    want: Literal["examples", "exceptions", "follow", "break"] = "examples"
    context: str = explore.ALL
    cell: str = ""  # for examples
    start: Count = 0


@router.get("/styles/{ref}/trace", response=TraceView)
def get_trace(request: HttpRequest, ref: str, knobs: Query[Knobs]) -> TraceView:
    """The rules found so far, in the order that the teacher chose them."""
    return TraceView.of(readable_style(request, ref), knobs)


@router.get("/styles/{ref}/trace/download")
def download_trace(request: HttpRequest, ref: str, query: Query[TraceFile]) -> HttpResponse:
    style = readable_style(request, ref)
    content = explore.export_trace(style.music, query.trace(style), query.format)
    return _file(f"{style.title}, rules", query.format, content)


@router.get("/styles/{ref}/student", response=Writing)
def student_writes(request: HttpRequest, ref: str, lesson: Query[Lesson]) -> Writing:
    """A passage by a student who knows the first rules of a trace."""
    style = readable_style(request, ref)
    trace = lesson.trace(style)
    with lanes.brief():
        with refusing():
            student = Student.of(style.music, trace, lesson.upto)
        return Writing.of(student, lesson, {rule.id: style.music for rule in trace.rules})


@router.get("/student", response=Writing)
def mixed_student_writes(request: HttpRequest, lessons: Query[Lessons]) -> Writing:
    """A passage by a student who is taught rules from any styles, in the voices that they share."""
    named = [each.partition(":") for each in lessons.rule]
    styles = {ref: readable_style(request, ref).music for ref, _, _ in named}
    shared = min((music.voices for music in styles.values()), key=len, default="")
    thinned = {ref: music.thinned(shared) for ref, music in styles.items()}
    taught = [(thinned[ref], rule) for ref, _, rule in named]
    with lanes.brief():
        with refusing():
            student = Student.taught(taught)
        return Writing.of(student, lessons, {rule: music for music, rule in taught})


@router.get("/styles/{ref}/rules/{rule}", response=explore.Histogram)
@refusing()
def get_rule(request: HttpRequest, ref: str, rule: str, chart: Query[Bars]) -> explore.Histogram:
    style = readable_style(request, ref)
    bent = chart.trace(style).settings
    return explore.histogram(
        style.music, rule, chart.context, cell=chart.cell, deviation=bent.deviation, seed=bent.seed
    )


@router.get("/styles/{ref}/rules/{rule}/download")
@refusing()
def download_rule(
    request: HttpRequest, ref: str, rule: str, chart: Query[ChartFile]
) -> HttpResponse:
    style = readable_style(request, ref)
    settings = chart.trace(style).settings
    content = explore.export_histogram(style.music, settings, rule, chart.format, chart.context)
    return _file(f"{style.title}, {rule}", chart.format, content)


@router.get("/styles/{ref}/rules/{rule}/passages", response=Excerpts)
@refusing()
def find_passages(request: HttpRequest, ref: str, rule: str, search: Query[Search]) -> Excerpts:
    """The style's examples of a cell or its exceptions, or what follows or breaks the rule in the
    caller's library."""
    style, start, context = readable_style(request, ref), search.start, search.context
    if search.want == "examples":
        found = explore.passages(style.music, rule, search.cell, context, start=start, count=A_PAGE)
    elif search.want == "exceptions":
        found = explore.exceptions(style.music, rule, context, start=start, count=A_PAGE)
    else:
        library = searching.library_of(person_of(request), rule)
        found = explore.search(
            style.music, rule, library, search.want, context=context, start=start, count=A_PAGE
        )
        excerpts = Excerpts.of(found, library, revisions.load)
        excerpts.about = f"{excerpts.about} {searching.left_out(person_of(request))}".rstrip()
        return excerpts
    return Excerpts.of(found, style.music, songs_of(style))


@router.get("/styles/{ref}/rules/{rule}/neighbours", response=explore.Neighbours)
@refusing()
def get_neighbours(
    request: HttpRequest, ref: str, rule: str, every: bool = False
) -> explore.Neighbours:
    """The rules just coarser and just finer. `every` includes those that are hard to read."""
    return explore.neighbours(readable_style(request, ref).music, rule, every=every)


@router.get("/styles/{ref}/rules/{rule}/with/{second}", response=explore.Combination)
@refusing()
def combine_rules(request: HttpRequest, ref: str, rule: str, second: str) -> explore.Combination:
    """The join and the meet of two rules about single chords."""
    return explore.combine(readable_style(request, ref).music, rule, second)


@router.get("/styles/{ref}/partitions", response=list[explore.Node])
def list_partitions(request: HttpRequest, ref: str) -> list[explore.Node]:
    return list(explore.partitions(readable_style(request, ref).music))


@router.get("/styles/{ref}/novelties", response=list[explore.Novelty])
def list_novelties(request: HttpRequest, ref: str) -> list[explore.Novelty]:
    """Rules that textbooks leave out."""
    return list(explore.novelties(readable_style(request, ref).music))


@router.get("/styles/{ref}/against/{other}", response=explore.Comparison)
@refusing()
def compare_styles(request: HttpRequest, ref: str, other: str) -> explore.Comparison:
    """The rules on which two styles differ most."""
    return explore.compare(*(readable_style(request, each).music for each in (ref, other)))


@router.get("/curriculum", response=Curriculum)
def get_curriculum(request: HttpRequest) -> Curriculum:
    return Curriculum.so_far()


@router.get("/curriculum/{number}/examples", response=list[Excerpt])
def topic_examples(request: HttpRequest, number: int) -> list[Excerpt]:
    return Curriculum.so_far().examples(number)


def _file(name: str, format: Format, content: bytes) -> HttpResponse:
    return attachment(f"{name}.{format}", explore.FORMATS[format], content)

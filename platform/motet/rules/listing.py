"""A style as pages and programs are told it."""

from datetime import datetime
from typing import Literal

from django.db.models import Count, Q
from django.urls import reverse

from lattice import names
from lattice.rules import REDUCTION
from motet.jobs.models import Job
from motet.rules.built_in import BUILT_IN
from motet.rules.method import Method
from motet.rules.models import SCOPES, Style
from motet.schema import Schema

State = Literal["learning", "stopped", "failed", "done"]


TOO_THIN = "It has too few pitched voices. To include it, press Add pieces and choose fewer voices."


class Progress(Schema):
    label: str
    done: int
    total: int


class StyleSummary(Schema):
    ref: str
    title: str
    blurb: str
    built_in: bool
    updated: datetime
    state: State
    pieces: int
    gathered: bool  # whether they have all been read, so that it can be explored


class Skipped(Schema):
    name: str
    problem: str


class Contents(Schema):
    """What was learned from, once every piece has been read."""

    pieces: int
    chords: int
    voices: list[str]
    reduced: int  # the pieces that were cut down to those voices
    reduction: str
    caution: str


class StyleView(StyleSummary):
    mine: bool
    link: str | None
    method: Method
    progress: Progress | None
    problem: str
    contents: Contents | None
    skipped: list[Skipped]


def summary(style: Style, ref: str = "") -> StyleSummary:
    return StyleSummary(
        ref=ref or style.slug or str(style.pk),
        title=style.title,
        blurb=BUILT_IN[style.slug].blurb if style.slug else "",
        built_in=bool(style.slug),
        updated=style.updated,
        state=_state(style),
        pieces=style.members.count(),
        gathered=style.gathered,
    )


def style_view(style: Style, ref: str = "") -> StyleView:
    brief = summary(style, ref)
    mine = brief.ref == str(style.pk)
    return StyleView(
        **dict(brief),
        mine=mine,
        link=reverse("style", args=[style.key]) if mine and style.key else None,
        method=Method.model_validate(style.method),
        progress=_progress(style) if brief.state in ("learning", "stopped") else None,
        problem=style.job.result if style.job and brief.state == "failed" else "",
        contents=_contents(style) if style.gathered else None,
        skipped=_skipped(style),
    )


def _state(style: Style) -> State:
    if style.gathered and all(style.book(scope).done for scope in SCOPES):
        return "done"
    if style.job is None:
        return "stopped"
    return "failed" if style.job.state == Job.State.FAILED else "learning"


def _progress(style: Style) -> Progress:
    if not style.gathered:
        counts = style.members.aggregate(total=Count("pk"), done=Count("pk", Q(waiting=False)))
        return Progress(label="Reading the pieces", **counts)
    books = [style.book(scope) for scope in SCOPES]
    ready = all(book.ready for book in books)
    return Progress(
        label="Learning the other difficulties" if ready else "Finding rules",
        done=int(100 * sum(book.progress for book in books) / len(books)),
        total=100,
    )


def _contents(style: Style) -> Contents:
    music = style.music
    return Contents(
        pieces=len(music.pieces),
        chords=len(music),
        voices=list(names.voice_names(music).values()),
        reduced=sum(piece.reduced for piece in music.pieces),
        reduction=REDUCTION,
        caution=music.caution,
    )


def _skipped(style: Style) -> list[Skipped]:
    thin = style.music.left_out if style.gathered else ()
    found = style.members.filter(Q(key__in=thin) | ~Q(problem="")).values_list("name", "problem")
    return [Skipped(name=name, problem=problem or TOO_THIN) for name, problem in found]

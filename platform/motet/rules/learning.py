"""Learning a style in short steps: read its pieces, gather them, then find rules."""

import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Literal

from django.utils import timezone

from lattice.rules import Collection, Rulebook, collect, slice_song, study
from motet.errors import RefusedError, refusing
from motet.jobs.models import Job
from motet.jobs.steps import MORE, Store, step
from motet.library.uploads import read_safely
from motet.rules import reading
from motet.rules.excerpts import songs_of
from motet.rules.method import Method
from motet.rules.models import SCOPES, Member, Scope, Style
from scoring import devices

STEP_SECONDS = 0.4  # then others get a turn, and pages see what has been found

# How far to go: until the pieces are gathered, until each scope has its trace for the knobs as they
# start, or until every turn of the knobs has one.
Goal = Literal["gathered", "ready", "done"]


@step("style")
def learn(job: Job) -> Store:
    style = Style.objects.light().filter(job=job).first()
    return (style and (advance(style, "ready") or advance(style, "done"))) or str


def advance(style: Style, goal: Goal) -> Store | None:
    """Do a step towards a goal, or return None if it has been reached."""
    if not style.gathered:
        return _read(style) or _gather(style)
    for scope in SCOPES if goal != "gathered" else ():
        if not getattr(style.book(scope), goal):
            return _find_rules(style, scope)
    return None


def timer() -> Callable[[], bool]:
    """A function that says whether a step, begun now, has had its time."""
    deadline = time.monotonic() + STEP_SECONDS
    return lambda: time.monotonic() > deadline


def studied(music: Collection, start: Rulebook) -> Rulebook:
    """The book after a step's work. The step ends early when its first trace is complete."""
    book, is_late = start, timer()
    for book in study(music, start, device=devices.current()):
        if is_late() or book.ready > start.ready:
            break
    return book


def _read(style: Style) -> Store | None:
    is_late, outcomes = timer(), dict[int, list[reading.Reading] | str]()
    for pk in style.members.filter(waiting=True).values_list("pk", flat=True):
        for member in Member.objects.filter(pk=pk):
            try:
                outcomes[pk] = _readings(style, member)
            except RefusedError as error:
                outcomes[pk] = str(error)
        if is_late():
            break

    def store() -> str:
        for pk, outcome in outcomes.items():
            fields = {"problem": outcome} if isinstance(outcome, str) else asdict(outcome[0])
            Member.objects.filter(pk=pk).update(**fields, file=b"", waiting=False)
            for more in () if isinstance(outcome, str) else outcome[1:]:
                style.members.create(**asdict(more), waiting=False)
        return MORE

    return store if outcomes else None


def _readings(style: Style, member: Member) -> list[reading.Reading]:
    if style.slug:
        return read_safely(reading.read_installed, member.key)
    if member.song:
        return read_safely(reading.read_packed, bytes(member.song), member.key)
    return read_safely(reading.read_file, bytes(member.file), member.name, member.key)


def _gather(style: Style) -> Store:
    method = Method.model_validate(style.method)
    stored = style.members.filter(problem="").values_list("slices", flat=True)
    if not stored:
        raise RefusedError("None of these pieces could be read.")

    def reslice(key: str, voices: int) -> Collection:
        return slice_song(songs_of(style)(key)[0], key, voices=voices)

    with refusing():
        parts = (Collection.from_bytes(bytes(each)) for each in stored)
        music = collect(parts, voices=method.voices or None, reslice=reslice)
        books = {scope: Rulebook.start(music, method.settings(scope)).to_json() for scope in SCOPES}
    return _saving(style, slices=music.to_bytes(), **books)


def _find_rules(style: Style, scope: Scope) -> Store:
    return _saving(style, **{scope: studied(style.music, style.book(scope)).to_json()})


def _saving(style: Style, **fields: object) -> Store:
    def store() -> str:
        Style.objects.filter(pk=style.pk).update(**fields, updated=timezone.now())
        return MORE

    return store

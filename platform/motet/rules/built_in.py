"""The styles that every site has, made in the background from music that is already installed."""

from importlib.metadata import version
from typing import Any, NamedTuple

from django.dispatch import receiver

from lattice import curriculum
from motet.jobs.actions import start_job
from motet.jobs.models import Job
from motet.jobs.steps import Store, step
from motet.library.starters import prepared
from motet.rules import examining
from motet.rules.learning import Goal, advance
from motet.rules.method import Method
from motet.rules.models import Examination, Member, Style


class BuiltIn(NamedTuple):
    source: curriculum.Source
    title: str
    blurb: str


CHORALES = "chorales"
BUILT_IN = {
    CHORALES: BuiltIn(
        "chorales", "Bach chorales", "Hymns in four voices: the music that harmony is taught from."
    ),
    "fiddle-tunes": BuiltIn(
        "fiddle tunes", "Fiddle tunes", "Reels, jigs and hornpipes, each a single line."
    ),
    "sonata-melodies": BuiltIn(
        "sonata movements",
        "Sonata melodies",
        "The first violin in quartets by Haydn, Mozart and Beethoven.",
    ),
}


@receiver(prepared)
def prepare(**_: Any) -> None:
    """Start, or carry on. What another version of Motet worked out is made afresh."""
    current = f"{version('motet')}/{curriculum.VERSION}"
    if Examination.objects.select_for_update().get_or_create(version=current)[1]:
        Examination.objects.exclude(version=current).delete()
        Job.objects.filter(kind="built-in styles").delete()
        Style.objects.filter(owner=None).delete()
        for slug, each in BUILT_IN.items():
            style = Style.objects.create(slug=slug, title=each.title, method=Method().model_dump())
            keys = curriculum.keys(each.source)
            Member.objects.bulk_create(Member(style=style, key=key, name=key) for key in keys)
    if not Job.objects.filter(kind="built-in styles", state=Job.State.WAITING).exists():
        job = start_job("built-in styles", "Learning the built-in styles")
        Style.objects.filter(owner=None).update(job=job)


@step("built-in styles")
def carry_on(job: Job) -> Store:
    """One job does it all, so that what people want first comes first."""
    found = Style.objects.light().in_bulk(BUILT_IN, field_name="slug")
    styles = [found[slug] for slug in BUILT_IN]
    chorales = found[CHORALES]

    def first(goal: Goal) -> Store | None:
        return next(filter(None, (advance(style, goal) for style in styles)), None)

    return (
        advance(chorales, "ready")
        or first("gathered")
        or advance(chorales, "done")
        or examining.advance({BUILT_IN[slug].source: style for slug, style in found.items()})
        or first("ready")
        or first("done")
        or str
    )

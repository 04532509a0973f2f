"""Reading the starter pieces into a new site's library, in the background."""

from django.db import transaction
from django.dispatch import Signal

from motet.jobs.actions import start_once
from motet.jobs.models import Job
from motet.jobs.steps import Store, step
from motet.library import revisions
from motet.library.models import Piece
from motet.library.reading import read_starter
from motet.library.uploads import reader
from music.starters import STARTERS

prepared = Signal()  # sent at each start, once every starter is there


def preparation() -> Job | None:
    return Job.objects.filter(kind="starters", state=Job.State.WAITING).first()


@transaction.atomic
def prepare_starters() -> None:
    if not (missing := _missing()):
        prepared.send(Piece)
    elif not preparation():
        start_once("starters", "Getting the starter songs ready", total=len(missing))


@step("starters")
def read_next(job: Job) -> Store:
    readings = {slug: reader.run(read_starter, slug) for slug in _missing()[:1]}

    def store() -> str:
        for slug, reading in readings.items():
            if slug in _missing():  # another host's job may have got there first
                Piece.objects.create(slug=slug, revision=revisions.store(reading))
        if not _missing():
            prepared.send(Piece)
        return ""

    return store


def _missing() -> list[str]:
    present = set(Piece.objects.starters().values_list("slug", flat=True))
    return [slug for slug in STARTERS if slug not in present]

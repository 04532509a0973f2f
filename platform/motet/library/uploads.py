"""Adding people's files to their library."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ParamSpec, TypeVar

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.dispatch import receiver

from motet.accounts.identity import adopted
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.jobs.actions import start_job
from motet.jobs.models import Job
from motet.jobs.steps import Store, step
from motet.library import revisions
from motet.library.bundles import MOST_UNZIPPED, File, unbundle
from motet.library.models import Original, Piece
from motet.library.reading import read_upload
from motet.rates import Rate
from motet.runtime.sandbox import OverLimitError, Sandbox
from motet.schema import one_line
from music import ReadError

Args = ParamSpec("Args")
Read = TypeVar("Read")

UPLOADS = Rate("uploads", 60)
MOST_MEGABYTES = 500  # of one person's files

reader = Sandbox(seconds=90, megabytes=2048)


def may_upload(person: Person | None) -> bool:
    """Storage is for people with accounts, and for the guests they let into their rooms."""
    if person is None or not person.is_guest:
        return person is not None
    return person.rooms.exclude(owner__role=Person.Role.GUEST).exists()


def check_may_upload(person: Person) -> None:
    if not may_upload(person):
        raise RefusedError("Sign in to add your own songs.", status=403)


def upload(person: Person, filename: str, data: bytes) -> Job:
    check_may_upload(person)
    UPLOADS.count(person.pk)
    kept = Original.objects.filter(owner=person).aggregate(n=Sum("size", default=0))
    waiting = Job.objects.filter(owner=person).aggregate(n=Sum(Length("payload"), default=0))
    if kept["n"] + waiting["n"] + len(data) > MOST_MEGABYTES << 20:
        raise RefusedError(f"Your library is full ({MOST_MEGABYTES} MB). Delete some songs first.")
    return start_job("upload", one_line(filename)[-255:], person, payload=data)


def check_space(kept: QuerySet[Any], new: Iterable[Any], things: str) -> None:
    """Refuse rows, each with a `file` and a `song`, that would take a person past their share."""
    used = kept.aggregate(n=Sum(Length("file") + Length("song"), default=0))["n"]
    if used + sum(len(row.file) + len(row.song) for row in new) > MOST_MEGABYTES << 20:
        raise RefusedError(f"Your {things} are full ({MOST_MEGABYTES} MB). Delete one first.")


def unpack(person: Person, sent: Iterable[UploadedFile], most: int) -> list[File]:
    """Files that are sent together, with each zip of up to `most` opened."""
    check_may_upload(person)
    files: list[File] = []
    size = 0
    for each in sent:
        files += (found := unbundle(each.name or "", each.read(), most))
        if (size := size + sum(len(file.data) for file in found)) > MOST_UNZIPPED:
            raise RefusedError(
                f"Those unpack to over {MOST_UNZIPPED >> 20} MB. Send fewer at once."
            )
    return [replace(file, name=one_line(file.name)[-255:]) for file in files]


def read_safely(read: Callable[Args, Read], *args: Args.args, **kwargs: Args.kwargs) -> Read:
    """Read someone's file in the sandbox, or refuse it with the reason."""
    try:
        return reader.run(read, *args, **kwargs)
    except ReadError as error:
        raise RefusedError(str(error)) from None
    except OverLimitError as error:
        raise RefusedError(f"Motet stopped reading this file: it {error}.") from None


@step("upload")
def read_file(job: Job) -> Store:
    data = bytes(job.payload)
    readings = read_safely(read_upload, data, job.label)

    def store() -> str:
        file = Original.objects.create(owner=job.owner, name=job.label, size=len(data), data=data)
        pieces = [
            Piece.objects.create(
                owner_id=job.owner_id,
                revision=revisions.store(reading),
                file=file,
            )
            for reading in readings
        ]
        return str(pieces[0].pk)

    return store


@receiver(adopted)
def hand_over_pieces(guest: Person, person: Person, **_: Any) -> None:
    Piece.objects.filter(owner=guest).update(owner=person)
    Original.objects.filter(owner=guest).update(owner=person)

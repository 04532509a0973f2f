"""Who may upload, how much, and reading their files safely. Rankings and styles use this too."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ParamSpec, TypeVar

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library.bundles import MOST_UNZIPPED, File, unbundle
from motet.runtime.sandbox import OverLimitError, Sandbox
from motet.schema import one_line
from music import ReadError

Args = ParamSpec("Args")
Read = TypeVar("Read")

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

"""Uploading many files: begin an upload, send its files a few at a time, and ask how it goes."""

from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import File, Form, Query, Router, UploadedFile
from pydantic import Field

from motet.accounts.api import someone
from motet.accounts.identity import person_of
from motet.errors import RefusedError
from motet.library import arrivals, bundles, results, sweeping
from motet.library.access import own_collection
from motet.library.listing import Paging
from motet.library.models import Upload
from motet.library.portions import MOST_FILES
from motet.library.results import FileResult, FileState, UploadView
from motet.schema import Schema, Title, one_line

router = Router(tags=["library"])

MOST_SENT = 100  # files in one request
MOST_SHOWN = 20  # uploads

Number = Annotated[int, Field(ge=0, lt=2**31)]


class NewUpload(Schema):
    title: Title
    files: Annotated[int, Field(ge=1, le=MOST_FILES)]  # how many will be sent
    collection: UUID | None = None


class SentFiles(Schema):
    first: Number = 0  # how many of the upload's files come before these
    # These two are optional, with a value for each file.
    paths: list[str] = []  # inside the folder that was chosen
    problems: list[str] = []  # for one that is too large or unreadable, and so is sent empty


class UploadChanges(Schema):
    reading: bool  # false cancels, and true carries on


class FilesToKeep(Schema):
    files: Annotated[list[Number], Field(max_length=MOST_FILES)] | None = None  # all of them


class FilePaging(Paging):
    state: FileState | None = None


def own_upload(request: HttpRequest, upload_id: UUID) -> Upload:
    return get_object_or_404(Upload, pk=upload_id, owner=someone(request))


@router.get("", response=list[UploadView])
def list_uploads(request: HttpRequest) -> list[UploadView]:
    """The caller's latest uploads, until they are cleared."""
    latest = Upload.objects.filter(owner=person_of(request))[:MOST_SHOWN]
    return [results.summary(upload) for upload in latest]


@router.put("/{upload_id}", response=UploadView)
def begin_upload(request: HttpRequest, upload_id: UUID, body: NewUpload) -> UploadView:
    """The caller makes up the id, so that asking twice begins only one."""
    person = someone(request)
    collection = own_collection(request, body.collection) if body.collection else None
    return results.summary(arrivals.begin(person, upload_id, body.title, body.files, collection))


@router.post("/{upload_id}/files", response=UploadView)
def send_files(
    request: HttpRequest, upload_id: UUID, body: Form[SentFiles], files: File[list[UploadedFile]]
) -> UploadView:
    """Scores, books of tunes and zips. Files that are sent again are passed over."""
    upload = own_upload(request, upload_id)
    if len(files) > MOST_SENT:
        raise RefusedError(f"Send up to {MOST_SENT} files at a time.")
    paths = body.paths or [file.name or "" for file in files]
    problems = body.problems or [""] * len(files)
    if not len(files) == len(paths) == len(problems):
        raise RefusedError("Give a path and a problem for each file, or for none.")
    sent = [
        bundles.File(path, file.read(), one_line(problem[:200]))
        for file, path, problem in zip(files, paths, problems, strict=True)
    ]
    arrivals.receive(upload, body.first, sent)
    return results.summary(upload)


@router.get("/{upload_id}", response=UploadView)
def get_upload(request: HttpRequest, upload_id: UUID) -> UploadView:
    return results.summary(own_upload(request, upload_id))


@router.get("/{upload_id}/files", response=list[FileResult])
def list_files(request: HttpRequest, upload_id: UUID, page: Query[FilePaging]) -> list[FileResult]:
    """What became of each file: the refused first, and then the duplicates."""
    return results.file_results(own_upload(request, upload_id), page.state, page.rows)


@router.patch("/{upload_id}", response=UploadView)
def change_upload(request: HttpRequest, upload_id: UUID, body: UploadChanges) -> UploadView:
    arrivals.set_reading(upload := own_upload(request, upload_id), body.reading)
    return results.summary(upload)


@router.post("/{upload_id}/keep", response=UploadView)
def keep_duplicates(request: HttpRequest, upload_id: UUID, body: FilesToKeep) -> UploadView:
    """Add the songs that were held back as duplicates."""
    arrivals.keep_both(upload := own_upload(request, upload_id), body.files)
    return results.summary(upload)


@router.delete("/{upload_id}")
def clear_upload(request: HttpRequest, upload_id: UUID) -> None:
    """Forget its results, and the files that were not added. Its songs stay."""
    sweeping.clear_upload(own_upload(request, upload_id))

"""An upload's progress, and what became of each of its files."""

from datetime import datetime
from typing import Literal, cast
from uuid import UUID

from django.db.models import Case, Count, When

from motet.library import arrivals
from motet.library.importing import LIKENESSES, Likeness, Outcome
from motet.library.listing import PieceView, views_of
from motet.library.models import Arrival, Piece, Upload
from motet.schema import Schema
from music.formats.remarks import Remark

FileState = Literal["waiting", "added", "duplicate", "refused"]

MOST_REMARKS = 5


class FileCounts(Schema):
    waiting: int = 0
    added: int = 0
    duplicate: int = 0
    refused: int = 0


class UploadView(Schema):
    id: UUID
    title: str
    created: datetime
    collection: UUID | None
    unsent: int  # files that have not reached the server
    reading: bool
    cancelled: bool
    files: FileCounts  # a zip counts as the files in it
    songs: int  # that it added, and that are still in the library


class FileResult(Schema):
    id: int
    path: str
    state: FileState
    problem: str  # why it was refused, or why only some of its tunes were read
    added: int
    duplicates: int
    likeness: Likeness | None  # of its least close duplicate
    # The song that its first duplicate repeats, or else its first. None if that has been deleted.
    piece: PieceView | None
    remarks: list[str]  # on what was left out or guessed


def summary(upload: Upload) -> UploadView:
    # The job is read first, so that one which ends meanwhile does not look as if it had stopped.
    reading = arrivals.is_reading(upload) and not upload.cancelled
    tallies = upload.arrivals.order_by().values_list("state").annotate(Count("pk"), Count("number"))
    files = FileCounts.model_validate({state: count for state, count, _ in tallies})
    return UploadView(
        id=upload.pk,
        title=upload.title,
        created=upload.created,
        collection=upload.collection_id,
        unsent=upload.expected - sum(sent for _, _, sent in tallies),
        reading=reading and files.waiting > 0,
        cancelled=upload.cancelled,
        files=files,
        songs=Piece.objects.filter(file__arrivals__upload=upload, deleted=None).count(),
    )


def file_results(upload: Upload, state: FileState | None, page: slice) -> list[FileResult]:
    """Those that call for a decision come first."""
    files = upload.arrivals.exclude(state=Arrival.State.PASSED)
    urgency = ("refused", "duplicate", "added", "waiting")
    order = Case(*(When(state=each, then=rank) for rank, each in enumerate(urgency)))
    chosen = (files.filter(state=state) if state else files).order_by(order, "pk")[page]
    songs = {file: [Outcome.model_validate(song) for song in file.songs] for file in chosen}
    named = {file: _named(outcomes) for file, outcomes in songs.items()}
    pieces = Piece.objects.owned_by(upload.owner).filter(pk__in=named.values()).listed()
    views = {view.id: view for view in views_of(pieces, upload.owner)}
    return [_result(file, songs[file], views.get(named[file] or UUID(int=0))) for file in songs]


def _named(outcomes: list[Outcome]) -> UUID | None:
    duplicates_first = sorted(outcomes, key=lambda outcome: outcome.verdict == "added")
    return duplicates_first[0].piece if outcomes else None


def _result(file: Arrival, outcomes: list[Outcome], piece: PieceView | None) -> FileResult:
    verdicts = [outcome.verdict for outcome in outcomes]
    return FileResult(
        id=file.pk,
        path=file.path,
        state=cast(FileState, file.state),
        problem=file.problem,
        added=verdicts.count("added"),
        duplicates=len(verdicts) - verdicts.count("added"),
        likeness=next((each for each in reversed(LIKENESSES) if each in verdicts), None),
        piece=piece,
        remarks=_remarks(outcomes),
    )


def _remarks(outcomes: list[Outcome]) -> list[str]:
    """Of a book, only those on the whole file. Each tune's own are on its page."""
    if len(outcomes) < 2:
        return outcomes[0].remarks[:MOST_REMARKS] if outcomes else []
    remarks = list(filter(Remark.SKIPPED_TUNES.opens, outcomes[-1].remarks))
    if any(not all(map(Remark.SKIPPED_TUNES.opens, each.remarks)) for each in outcomes):
        remarks.append("“Check and correct”, on a song’s page, says what was left out or guessed.")
    return remarks

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import File, Query, Router, UploadedFile

from motet.accounts.api import someone
from motet.accounts.identity import person_of, rate_key
from motet.jobs.api import JobView
from motet.jobs.models import Job
from motet.library import exports, revisions, starters, uploads
from motet.library.cards import Card
from motet.library.models import Piece
from motet.library.playable import Playable
from motet.schema import Schema
from music.formats import MAX_BYTES
from music.starters import STARTERS

router = Router(tags=["library"])


class PieceView(Card):
    id: UUID
    slug: str | None
    style: str
    blurb: str

    @classmethod
    def of_piece(cls, piece: Piece) -> "PieceView":
        starter = STARTERS.get(piece.slug or "")
        return cls(
            **dict(Card.of(piece.revision)),
            id=piece.pk,
            slug=piece.slug,
            style=starter.style if starter else "",
            blurb=starter.blurb if starter else "",
        )


class Library(Schema):
    pieces: list[PieceView]
    uploading: list[JobView]
    preparing: JobView | None  # the starter pieces, on a new site
    may_upload: bool
    most_bytes: int


def visible_piece(request: HttpRequest, piece_id: UUID) -> Piece:
    return get_object_or_404(Piece.objects.visible_to(person_of(request)).listed(), pk=piece_id)


@router.get("/library", response=Library)
def list_library(request: HttpRequest) -> Library:
    """The starter pieces and the caller's own uploads."""
    person = person_of(request)
    # Jobs are read before pieces, so that one which ends meanwhile is not missed in both.
    preparing = starters.preparation()
    jobs = Job.objects.filter(kind="upload", owner=person).exclude(state=Job.State.DONE)
    return Library(
        uploading=[JobView.of(job) for job in jobs.defer("payload")],
        preparing=JobView.of(preparing) if preparing else None,
        pieces=[PieceView.of_piece(piece) for piece in Piece.objects.visible_to(person).listed()],
        may_upload=uploads.may_upload(person),
        most_bytes=MAX_BYTES,
    )


@router.post("/library", response=JobView)
def upload_file(request: HttpRequest, file: File[UploadedFile]) -> JobView:
    """Start reading a file. The job's result is the id of the new piece, or of the first."""
    return JobView.of(uploads.upload(someone(request), file.name or "", file.read()))


@router.get("/library/{piece_id}", response=PieceView)
def get_piece(request: HttpRequest, piece_id: UUID) -> PieceView:
    return PieceView.of_piece(visible_piece(request, piece_id))


@router.delete("/library/{piece_id}")
def delete_piece(request: HttpRequest, piece_id: UUID) -> None:
    """Rooms that use the song keep it."""
    uploads.delete(get_object_or_404(Piece, pk=piece_id, owner=someone(request)))


@router.get("/library/{piece_id}/notes", response=Playable)
def piece_notes(request: HttpRequest, piece_id: UUID) -> Playable:
    return Playable.of_song(*revisions.load(str(visible_piece(request, piece_id).revision_id)))


@router.get("/library/{piece_id}/notation", response=exports.Page)
def piece_notation(
    request: HttpRequest, piece_id: UUID, page: Query[exports.PageQuery]
) -> exports.Page:
    data = bytes(visible_piece(request, piece_id).revision.data)
    return exports.notation(data, page, rate_key(request))


@router.get("/library/{piece_id}/download")
def download_piece(request: HttpRequest, piece_id: UUID, format: exports.Format) -> HttpResponse:
    revision = visible_piece(request, piece_id).revision
    song, _ = revisions.load(str(revision.pk))
    return exports.download(song, revision.title, format, rate_key(request))

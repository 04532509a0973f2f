from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import File, Query, Router, UploadedFile

from composer.corrections import SongCorrection
from lattice.fragments import Join, Kind
from motet.accounts.api import someone
from motet.accounts.identity import person_of, person_or_new_guest, rate_key
from motet.jobs.api import JobView
from motet.jobs.models import Job
from motet.library import exports, fragments, links, passages, pieces, revisions, starters, uploads
from motet.library.engraving import in_key
from motet.library.listing import PieceView, playable
from motet.library.models import Piece
from motet.library.playable import Playable
from motet.schema import Schema, Title
from music.formats import MAX_BYTES

router = Router(tags=["library"])
router.add_router("/shared-fragments", links.router)


class Library(Schema):
    pieces: list[PieceView]
    uploading: list[JobView]
    preparing: JobView | None  # the starter pieces, on a new site
    may_upload: bool
    most_bytes: int


class PieceChanges(Schema):
    title: Title | None = None
    shared: bool | None = None


def own_piece(request: HttpRequest, piece_id: UUID) -> Piece:
    return get_object_or_404(Piece.objects.listed(), pk=piece_id, owner=someone(request))


def visible_piece(request: HttpRequest, piece_id: UUID) -> Piece:
    return get_object_or_404(Piece.objects.visible_to(person_of(request)).listed(), pk=piece_id)


@router.get("/library", response=Library)
def list_library(request: HttpRequest) -> Library:
    """The starter pieces and the caller's own songs and saved fragments."""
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


@router.patch("/library/{piece_id}", response=PieceView)
def change_piece(request: HttpRequest, piece_id: UUID, body: PieceChanges) -> PieceView:
    """Rename it, or turn a saved fragment's link on or off."""
    piece = own_piece(request, piece_id)
    if body.shared is not None:
        fragments.share(piece, body.shared)
    return PieceView.of_piece(pieces.rename(piece, body.title) if body.title else piece)


@router.put("/library/{piece_id}/correction", response=PieceView)
def correct_piece(request: HttpRequest, piece_id: UUID, body: SongCorrection) -> PieceView:
    """Replaces any earlier correction, so `{}` reverts. A starter gives the caller a new piece."""
    piece = visible_piece(request, piece_id)
    return PieceView.of_piece(pieces.correct(piece, person_or_new_guest(request), body))


@router.delete("/library/{piece_id}")
def delete_piece(request: HttpRequest, piece_id: UUID) -> None:
    """Rooms that use the song keep it."""
    pieces.delete(own_piece(request, piece_id))


@router.get("/library/{piece_id}/notes", response=Playable)
def piece_notes(request: HttpRequest, piece_id: UUID) -> Playable:
    return playable(visible_piece(request, piece_id))


@router.get("/library/{piece_id}/notation", response=exports.Page)
def piece_notation(
    request: HttpRequest, piece_id: UUID, page: Query[exports.PageQuery]
) -> exports.Page:
    data = revisions.packed(str(visible_piece(request, piece_id).revision_id))
    return exports.notation(data, page, rate_key(request))


@router.get("/library/{piece_id}/download")
def download_piece(request: HttpRequest, piece_id: UUID, format: exports.Format) -> HttpResponse:
    revision = visible_piece(request, piece_id).revision
    song = in_key(*revisions.load(str(revision.pk)))
    return exports.download(song, revision.title, format, rate_key(request))


@router.get("/library/{piece_id}/fragments", response=passages.PassageView)
def piece_fragments(
    request: HttpRequest, piece_id: UUID, passage: Query[passages.PassageQuery]
) -> passages.PassageView:
    """A glimpse of each fragment from bar `start` to bar `end`, and the chords there."""
    return passages.passage(_taken_apart(request, piece_id), passage.bars)


@router.get("/library/{piece_id}/fragments/{kind}", response=Playable)
def piece_fragment(
    request: HttpRequest, piece_id: UUID, kind: Kind | Join, passage: Query[passages.PassageQuery]
) -> Playable:
    return passages.notes(_taken_apart(request, piece_id), kind, passage.bars)


@router.get("/library/{piece_id}/fragments/{kind}/notation", response=exports.Page)
def piece_fragment_notation(
    request: HttpRequest, piece_id: UUID, kind: Kind | Join, page: Query[passages.PassagePageQuery]
) -> exports.Page:
    return passages.notation(_taken_apart(request, piece_id), kind, page)


@router.post("/fragments", response=PieceView)
def save_fragment(request: HttpRequest, body: fragments.FragmentToSave) -> PieceView:
    """Keep one fragment of a song in the caller's library, as a piece of its own."""
    revision = revisions.visible(body.song, person_of(request))
    person = person_or_new_guest(request)
    return PieceView.of_piece(fragments.save(person, revision, body.kind, body.bars, body.name))


def _taken_apart(request: HttpRequest, piece_id: UUID) -> str:
    exports.EXPORTS.count(rate_key(request))
    return str(visible_piece(request, piece_id).revision_id)

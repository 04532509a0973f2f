from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from ninja import File, Query, Router, UploadedFile

from composer.corrections import SongCorrection
from lattice.fragments import Join, Kind
from motet.accounts.api import someone
from motet.accounts.identity import person_of, person_or_new_guest, rate_key
from motet.downloads import attachment
from motet.errors import RefusedError
from motet.jobs.api import JobView
from motet.library import (
    arrivals,
    bundles,
    exports,
    fragments,
    links,
    passages,
    pieces,
    revisions,
    shelves_api,
    starters,
    sweeping,
    uploads,
    uploads_api,
)
from motet.library.access import correctable_piece, own_piece, visible_piece
from motet.library.cards import Card
from motet.library.engraving import in_key
from motet.library.listing import PieceView, playable, views_of
from motet.library.models import Piece
from motet.library.playable import Playable
from motet.library.understanding import Understanding, understanding
from motet.schema import Schema, Title
from music.formats import MAX_BYTES

router = Router(tags=["library"])
router.add_router("/shared-fragments", links.router)
router.add_router("/uploads", uploads_api.router)
router.add_router("", shelves_api.router)

LATEST = 50


class Library(Schema):
    pieces: list[PieceView]
    preparing: JobView | None  # the starter pieces, on a new site
    may_upload: bool
    most_bytes: int


class PieceChanges(Schema):
    title: Title | None = None
    shared: bool | None = None


@router.get("/library", response=Library)
def list_library(request: HttpRequest) -> Library:
    """The starters and the latest few other pieces. `/search` pages through them all."""
    person = person_of(request)
    # The job is read before the pieces, so that one which ends meanwhile is not missed in both.
    preparing = starters.preparation()
    visible = Piece.objects.visible_to(person)
    latest = visible.filter(slug=None).order_by("-created").values_list("pk", flat=True)[:LATEST]
    shown = Piece.objects.filter(Q(owner=None) | Q(pk__in=list(latest)))
    return Library(
        preparing=JobView.of(preparing) if preparing else None,
        pieces=views_of(shown.listed(), person),
        may_upload=uploads.may_upload(person),
        most_bytes=MAX_BYTES,
    )


@router.post("/library", response=JobView)
def upload_file(request: HttpRequest, file: File[UploadedFile]) -> JobView:
    """Add one file, duplicate or not. The job's result is the id of its first piece."""
    sent = bundles.File((file.name or "").lstrip(".") or "Untitled", file.read())
    with transaction.atomic():
        upload = arrivals.begin(someone(request), uuid4(), sent.name, expected=1)
        job = arrivals.receive(upload, 0, [sent], keep_both=True)
    assert job is not None
    return JobView.of(job)


@router.get("/library/{piece_id}", response=PieceView)
def get_piece(request: HttpRequest, piece_id: UUID) -> PieceView:
    return _view(request, visible_piece(request, piece_id))


@router.patch("/library/{piece_id}", response=PieceView)
def change_piece(request: HttpRequest, piece_id: UUID, body: PieceChanges) -> PieceView:
    """Rename it, or turn a saved fragment's link on or off."""
    piece = own_piece(request, piece_id)
    if body.shared is not None:
        fragments.share(piece, body.shared)
    return _view(request, pieces.rename(piece, body.title) if body.title else piece)


@router.put("/library/{piece_id}/correction", response=PieceView)
def correct_piece(request: HttpRequest, piece_id: UUID, body: SongCorrection) -> PieceView:
    """Replaces any earlier correction, so `{}` reverts. A starter gives the caller a new piece."""
    piece = correctable_piece(request, piece_id)
    return _view(request, pieces.correct(piece, person_or_new_guest(request), body))


@router.get("/library/{piece_id}/understanding", response=Understanding)
def piece_understanding(request: HttpRequest, piece_id: UUID) -> Understanding:
    """Its parts and bars as they were read, and anything that was left out or guessed."""
    return understanding(visible_piece(request, piece_id), person_of(request))


@router.get("/library/{piece_id}/original")
def download_original(request: HttpRequest, piece_id: UUID) -> HttpResponse:
    """The file as it was uploaded. Only its owner gets it, since it may hold other songs too."""
    if (file := own_piece(request, piece_id).file) is None:
        raise RefusedError("This piece did not come from a file.", status=404)
    return attachment(file.name, "application/octet-stream", bytes(file.data))


@router.delete("/library/{piece_id}")
def delete_piece(request: HttpRequest, piece_id: UUID) -> None:
    """It can be restored for 30 days. Rooms that use the song keep it."""
    sweeping.delete(someone(request), [own_piece(request, piece_id).pk])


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


@router.get("/songs/{song}", response=Card)
def get_song(request: HttpRequest, song: UUID) -> Card:
    """The title and facts of a revision that is in the caller's library."""
    return Card.of(revisions.visible(str(song), person_of(request)))


@router.post("/fragments", response=PieceView)
def save_fragment(request: HttpRequest, body: fragments.FragmentToSave) -> PieceView:
    """Keep one fragment of a song in the caller's library, as a piece of its own."""
    revision = revisions.visible(body.song, person_of(request))
    person = person_or_new_guest(request)
    return PieceView.of_piece(fragments.save(person, revision, body.kind, body.bars, body.name))


def _taken_apart(request: HttpRequest, piece_id: UUID) -> str:
    exports.EXPORTS.count(rate_key(request))
    return str(visible_piece(request, piece_id).revision_id)


def _view(request: HttpRequest, piece: Piece) -> PieceView:
    return views_of([piece], person_of(request))[0]

"""Making and keeping styles. Learning follows in the background: ask again while it goes on."""

from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import File, Form, Router, UploadedFile
from pydantic import Field

from motet.accounts.identity import person_of, person_or_new_guest
from motet.errors import RefusedError
from motet.library import revisions, uploads
from motet.library.access import visible_collection
from motet.library.models import Piece
from motet.links import next_key
from motet.rules import actions
from motet.rules.access import own_style, readable_style
from motet.rules.built_in import BUILT_IN
from motet.rules.listing import StyleSummary, StyleView, style_view, summary
from motet.rules.method import Method
from motet.rules.models import Member, Style
from motet.schema import Schema, Title

router = Router(tags=["rules"])


class NewStyle(Method):
    title: Title
    songs: Annotated[list[str], Field(max_length=actions.MOST_PIECES)] = []
    collections: Annotated[list[UUID], Field(max_length=20)] = []  # whose songs it has too
    built_in: list[str] = []  # built-in styles whose pieces it has too


class StyleChanges(Schema):
    title: Title | None = None
    shared: bool | None = None
    learning: bool | None = None  # false cancels, and true carries on


@router.get("/styles", response=list[StyleSummary])
def list_styles(request: HttpRequest) -> list[StyleSummary]:
    """The built-in styles, which a new site lacks for a moment, and then the caller's own."""
    styles, person = Style.objects.light(), person_of(request)
    built_in = styles.in_bulk(BUILT_IN, field_name="slug")
    own = styles.filter(owner=person) if person else []
    return [summary(s) for s in (*(built_in[slug] for slug in BUILT_IN if slug in built_in), *own)]


@router.post("/styles", response=StyleView)
def start_style(
    request: HttpRequest, body: Form[NewStyle], files: File[list[UploadedFile] | None] = None
) -> StyleView:
    """Learn from library songs, from files and zips of them, and from built-in styles' pieces."""
    members = _members(request, body, files or [])
    owner = person_or_new_guest(request)
    return style_view(actions.start(owner, body.title, members, Method(**dict(body))))


@router.post("/styles/{ref}/pieces", response=StyleView)
def add_pieces(
    request: HttpRequest,
    ref: str,
    body: Form[NewStyle],
    files: File[list[UploadedFile] | None] = None,
) -> StyleView:
    """Learn afresh, with any more pieces and by this method."""
    style = own_style(request, ref)
    members = _members(request, body, files or [])
    actions.learn_afresh(style, body.title, members, Method(**dict(body)))
    return style_view(style)


@router.get("/styles/{ref}", response=StyleView)
def get_style(request: HttpRequest, ref: str) -> StyleView:
    return style_view(readable_style(request, ref), ref)


@router.patch("/styles/{ref}", response=StyleView)
def change_style(request: HttpRequest, ref: str, body: StyleChanges) -> StyleView:
    style = own_style(request, ref)
    if body.learning is not None:
        (actions.resume if body.learning else actions.stop)(style)
    if body.title is not None:
        style.title = body.title
        style.save(update_fields=["title"])
    if body.shared is not None:
        style.key = next_key(style.key, body.shared)
        style.save(update_fields=["key"])
    return style_view(style)


@router.delete("/styles/{ref}")
def delete_style(request: HttpRequest, ref: str) -> None:
    actions.delete(own_style(request, ref))


def _members(request: HttpRequest, body: NewStyle, files: list[UploadedFile]) -> list[Member]:
    if unknown := set(body.built_in) - set(BUILT_IN):
        raise RefusedError(f"There is no built-in style called {unknown.pop()[:40]!r}.")
    songs, person = set(body.songs), person_of(request)
    for collection in body.collections:
        visible_collection(request, collection)
        pieces = Piece.objects.visible_to(person).songs().in_collection(collection, person)
        songs.update(map(str, pieces.values_list("revision", flat=True)))
    if len(songs) > actions.MOST_PIECES:
        raise RefusedError(f"Choose 1 to {actions.MOST_PIECES:,} pieces. That is {len(songs):,}.")
    members = actions.from_songs(revisions.all_visible(list(songs), person))
    for slug in dict.fromkeys(body.built_in):
        members += actions.from_style(readable_style(request, slug))
    if files:
        sender = person_or_new_guest(request)
        members += actions.from_files(uploads.unpack(sender, files, actions.MOST_PIECES))
    return members

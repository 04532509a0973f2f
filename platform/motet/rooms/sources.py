"""The songs and styles that an arrangement names: fetching them, and who may name them."""

import hashlib
from functools import lru_cache

from composer import Library, Source
from composer.arrangement import MOST_BARS
from composer.edits import Document, value_at
from lattice.fragments import Style
from lattice.rules import Collection, Rulebook
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library import revisions
from motet.library.cards import Card
from motet.library.models import Revision
from motet.rooms.models import KeptStyle, Room
from motet.rules import models as rules

MOST_STYLES = 20  # that a room has ever used


@lru_cache(maxsize=1024)
def card(song: str) -> Card:
    return Card.of(Revision.objects.defer("data").get(pk=song))


@lru_cache(maxsize=8)
def style_of(style_id: str) -> Style:
    kept = KeptStyle.objects.get(pk=style_id)
    return Style.of(Collection.from_bytes(bytes(kept.slices)), *map(Rulebook.from_json, kept.books))


LIBRARY = Library(revisions.fragments_of, style_of)


def check(room: Room, person: Person, after: Document) -> set[str]:
    """Refuse what the person may not name, or a song has not. Returns the songs new to the room."""
    before = room.document
    new = after["shelf"].keys() - before["shelf"].keys()
    if new:
        new -= set(map(str, room.songs.values_list("pk", flat=True)))
        revisions.all_visible(list(new), person)
    for id, section in after["sections"].items():
        was = value_at(before, ("sections", id, "slots")) or {}
        for kind, source in section["slots"].items():
            if source != was.get(kind):
                _check_source(kind, Source(**source))
    style = after.get("style")
    if style not in (None, before.get("style")) and not room.styles.filter(pk=style).exists():
        raise RefusedError("That style has not been brought into this room.")
    return set(new)


def keep_style(room: Room, style: rules.Style) -> KeptStyle:
    """Copy a style's rules as they are now, for the room's arrangement to name."""
    books = [style.book(scope).to_json() for scope in rules.SCOPES]
    digest = hashlib.sha256(repr((style.pk, style.edition, style.title, books)).encode())
    kept, _ = KeptStyle.objects.only("title").get_or_create(
        pk=digest.hexdigest()[:32],
        defaults={"title": style.title, "slices": lambda: style.slices, "books": books},
    )
    room.styles.add(kept)
    if room.styles.count() > MOST_STYLES:
        raise RefusedError(f"A room can try {MOST_STYLES} styles, and this one has.")
    return kept


def discard_unused() -> None:
    revisions.discard_unused()
    KeptStyle.objects.filter(rooms=None).only("pk").delete()


def _check_source(kind: str, source: Source) -> None:
    title, facts = card(source.song).title, card(source.song).facts
    if kind not in facts.kinds:
        raise RefusedError(f"{title} has no {kind}.")
    lowest = min(1, facts.bars)
    first, last = source.bars or (lowest, facts.bars)
    if not lowest <= first <= last <= facts.bars:
        raise RefusedError(f"{title} has bars 1 to {facts.bars}. Choose among those.")
    if last - first >= MOST_BARS:
        raise RefusedError(f"A slot holds up to {MOST_BARS} bars. Choose fewer.")

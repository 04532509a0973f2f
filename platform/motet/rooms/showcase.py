"""The home page's mashup, and the one-click changes that it offers."""

from functools import lru_cache

from composer import KINDS, Arrangement, Edit, Kind, Place, Shelve, Source
from composer.arrangement import Bars
from motet.errors import RefusedError
from motet.library.cards import Card
from motet.library.models import Piece
from motet.rooms.mixes import Mix, mix
from motet.schema import Schema
from music import storage
from music.starters import STARTERS

# Bars that show a starter at its best, where that is not its opening.
BEST_BARS: dict[tuple[str, Kind], Bars] = {("k545", "rhythm"): (1, 4), ("k545", "texture"): (1, 4)}


class Recipe(Schema):
    """The starter piece for each slot. It begins as the example in Yu et al. (2022)."""

    melody: str = "happy-birthday"
    rhythm: str = "k545"
    harmony: str = "happy-birthday"
    bass: str = ""
    texture: str = "k545"


def edits_for(recipe: Recipe) -> list[Edit]:
    """The log of a room that plays the recipe."""
    slugs = {kind: slug for kind in KINDS if (slug := getattr(recipe, kind))}
    pieces = Piece.objects.starters().filter(slug__in=slugs.values()).listed()
    cards = {piece.slug: Card.of(piece.revision) for piece in pieces}
    edits: list[Edit] = []
    for kind, slug in slugs.items():
        if slug not in STARTERS:
            raise RefusedError(f"There is no starter piece called {slug}.")
        if slug not in cards:
            raise RefusedError("The starter songs are still being prepared.", status=409)
        card = cards[slug]
        if kind not in card.facts.kinds:
            raise RefusedError(f"{card.title} has no {kind}.")
        if Shelve(song=card.song) not in edits:
            edits.append(Shelve(song=card.song))
        source = Source(song=card.song, bars=BEST_BARS.get((slug, kind), card.facts.opening))
        edits.append(Place(section="a", kind=kind, source=source))
    return edits


def play(recipe: Recipe) -> tuple[bytes, Mix]:
    """The recipe's packed song and its mix."""
    return _play(tuple(edits_for(recipe)))


@lru_cache(maxsize=128)
def _play(edits: tuple[Edit, ...]) -> tuple[bytes, Mix]:
    arrangement = Arrangement()
    for edit in edits:
        arrangement = edit.apply(arrangement)
    song, view = mix(arrangement)
    return storage.pack(song), view

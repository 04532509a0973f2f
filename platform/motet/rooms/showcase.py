"""The home page's mashup, and the one-click changes that it offers."""

from functools import lru_cache

from composer import KINDS, Arrangement, Kind, Section, Source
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


def slots_for(recipe: Recipe) -> dict[Kind, Source]:
    """A texture brings its song's drums with it."""
    slugs = {kind: slug for kind in KINDS if (slug := getattr(recipe, kind, ""))}
    pieces = Piece.objects.starters().filter(slug__in=slugs.values()).listed()
    cards = {piece.slug: Card.of(piece.revision) for piece in pieces}
    slots: dict[Kind, Source] = {}
    for kind, slug in slugs.items():
        if slug not in STARTERS:
            raise RefusedError(f"There is no starter piece called {slug}.")
        if slug not in cards:
            raise RefusedError("The starter songs are still being prepared.", status=409)
        card = cards[slug]
        if kind not in card.facts.kinds:
            raise RefusedError(f"{card.title} has no {kind}.")
        slots[kind] = Source(song=card.song, bars=BEST_BARS.get((slug, kind), card.facts.opening))
        if kind == "texture" and "drums" in card.facts.kinds:
            slots["drums"] = slots[kind]
    return slots


def play(recipe: Recipe) -> tuple[bytes, Mix]:
    """The recipe's packed song and its mix."""
    return _play(tuple(slots_for(recipe).items()))


@lru_cache(maxsize=128)
def _play(slots: tuple[tuple[Kind, Source], ...]) -> tuple[bytes, Mix]:
    section = Section(name="Mashup", position=0, slots=dict(slots))
    shelf = {source.song: 0.0 for _, source in slots}
    song, view = mix(Arrangement(shelf=shelf, sections={"a": section}))
    return storage.pack(song), view

"""A song in brief: its facts, and a glimpse of each of its fragments."""

from functools import lru_cache

from composer import Source
from composer.arrangement import Bars
from composer.isolation import Isolated, isolate
from lattice.fragments import Join, Kind
from motet.errors import refusing
from motet.library import revisions
from motet.library.glimpses import Glimpse, glimpses
from motet.library.models import Revision
from motet.library.playable import Playable
from motet.library.reading import Facts
from motet.schema import Schema


class Card(Schema):
    song: str  # the revision's id
    title: str
    facts: Facts

    @classmethod
    def of(cls, revision: Revision) -> "Card":
        return cls(song=str(revision.pk), title=revision.title, facts=revision.facts)


class FragmentCards(Card):
    glimpses: dict[Kind, Glimpse]  # of the kinds that the opening bars have


@lru_cache(maxsize=256)
def fragment_cards(revision_id: str) -> FragmentCards:
    card = Card.of(Revision.objects.defer("data").get(pk=revision_id))
    found = glimpses(revisions.fragments_of(Source(song=revision_id, bars=card.facts.opening)))
    return FragmentCards(
        **dict(card), glimpses={k: found[k] for k in found if k in card.facts.kinds}
    )


def alone(revision_id: str, name: Kind | Join, bars: Bars) -> Playable:
    """One fragment with nothing else, made audible."""
    return Playable.of_isolated(isolated(revision_id, name, bars))


@lru_cache(maxsize=64)
def isolated(revision_id: str, name: Kind | Join, bars: Bars) -> Isolated:
    with refusing():
        return isolate(revisions.fragments_of(Source(song=revision_id, bars=bars)), name)

"""A song in brief: its facts, and a glimpse of each of its fragments."""

from functools import lru_cache

from composer import Kind, Source
from composer.arrangement import Bars
from lattice.fragments import recompose
from motet.library import revisions
from motet.library.models import Revision
from motet.library.playable import Playable
from motet.library.reading import Facts
from motet.schema import Schema

GLIMPSE_BARS = 4


class Card(Schema):
    song: str  # the revision's id
    title: str
    facts: Facts

    @classmethod
    def of(cls, revision: Revision) -> "Card":
        return cls(song=str(revision.pk), title=revision.title, facts=revision.facts)


class FragmentCards(Card):
    glimpses: dict[Kind, Playable]


@lru_cache(maxsize=256)
def fragment_cards(revision_id: str) -> FragmentCards:
    card = Card.of(Revision.objects.defer("data").get(pk=revision_id))
    first, last = card.facts.opening
    bars = first, min(last, first + GLIMPSE_BARS - 1)
    glimpses = {kind: alone(revision_id, kind, bars) for kind in card.facts.kinds}
    return FragmentCards(**dict(card), glimpses=glimpses)


def alone(revision_id: str, kind: Kind, bars: Bars) -> Playable:
    """One fragment with nothing else, made audible."""
    fragments = revisions.fragments_of(Source(song=revision_id, bars=bars))
    return Playable.of_mix(recompose(**{kind: getattr(fragments, kind)}))

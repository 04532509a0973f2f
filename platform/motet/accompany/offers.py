"""A proposal as pages are told it, and as a song with a name."""

from collections.abc import Iterable
from dataclasses import replace

from composer.accompaniment import Proposal
from motet.accompany.takes import Take
from motet.flow import FlowView
from motet.library.models import Piece, Revision
from motet.library.playable import Playable
from motet.schema import Schema
from music import Song
from music.starters import STARTERS


class Offer(Schema):
    name: str
    about: str
    song: Playable
    flow: FlowView

    @classmethod
    def of(cls, take: Take, proposal: Proposal) -> "Offer":
        if proposal.style:
            genre = genres([take.style]).get(take.style, "From your library")
            about = f"{genre}: {', '.join(dict.fromkeys(p.name for p in proposal.backing.parts))}"
        else:
            about = f"The melody is in the {proposal.song.parts[proposal.lead].name.lower()}"
        return cls(
            name=name_of(take),
            about=about,
            song=Playable.of_song(proposal.song, proposal.analysis),
            flow=FlowView.of(proposal.flow),
        )


def genres(songs: Iterable[str]) -> dict[str, str]:
    """The kind of music of each song that is a starter."""
    slugs = Piece.objects.filter(revision__in=songs, slug__in=STARTERS)
    return {
        str(song): STARTERS[slug or ""].style
        for song, slug in slugs.values_list("revision", "slug")
    }


def name_of(take: Take) -> str:
    if take.ensemble == "choir":
        return f"Setting {take.number + 1}"
    return f"Like {_title(take.style)}"


def titled(take: Take, proposal: Proposal) -> Song:
    name = name_of(take)
    title = f"{_title(take.song)} ({name[0].lower()}{name[1:]})"[:120]
    credit = f"Accompanied by Motet, in the style of {_title(take.style)}" if proposal.style else ""
    return replace(proposal.song, title=title, credits=credit or "Harmonised by Motet")


def _title(song: str) -> str:
    return Revision.objects.values_list("title", flat=True).get(pk=song)

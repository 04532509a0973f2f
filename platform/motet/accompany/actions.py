"""Sending proposals on, to a ranking or a room."""

from collections.abc import Mapping
from dataclasses import replace

from django.db import transaction

from composer import Kind, Source, placing, shelving
from composer.accompaniment import Proposal
from motet.accompany.offers import name_of, titled
from motet.accompany.takes import Take
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library import revisions
from motet.library.reading import study
from motet.rankings import actions as rankings
from motet.rankings.models import Candidate, Ranking
from motet.rooms import actions as rooms
from motet.rooms.models import Room
from music import storage

NAMED_CHORDS = 8
PLAYED: tuple[Kind, ...] = ("melody", "rhythm", "harmony", "texture", "drums")


@transaction.atomic
def rank(owner: Person, proposals: Mapping[Take, Proposal], ranking: Ranking | None) -> Ranking:
    """Add them to a ranking of their melody, or else to a new one over their bars."""
    if ranking is None:
        take = next(iter(proposals))
        ranking = rankings.start(owner, revisions.visible(take.song, owner), take.part)
        last = min(take.end, ranking.last_bar)
        rankings.choose_bars(ranking, (max(take.start, 1), max(last, 1)))
    if any((t.song, t.part) != (str(ranking.revision_id), ranking.part) for t in proposals):
        raise RefusedError(
            "A ranking compares accompaniments for one melody. These are for another."
        )
    rankings.add(ranking, [_candidate(ranking, *each) for each in proposals.items()])
    return ranking


def open_room(owner: Person, take: Take, proposal: Proposal) -> Room:
    """The proposal becomes a song on the shelf, beside those it came from, and fills the slots."""
    reading = study(titled(take, proposal), proposal.analysis)
    with transaction.atomic():
        source = Source(song=str(revisions.store(reading).pk))
        shelf = dict.fromkeys(filter(None, [source.song, take.song, take.style]))
        changes = [shelving(each, position) for position, each in enumerate(shelf)]
        changes += [placing("a", kind, source) for kind in PLAYED if kind in reading.facts.kinds]
        return rooms.open_room(owner, reading.title, changes, songs=[source.song])


def _candidate(ranking: Ranking, take: Take, proposal: Proposal) -> Candidate:
    """A candidate keeps the whole song's time, so it waits for its bars."""
    wait, _ = ranking.song.span(*take.bars)
    parts = tuple(
        replace(part, notes=part.notes.replace(onset=part.notes.onset + wait))
        for part in proposal.backing.parts
    )
    symbols = [chord.symbol(proposal.key) for chord in proposal.song.chords]
    chords = " ".join(symbols[:NAMED_CHORDS]) + "…" * (len(symbols) > NAMED_CHORDS)
    song = storage.pack(replace(ranking.melody, parts=parts))
    return Candidate(name=f"Motet: {name_of(take)}, {chords}", song=song)

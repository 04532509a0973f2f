"""A stored candidate as music."""

from composer.pairing import together
from motet.library import revisions
from motet.library.playable import Playable
from motet.rankings.models import Candidate
from music import Song, storage
from scoring import Correction


def corrected(candidate: Candidate, melody: Song) -> Song:
    song, _ = storage.unpack(bytes(candidate.song))
    for correction in candidate.corrections:
        song = Correction(**correction).apply(song, melody)
    return song


def with_melody(candidate: Candidate) -> Song:
    """What was scored, as it is heard."""
    melody = candidate.ranking.melody
    return together(melody, corrected(candidate, melody), candidate.ranking.bars)


def playable(candidate: Candidate) -> Playable:
    key = revisions.load(str(candidate.ranking.revision_id))[1].key
    return Playable.of_pair(with_melody(candidate), key, candidate.ranking.bars)

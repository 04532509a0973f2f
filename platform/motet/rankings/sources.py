"""The ways to bring candidates: files, library songs, a song's tracks, and typed chords."""

from typing import Literal

from composer import Source
from composer.pairing import backing_of, pitched_parts
from composer.progressions import accompany, parse_progression
from motet.errors import RefusedError
from motet.library import revisions
from motet.library.bundles import File
from motet.library.cards import Card
from motet.library.models import Revision
from motet.rankings.models import Candidate, Ranking
from motet.schema import one_line
from music import Song, storage
from music.analysis.turns import Turn

Take = Literal["whole", "backing", "tracks"]


def from_files(files: list[File]) -> list[Candidate]:
    return [
        Candidate(
            name=file.name,
            file=file.data,
            problem=file.problem,
            state=Candidate.State.FAILED if file.problem else Candidate.State.WAITING,
        )
        for file in files
    ]


def from_song(ranking: Ranking, revision: Revision, take: Take) -> list[Candidate]:
    song, analysis = revisions.load(str(revision.pk))
    if take == "tracks":
        melody = ranking.part if revision.pk == ranking.revision_id else None
        found = [
            _candidate(f"{revision.title}: {song.parts[index].name}", song.only(index))
            for index in pitched_parts(song)
            if index != melody
        ]
    elif take == "backing" and analysis.lead is not None:
        found = _backing(f"{revision.title}, without its tune", song, analysis.lead, analysis.turns)
    else:
        found = [_candidate(revision.title, song)]
    if not found:
        raise RefusedError(f"{revision.title} has no accompaniment to rank.")
    return found


def from_chords(ranking: Ranking, text: str, donor: Revision) -> list[Candidate]:
    source = Source(song=str(donor.pk), bars=Card.of(donor).facts.opening)
    if (texture := revisions.fragments_of(source).texture) is None:
        raise RefusedError(f"{donor.title} has no texture.")
    key = revisions.load(str(ranking.revision_id))[1].key
    try:
        song = accompany(ranking.melody, parse_progression(text, key), texture, ranking.first_bar)
    except ValueError as error:
        raise RefusedError(str(error)) from None
    return [_candidate(f"{one_line(text)[:120]}, played like {donor.title}", song)]


def own_backing(ranking: Ranking) -> list[Candidate]:
    song, analysis = revisions.load(str(ranking.revision_id))
    return _backing("Its own accompaniment", song, ranking.part, analysis.turns_for(ranking.part))


def _backing(name: str, song: Song, lead: int, turns: tuple[Turn, ...] = ()) -> list[Candidate]:
    backing = backing_of(song, lead, turns)
    return [_candidate(name, backing)] if len(backing.pitched) else []


def _candidate(name: str, song: Song) -> Candidate:
    return Candidate(name=one_line(name)[:255], song=storage.pack(song))

"""The composer: a tune from a seed, an answer to a call, and offers for a room."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from composer import art
from motet.accounts.identity import person_or_new_guest, rate_key
from motet.errors import refusing
from motet.library import exports, pieces
from motet.library.listing import PieceView
from motet.library.playable import Playable
from motet.library.reading import study
from motet.partner import offers, works
from motet.partner.explaining import Explained
from motet.partner.works import ComposerSettings, Played, TuneRecipe, Turn, Work
from motet.runtime import lanes
from motet.schema import Schema
from music import Analysis, Song, storage

router = Router(tags=["partner"])
router.add_router("", offers.router)


class Tune(Explained):
    seed: Playable


class Call(Schema):
    played: Played  # each key's onset and duration in seconds, and its pitch
    turns: Annotated[list[Turn], Field(max_length=works.MOST_TURNS)] = []  # the earlier ones
    settings: ComposerSettings = ComposerSettings()
    style: works.StyleRef | None = None


class Exchange(Explained):
    turns: tuple[Turn, Turn]  # the call as it was heard, and the answer
    call: Playable


class Performance(Schema):
    played: Played


class WorkToKeep(Schema):
    work: Work


@router.post("/compose", response=Tune)
def compose_tune(request: HttpRequest, recipe: TuneRecipe) -> Tune:
    seed, made = works.compose(request, recipe)
    opening = seed.excerpt(seed.bars[0].number, seed.bars[:16][-1].number)
    return Tune(**dict(Explained.of(made)), seed=_playable(opening, made))


@router.post("/compose/seed", response=Turn)
def write_down(request: HttpRequest, body: Performance) -> Turn:
    """What was played, as a seed that can be typed."""
    works.REQUESTS.count(rate_key(request))
    with refusing():
        return _turn("person", art.played(body.played))


@router.post("/compose/answer", response=Exchange)
def answer_call(request: HttpRequest, body: Call) -> Exchange:
    """It learns from the earlier turns, which the caller keeps and sends each time."""
    called = write_down(request, Performance(played=body.played))
    turns = works.phrases([*body.turns, called])
    with lanes.brief():
        made = art.respond(turns, body.settings, works.rules_of(request, body.style))
    return Exchange(
        **dict(Explained.of(made)),
        turns=(called, _turn("machine", made.song)),
        call=_playable(turns[-1], made),
    )


@router.get("/compose/notation", response=exports.Page)
def work_notation(request: HttpRequest, work: str, page: Query[exports.PageQuery]) -> exports.Page:
    data = storage.pack(works.linked(request, work), None)
    return exports.notation(data, page, rate_key(request))


@router.get("/compose/download")
def download_work(request: HttpRequest, work: str, format: exports.Format) -> HttpResponse:
    song = works.linked(request, work)
    return exports.download(song, song.title, format, rate_key(request))


@router.post("/compose/keep", response=PieceView)
def keep_work(request: HttpRequest, body: WorkToKeep) -> PieceView:
    """Put it in the caller's library, from where rooms and the accompanist can use it."""
    song = works.song_of(request, body.work)
    reading, person = study(song, works.analysis_of(song)), person_or_new_guest(request)
    return PieceView.of_piece(pieces.keep(person, reading, origin="Made with the composer"))


def _turn(by: str, phrase: Song) -> Turn:
    tempo = round(phrase.tempos[0].qpm)
    return Turn.model_validate({"by": by, "notes": art.spell(phrase), "tempo": tempo})


def _playable(line: Song, made: art.Composition) -> Playable:
    return Playable.of_song(line, Analysis(0, made.key, ()))

"""What the composer page asks for. Nothing is stored: the same request gives the same music."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal
from uuid import UUID

from django.http import HttpRequest
from pydantic import Field, StringConstraints, TypeAdapter, ValidationError

from composer import art
from composer.art.backing import with_backing
from composer.art.components.rules import MelodicRules
from composer.art.conversation import transcript
from composer.art.seeds import key_of
from composer.art.spelling import parse_metre
from motet.accounts.identity import person_of, rate_key
from motet.errors import RefusedError, refusing
from motet.library import revisions
from motet.rates import Rate
from motet.rules.access import readable_style
from motet.rules.models import SCOPES, Style
from motet.runtime import lanes
from motet.schema import Schema
from music import QUARTER, Analysis, Song, Tempo, analyse

MOST_BARS, MOST_TURNS, MOST_PLAYED = 64, 80, 100
LONGEST_DUET = 1_000  # bars
LONGEST_TUNE = 1_024  # quarter notes
# Generous, since a class with no accounts counts as one address.
REQUESTS = Rate("requests to the composer", 2400)

Qpm = Annotated[int, Field(ge=30, le=300)]
Program = Annotated[int, Field(ge=0, le=127)]
Typed = Annotated[str, StringConstraints(max_length=12 * MOST_PLAYED)]
Seconds = Annotated[float, Field(ge=0, le=3600)]
Played = Annotated[list[tuple[Seconds, Seconds, Program]], Field(max_length=MOST_PLAYED)]
StyleRef = Annotated[str, StringConstraints(max_length=64)]


class ComposerSettings(art.Settings):
    pass


class SongSeed(Schema):
    song: UUID
    bars: tuple[int, int] | None = None


class TuneRecipe(Schema):
    kind: Literal["tune"] = "tune"
    seed: Typed | SongSeed
    metre: Annotated[str, StringConstraints(max_length=5)] = "4/4"  # of a typed seed
    tempo: Qpm | None = None
    bars: Annotated[int, Field(ge=1, le=MOST_BARS)] = 16
    settings: ComposerSettings = ComposerSettings()
    style: StyleRef | None = None  # whose rules to follow
    program: Program = 0
    backing: bool = True


class Turn(Schema):
    by: Literal["person", "machine"]
    notes: Typed
    tempo: Qpm


class Conversation(Schema):
    kind: Literal["duet"] = "duet"
    turns: Annotated[list[Turn], Field(min_length=1, max_length=MOST_TURNS)]


Work = Annotated[TuneRecipe | Conversation, Field(discriminator="kind")]
_WORK: TypeAdapter[Work] = TypeAdapter(Work)


def linked(request: HttpRequest, work: str) -> Song:
    """From a link, which carries a `Work` as JSON."""
    try:
        return song_of(request, _WORK.validate_json(work))
    except ValidationError:
        raise RefusedError("This link does not describe a tune. Was it cut short?") from None


def compose(request: HttpRequest, recipe: TuneRecipe) -> tuple[Song, art.Composition]:
    """The seed, and the tune that grows from it."""
    REQUESTS.count(rate_key(request))
    with lanes.brief(), refusing():
        if isinstance(recipe.seed, str):
            seed = art.typed(recipe.seed, parse_metre(recipe.metre))
        else:
            seed = _tune_of(request, recipe.seed)
        if recipe.bars * seed.main_metre.bar > LONGEST_TUNE * QUARTER:
            raise ValueError(f"{recipe.bars} bars of {seed.main_metre} are too long. Choose fewer")
        extra = rules_of(request, recipe.style)
        made = art.compose(seed, recipe.settings, bars=recipe.bars, extra=extra)
    song = replace(
        made.song,
        parts=(replace(made.song.parts[0], program=recipe.program),),
        tempos=(Tempo(0, recipe.tempo),) if recipe.tempo else made.song.tempos,
        title=f"After {seed.title}"[:120] if seed.title else made.song.title,
    )
    return seed, replace(made, song=with_backing(song, made.key) if recipe.backing else song)


def song_of(request: HttpRequest, work: Work) -> Song:
    if isinstance(work, TuneRecipe):
        song = compose(request, work)[1].song
    else:
        REQUESTS.count(rate_key(request))
        song = transcript(phrases(work.turns), [turn.by == "machine" for turn in work.turns])
    return replace(song, credits="Composed with Motet's ART composer")


def analysis_of(song: Song) -> Analysis:
    """The composer knows its own lead, key and chords, so they need not be guessed."""
    return Analysis(0, key_of(song), song.chords or analyse(song).chords)


def phrases(turns: list[Turn]) -> list[Song]:
    with refusing():
        said = [art.typed(turn.notes, tempo=turn.tempo) for turn in turns]
    if sum(each.end // each.metres[0].bar for each in said) > LONGEST_DUET:
        raise RefusedError(f"This conversation is over {LONGEST_DUET:,} bars long. Start afresh.")
    return said


def rules_of(request: HttpRequest, ref: str | None) -> list[MelodicRules]:
    if ref is None:
        return []
    style = readable_style(request, ref)
    learned = tuple(len(style.book(scope).trace.rules) for scope in SCOPES)
    if not style.book("sequences").ready:
        raise RefusedError(f"The rules of {style.title} are still being learned.", 409)
    with refusing():
        return [_melodic_rules(style, style.edition, learned)]


@lru_cache(maxsize=8)
def _melodic_rules(style: Style, *version: object) -> MelodicRules:
    rules = [rule for scope in SCOPES for rule in style.book(scope).trace.rules]
    return MelodicRules.of(style.music, rules)


def _tune_of(request: HttpRequest, seed: SongSeed) -> Song:
    revision = revisions.visible(str(seed.song), person_of(request))
    song, analysis = revisions.load(str(revision.pk))
    tune = art.tune_of(song.excerpt(*seed.bars) if seed.bars else song, analysis)
    return replace(tune, title=revision.title)

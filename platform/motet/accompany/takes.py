"""A take is a recipe for one proposal. It always gives the same notes, so nothing is stored."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from django.http import HttpRequest
from pydantic import ConfigDict, Field, StringConstraints

from composer.accompaniment import Accompanist, Proposal, four_parts
from composer.arrangement import Bars
from composer.pairing import melody_of, pitched_parts
from composer.sketches import Catalogue
from lattice.rules import Student
from motet.accompany.sketching import catalogue_of, kinds_of, songs_of
from motet.accounts.identity import person_of, rate_key
from motet.errors import RefusedError, refusing
from motet.library import revisions
from motet.rates import Rate
from motet.rules.access import readable_style
from motet.runtime import lanes
from motet.schema import Schema
from music import QUARTER, Key, Song

TAKES, IN_ONE_STYLE = 6, 3  # offered at once
MOST_BARS, MOST_BEATS, MOST_NOTES = 128, 1024, 4000
ASKED = Rate("proposals", 3000)  # a class of visitors shares this, having only its address
NO_STYLE = "A style comes from a library song that has an accompaniment. Choose one that has."

Id = Annotated[str, StringConstraints(max_length=40)]


class Tune(Schema):
    """Some bars of one part of a library song."""

    model_config = ConfigDict(frozen=True)

    song: Id
    part: int
    start: int
    end: int

    @property
    def bars(self) -> Bars:
        return self.start, self.end


class Wish(Tune):
    """A band plays like the song `style`. A choir follows the style `rules`, or else Bach's."""

    ensemble: Literal["band", "choir"] = "band"
    style: Id = ""
    rules: Id = ""
    voice: Literal["", "S", "A", "T", "B"] = ""  # the choir's voice that has the melody
    seed: Annotated[int, Field(ge=0, le=2**31)] = 0


class Take(Wish):
    number: Annotated[int, Field(ge=0, lt=TAKES)]


def plan(request: HttpRequest, wish: Wish) -> list[Take]:
    """The takes to offer. With no style, each is in another of the caller's library."""
    _check(request, wish)
    if wish.ensemble == "choir":
        styles = [""] * len(_settings(wish, _student(request, wish)))
    else:
        # A song's own accompaniment is no proposal, unless it is asked for.
        others = [song for song in songs_of(person_of(request)) if song != wish.song]
        songs = [wish.style] if wish.style else others
        kinds = kinds_of(songs)
        with lanes.lengthy():
            catalogue = catalogue_of(song for song in songs if "texture" in kinds.get(song, ()))
            found = _accompanist(wish, catalogue).styles(TAKES, wish.seed)
        if not found:
            raise RefusedError(NO_STYLE)
        styles = [source.song for source in found] * (IN_ONE_STYLE if wish.style else 1)
    differences = ({"style": style, "number": at} for at, style in enumerate(styles))
    return [Take.model_validate(dict(wish) | each) for each in differences]


def proposal(request: HttpRequest, take: Take) -> Proposal:
    _check(request, take)
    if take.ensemble == "band":
        return _played(take)
    settings = _settings(Wish.model_validate(dict(take)), _student(request, take))
    return settings[take.number % len(settings)]


def _check(request: HttpRequest, wish: Wish) -> None:
    ASKED.count(rate_key(request))
    revisions.all_visible([wish.song, wish.style or wish.song], person_of(request))


def _student(request: HttpRequest, wish: Wish) -> Student | None:
    if not wish.rules:
        return None
    style = readable_style(request, wish.rules)
    if not (book := style.book("sequences")).ready:
        raise RefusedError(f"Motet is still learning the rules of {style.title}.", 409)
    with lanes.brief():
        return Student.of(style.music, book.trace)


def _melody(tune: Tune) -> tuple[Song, Key]:
    song, analysis = revisions.load(tune.song)
    if tune.part not in pitched_parts(song):
        raise RefusedError("A melody needs a part with pitched notes. Drums will not do.")
    with refusing():
        start, end = song.span(*tune.bars)
    if tune.end - tune.start >= MOST_BARS or end - start > MOST_BEATS * QUARTER:
        raise RefusedError(f"Choose up to {MOST_BARS} bars, with up to {MOST_BEATS:,} beats.")
    melody = replace(melody_of(song, tune.part), until=song.end, texts=()).excerpt(*tune.bars)
    if not 1 <= len(melody.pitched) <= MOST_NOTES:
        trouble = f"has over {MOST_NOTES:,} notes" if len(melody.pitched) else "is silent"
        raise RefusedError(f"That part {trouble} in those bars. Choose other bars.")
    return melody, analysis.key


def _accompanist(tune: Tune, catalogue: Catalogue) -> Accompanist:
    melody, key = _melody(tune)
    return Accompanist(melody, catalogue, key)


@lru_cache(maxsize=128)
def _played(take: Take) -> Proposal:
    catalogue = catalogue_of([take.style] if take.style else [])
    with lanes.lengthy():
        accompanist = _accompanist(take, catalogue)
        for style in accompanist.styles(1, take.seed):
            return accompanist.propose(style, take.number, take.seed)
    raise RefusedError(NO_STYLE)


@lru_cache(maxsize=16)
def _settings(wish: Wish, student: Student | None) -> list[Proposal]:
    melody, key = _melody(wish)
    mind = student.mind if student else None
    with lanes.lengthy(), refusing():
        return four_parts(
            melody, key, count=TAKES, voice=wish.voice or None, seed=wish.seed, mind=mind
        )

"""A song as notation for a page or a printer, or as a file to keep."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from pydantic import Field

import music
from motet.accounts.identity import rate_key
from motet.downloads import attachment
from motet.errors import RefusedError, refusing
from motet.library.engraving import engrave_page, engrave_print
from motet.pages import app_page
from motet.rates import Rate
from motet.runtime.sandbox import OverLimitError, Sandbox
from motet.runtime.static import soundfont
from motet.schema import Schema
from music.notation.strokes import as_strokes

Format = Literal["midi", "musicxml", "wav"]
FILE_TYPES: dict[Format, tuple[str, str]] = {
    "midi": ("mid", "audio/midi"),
    "musicxml": ("musicxml", "application/vnd.recordare.musicxml+xml"),
    "wav": ("wav", "audio/wav"),
}
EXPORTS = Rate("pages and downloads", 600)
RECORDINGS = Rate("WAV downloads", 20)
PRINTS = Rate("scores to print", 120)

# Engraving holds the interpreter for tens of milliseconds, which live edits cannot spare.
engraver = Sandbox(seconds=30, megabytes=2048)
# Whole songs take seconds, and the notation in rooms must not wait behind them.
publisher = Sandbox(seconds=90, megabytes=2048)


class PageQuery(Schema):
    first: Annotated[int, Field(ge=0)]
    last: Annotated[int, Field(ge=0)]
    width: Annotated[int, Field(ge=280, le=2400)] = 1000


class Page(Schema):
    svg: str


def notation(data: bytes, page: PageQuery, asker: str) -> Page:
    """Some bars of a packed song, engraved."""
    EXPORTS.count(asker)
    return Page(svg=engraved(engrave_page, data, page.first, page.last, page.width))


@lru_cache(maxsize=128)
def engraved(engrave: Callable[..., str], *args: Hashable) -> str:
    with _explained("engraving this music"):
        return engraver.run(engrave, *args)


def download(song: music.Song, title: str, format: Format, asker: str) -> HttpResponse:
    rate, sandbox = (RECORDINGS, publisher) if format == "wav" else (EXPORTS, engraver)
    rate.count(asker)
    # The synthesizer cannot read SF3, so a site that has one records with the bundled instruments.
    _, instruments = soundfont()
    playable = instruments if instruments.suffix.lower() == ".sf2" else None
    song = replace(as_strokes(song) if format == "musicxml" else song, title=title)
    with _explained("writing this file"):
        content = sandbox.run(music.encode, song, format, playable)
    ending, media_type = FILE_TYPES[format]
    return attachment(f"{title}.{ending}", media_type, content)


def print_page(request: HttpRequest, song: music.Song, title: str) -> HttpResponse:
    """The song laid out for paper. `?part=2` asks for its second part alone."""
    PRINTS.count(rate_key(request))
    song = replace(song, parts=tuple(part for part in song.parts if len(part.notes)))
    part = {str(n + 1): n for n in range(len(song.parts))}.get(request.GET.get("part", ""))
    with _explained("engraving this music"):
        systems = publisher.run(engrave_print, song, part)
    names = [each.name or f"Part {n}" for n, each in enumerate(song.parts, 1)]
    heading = {"title": title, "composer": song.composer, "credits": song.credits.splitlines()}
    return app_page(
        request, "print", title, heading=heading, parts=names, part=part, systems=systems
    )


@contextmanager
def _explained(work: str) -> Iterator[None]:
    try:
        with refusing():
            yield
    except OverLimitError as error:
        raise RefusedError(f"Motet stopped {work}: it {error}.") from None
    except music.WriteError as error:
        raise RefusedError(str(error)) from None

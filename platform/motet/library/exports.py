"""A song as notation for a page, or as a file to keep."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from django.http import HttpResponse
from pydantic import Field

import music
from motet.downloads import attachment
from motet.errors import RefusedError, refusing
from motet.library.engraving import engrave_page
from motet.rates import Rate
from motet.runtime.sandbox import OverLimitError, Sandbox
from motet.schema import Schema

Format = Literal["midi", "musicxml"]
FILE_TYPES: dict[Format, tuple[str, str]] = {
    "midi": ("mid", "audio/midi"),
    "musicxml": ("musicxml", "application/vnd.recordare.musicxml+xml"),
}
EXPORTS = Rate("pages and downloads", 600)

# Engraving holds the interpreter for tens of milliseconds, which live edits cannot spare.
engraver = Sandbox(seconds=30, megabytes=2048)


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


def download(song: music.Song, title: str, format: Format, asker: str) -> HttpResponse:
    EXPORTS.count(asker)
    try:
        content = engraver.run(music.encode, replace(song, title=title), format)
    except OverLimitError as error:
        raise RefusedError(f"Motet stopped writing this file: it {error}.") from None
    except music.WriteError as error:
        raise RefusedError(str(error)) from None
    ending, media_type = FILE_TYPES[format]
    return attachment(f"{title}.{ending}", media_type, content)


@lru_cache(maxsize=128)
def engraved(engrave: Callable[..., str], *args: Hashable) -> str:
    try:
        with refusing():
            return engraver.run(engrave, *args)
    except OverLimitError as error:
        raise RefusedError(f"Motet stopped engraving this music: it {error}.") from None

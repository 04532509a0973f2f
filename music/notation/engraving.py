"""Engrave a song as SVG with Verovio (Pugin, Zitellini and Roland, ISMIR 2014)."""

import threading
from dataclasses import replace
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from music.notation.bars import printed_tempos
from music.song import Song

if TYPE_CHECKING:
    from music.notation.musicxml_notes import Source

SCALE = 40  # CSS pixels to a hundred of Verovio's units: staff lines are about 7 pixels apart

OPTIONS = {
    "condense": "encoded",
    "condenseFirstPage": True,
    "scale": SCALE,
    "header": "none",
    "footer": "none",
    "pageHeight": 60000,
    "adjustPageHeight": True,
    "pageMarginLeft": 20,
    "pageMarginRight": 10,
    "pageMarginTop": 20,
    "pageMarginBottom": 20,
    "spacingStaff": 9,
    "spacingSystem": 8,
    "minLastJustification": 0.5,
    "smuflTextFont": "none",
    "svgFormatRaw": True,
    "svgRemoveXlink": True,
    "svgViewBox": True,
}

# Verovio keeps global state, so one toolkit serves all threads in turn.
_lock = threading.Lock()
_toolkits: list[Any] = []


def engrave(song: Song, width: int | None = 1000, first_bar: int = 1) -> str:
    """The song as one SVG, wrapped to about `width` CSS pixels, that needs no style sheet.

    With no width it is a single line, as long as the notes need.
    Everything is drawn in `currentColor`. Each note is a `g.note` with `data-part` (its index in
    `song.parts`), `data-onset` and `data-end` (in quarter notes, as the song has them). Printed
    bar numbers count from `first_bar`, for an excerpt that continues an earlier page.
    """
    from music.notation import svg

    return svg.inline(*_draw(song, width, first_bar, 0), SCALE)


def engrave_systems(song: Song, width: int) -> list[str]:
    """An SVG for each system, so that a printer can turn the page between any two."""
    from music.notation import svg

    pages, sources = _draw(song, width, 1, 1)
    return [svg.inline([page], sources, SCALE, f"system{n}-") for n, page in enumerate(pages)]


def _draw(
    song: Song, width: int | None, first_bar: int, systems_a_page: int
) -> tuple[list[str], list["Source"]]:
    from lxml import etree

    from music.notation import layout, musicxml

    breaks = "none" if width is None else "auto"
    page_width = min(max(width or 0, 240), 20000) * 100 // SCALE
    shown = [index for index, part in enumerate(song.parts) if len(part.notes)]
    sources: list[Source] = []
    score = layout.lay_out(_for_display(song.only(*shown)), exact=False)
    score.bars = [replace(bar, number=bar.number + max(first_bar, 1) - 1) for bar in score.bars]
    document = etree.tostring(musicxml.build(score, sources), encoding="unicode")
    with _lock:
        toolkit = _toolkit()
        page = {"pageWidth": page_width, "breaks": breaks, "systemMaxPerPage": systems_a_page}
        toolkit.setOptions(page | {"inputFrom": "xml"})
        if not toolkit.loadData(document):
            raise RuntimeError("Verovio could not load the score")
        if systems_a_page:
            # On paper, a system leaves out the staves that rest all through it. Only MEI can ask.
            mei = toolkit.getMEI().replace("<scoreDef ", '<scoreDef optimize="true" ', 1)
            toolkit.setOptions({"inputFrom": "mei"})
            toolkit.loadData(mei)
        pages = [toolkit.renderToSVG(n + 1) for n in range(toolkit.getPageCount())]
    return pages, [(shown[part], head) for part, head in sources]


def _for_display(song: Song) -> Song:
    """Without the clutter: a lone part's name, very long names, and small sways of tempo."""
    parts = [replace(part, name=part.name[:18] * (len(song.parts) > 1)) for part in song.parts]
    tempos = printed_tempos(song)
    return replace(song, parts=tuple(parts), tempos=tempos, title="", composer="", credits="")


def _toolkit() -> Any:
    if not _toolkits:
        import verovio

        verovio.enableLog(verovio.LOG_OFF)
        # The default toolkit finds its fonts only on the thread that imported it.
        toolkit = verovio.toolkit(False)
        toolkit.setResourcePath(str(files("verovio") / "data"))
        toolkit.setOptions(OPTIONS)
        _toolkits.append(toolkit)
    return _toolkits[0]

"""Rework Verovio's pages into one SVG that can be inlined under a strict content security policy.

Verovio relies on a style sheet and on a font for the symbols in text. Here, attributes replace the
first and Unicode the second. Every pattern starts at a "<", which a person's text cannot contain.
"""

import re
import zlib
from collections.abc import Sequence

from music.notation.musicxml_notes import Source
from music.notation.voices import Head
from music.time import QUARTER

# SMuFL's private characters for metronome marks and chord symbols.
UNICODE = str.maketrans(
    {"\ueca5": "♩", "\uecb7": ".", "\uea64": "♭", "\uea66": "♯", "\uea65": "♮"}
    | {"\ued60": "♭", "\ued61": "♮", "\ued62": "♯", "\ue260": "♭", "\ue261": "♮", "\ue262": "♯"}
)

PAGE = re.compile(
    r'<svg class="definition-scale"[^>]* viewBox="0 0 (\d+) (\d+)">(.*)</svg></svg>', re.S
)
GLYPH = re.compile(r'<g id="([0-9A-F]{4})-\w+">(.*?)</g>', re.S)
REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r'<g [^>]*class="[^"]*placeholder[^"]*">.*?</g>', ""),
        (r'<(g|tspan) id="(?!n-\d+")[^"]*"', r"<\1"),
        (r"<g [^>]*/>", ""),
        (r"<text ", '<text stroke="none" '),
        (r'<g class="(tempo|harm)"', r'<g class="\1" font-weight="600"'),
        (r'<g class="mNum"', '<g class="mNum" font-style="italic" opacity="0.7"'),
    )
]


def inline(pages: Sequence[str], sources: Sequence[Source], scale: int, prefix: str = "") -> str:
    """The pages one above another. `sources` says what the note with the id "n-7" stands for.

    Verovio's own ids are random letters and digits, so only the hyphen tells ours from them.
    """
    glyphs: dict[str, str] = {}
    drawing, units_wide, units_high = "", 1, 0
    for page in pages:
        if found := PAGE.search(page):
            glyphs |= GLYPH.findall(page[: found.start()])
            drawing += f'<g transform="translate(0, {units_high})">{found[3]}</g>'
            units_wide, units_high = int(found[1]), units_high + int(found[2])
    for pattern, replacement in REWRITES:
        drawing = pattern.sub(replacement, drawing)
    drawing = re.sub(r'<tspan font-family="Leipzig"[^>]*>([^<]*)', _symbol_as_text, drawing)
    drawing = re.sub(r'<g id="n-(\d+)"', lambda note: _note(*sources[int(note[1])]), drawing)
    width = round(units_wide * scale / 1000)  # the drawing is in tenths of Verovio's units
    if not prefix:  # two scores on one page must not share ids
        checksum = zlib.crc32(str([width, *(head.pitch for _, head in sources)]).encode())
        prefix = f"score{checksum:x}-"
    drawing = re.sub(r'<use href="#([0-9A-F]{4})-\w+"', rf'<use href="#{prefix}\1"', drawing)
    defs = "".join(f'<g id="{prefix}{code}">{path}</g>' for code, path in sorted(glyphs.items()))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {units_wide} {units_high}" '
        f'width="{width}" height="{round(width * units_high / units_wide)}" overflow="visible" '
        f'fill="currentColor" stroke="currentColor" font-family="Times, serif">'
        f"<defs>{defs}</defs>{drawing}</svg>"
    )


def _symbol_as_text(found: re.Match[str]) -> str:
    return f'<tspan font-size="405px" font-weight="normal">{found[1].translate(UNICODE)}'


def _note(part: int, head: Head) -> str:
    onset, end = (round(time / QUARTER, 4) for time in (head.onset, head.end))
    return f'<g data-part="{part}" data-onset="{onset}" data-end="{end}" data-pitch="{head.pitch}"'

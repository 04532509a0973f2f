"""Find the tunes in an ABC file, and pass over the comments and free text around them."""

import re
from collections.abc import Iterator

from music.formats import limits

FIELD = re.compile(r"([A-Za-z+]):(?![|:])(.*)")
MAX_LINE = 100_000
MAX_TUNES = 10_000
MAX_HEADER_LINES = 200

Line = tuple[int, str]  # its number in the file, and its text


def split(text: str) -> Iterator[list[Line]]:
    """The lines of each tune, after those of the file's header that apply to all."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    limits.check(len(lines), 4 * limits.MAX_SYMBOLS, "lines")
    starts = [index for index, line in enumerate(lines) if line.startswith("X:")] or [0]
    limits.check(len(starts), MAX_TUNES, "tunes")
    before = _plain(lines[: starts[0]], 0)
    header = [(n, line) for n, line in before if FIELD.match(line) and line[0] in "ILM"]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield header[-MAX_HEADER_LINES:] + list(_plain(_tune(lines[start:end]), start))


def _tune(lines: list[str]) -> list[str]:
    """The lines up to the blank one that ends a tune.

    People also leave blank lines between lines of music, and pasting can put one after every line.
    """
    in_body = has_music = False
    for index, line in enumerate(lines):
        if has_music and not line:
            following = next((line for line in lines[index : index + 5] if line), "")
            if not ("|" in following or following.startswith(("%", "[")) or FIELD.match(following)):
                return lines[:index]
        in_body |= line.startswith("K:")
        has_music |= in_body and bool(line) and not (FIELD.match(line) or line.startswith("%"))
    return lines


def _plain(lines: list[str], offset: int) -> Iterator[Line]:
    """Without comments and blocks of text, and with each %% directive as an I: field."""
    in_block = False
    for number, line in enumerate(lines, offset + 1):
        limits.check(len(line), MAX_LINE, "characters in a line")
        if line.startswith(("%%begin", "%%end")):
            in_block = line.startswith("%%begin")
        elif line and not in_block:
            yield number, re.sub(r"(?<!\\)%.*", "", re.sub(r"^%%", "I:", line)).strip()

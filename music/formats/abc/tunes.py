"""Find the tunes in an ABC file, and pass over the comments and free text around them."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from music.formats import limits

FIELD = re.compile(r"([A-Za-z+]):(?![|:])(.*)")
COMMENT = re.compile(r'("[^"|]{0,200}")|(?<!\\)%.*')  # not within quotation marks
FROM_A_PAGE = re.compile(r"&(?:gt|lt|quot|amp|nbsp);|<br ?/?>", re.IGNORECASE)
# Early programs let music follow a voice's label, without the brackets of [V:1].
VOICE_BEFORE_MUSIC = re.compile(r"^(V:\s*+\w++)\s(?!.*(?:name|nm|clef)=)(?=.*\|)")
MAX_LINE = 100_000
MAX_HEADER_LINES = 200

Line = tuple[int, str]  # its number in the file, and its text


@dataclass(frozen=True)
class Source:
    """The text of one tune."""

    header: list[Line]  # what the file says for all of its tunes
    own: list[str]
    offset: int  # how many of the file's lines come before its own

    def lines(self) -> list[Line]:
        return [*self.header, *_plain(_until_its_end(self.own), self.offset)]


def split(text: str) -> list[Source]:
    limits.check_size(len(text), limits.MAX_PLAIN_BYTES, "is ABC of")
    limits.check(max(map(text.count, "\r\n")), limits.MAX_SYMBOLS, "lines")
    lines = [line.strip().lstrip("\ufeff") for line in re.split(r"\r\n?|\n", text)]
    starts = [index for index, line in enumerate(lines) if line.startswith("X:")]
    starts = starts or _unnumbered_starts(lines)
    limits.check(len(starts), limits.MAX_TUNES, "tunes")
    before = _plain(lines[: starts[0]], 0)
    header = [(n, line) for n, line in before if FIELD.match(line) and line[0] in "ILM"]
    header = [(number, line[:200]) for number, line in header[-MAX_HEADER_LINES:]]
    ends = [*starts[1:], len(lines)]
    return [Source(header, lines[a:b], a) for a, b in zip(starts, ends, strict=True)]


def _unnumbered_starts(lines: list[str]) -> list[int]:
    """Without X: fields, a tune starts at a title that follows music and a blank line."""
    starts, has_music = [0], False
    for index, line in enumerate(lines):
        if has_music and line.startswith("T:") and not lines[index - 1]:
            starts.append(index)
            has_music = False
        has_music |= "|" in line and not FIELD.match(line)
    return starts


def _until_its_end(lines: list[str]) -> list[str]:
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
        elif not in_block:
            directive = "I:" + line[2:] if line.startswith("%%") else line
            if plain := FROM_A_PAGE.sub(_as_typed, COMMENT.sub(r"\1", directive)).strip():
                yield number, VOICE_BEFORE_MUSIC.sub(r"[\1]", plain)


def _as_typed(markup: re.Match[str]) -> str:
    return "" if markup[0].startswith("<") else html.unescape(markup[0])

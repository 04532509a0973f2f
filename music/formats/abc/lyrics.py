"""Set the syllables of a w: line to the notes above it."""

import re
from collections.abc import Iterator

from music.formats.abc import fields

PIECE = re.compile(r"(?:\\.|[^\s\-_*|\\])+-?|[-_*|]")

Slot = tuple[float, int]  # a note's onset, and the number of its bar


def underlay(line: str, lines_of_notes: list[list[Slot]]) -> Iterator[tuple[float, str]]:
    """Words go with the last line of notes, or with all that have none yet if they are many."""
    pieces = PIECE.findall(line)
    slots = lines_of_notes[-1]
    if sum(piece != "|" for piece in pieces) > 1.5 * len(slots):
        slots = [slot for notes in lines_of_notes for slot in notes]
    at = 0
    for piece in pieces:
        if piece == "|":
            while 0 < at < len(slots) and slots[at][1] == slots[at - 1][1]:
                at += 1
            continue
        if piece not in "-_*" and at < len(slots):
            yield slots[at][0], fields.words(piece.replace("~", " ").replace("\\-", "-"))
        at += 1

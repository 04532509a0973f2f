"""The place in a measure, which notes, <forward> and <backup> move."""

import math
from collections.abc import Mapping

from music.formats.markup import Element
from music.formats.ties import SLACK

Fields = Mapping[str, Element]  # an element's children by tag

TYPES = ["maxima", "long", "breve", "whole", "half", "quarter", "eighth", "16th", "32nd", "64th"]
TYPES += ["128th", "256th", "512th", "1024th"]
QUARTERS = {name: 32 / 2**halvings for halvings, name in enumerate(TYPES)}


class Cursor:
    """Times are in quarter notes from the bar line.

    Sibelius counts 256 divisions to a quarter note, so it rounds a triplet to 85, 85 and 86. `now`
    follows the exact lengths, for as long as that stays close to what the durations add up to.
    """

    def __init__(self) -> None:
        self.divisions = 0.0  # not yet stated
        # The last chord's first note: its stated length, and its printed one once that is needed.
        self._length = 0.0
        self._printed: float | tuple[Element, Fields] = 0.0
        self.start_bar()

    def start_bar(self) -> None:
        self.now = self._stated = 0.0
        self._exact: dict[float, float] = {}  # by stated time, where the two differ

    def quarters(self, text: str | None) -> float:
        """The length of a <duration> or an <offset>."""
        return number(text) / (self.divisions or 1)

    def length(self, note: Element, fields: Fields) -> float:
        """A note's stated length, or the one that is printed where none is stated."""
        if "duration" not in fields:
            return printed_length(note, fields)
        if not self.divisions and (printed := printed_length(note, fields)):
            self.divisions = round(number(fields["duration"].text) / printed)
        return self.quarters(fields["duration"].text)

    def play(self, note: Element, fields: Fields, length: float) -> None:
        self._stated += length
        self._length, self._printed = length, (note, fields)
        self.now += printed_length(note, fields) if "time-modification" in fields else length
        if self.now != self._stated:
            if abs(self.now - self._stated) >= max(1 / (self.divisions or 1), SLACK) - 1e-9:
                self.now = self._stated
            self._exact[round(self._stated, 6)] = self.now

    def end_of(self, note: Element, fields: Fields, onset: float, length: float) -> float:
        """When a later note of the last chord ends.

        It may have a length of its own. But Sibelius leaves dots and tuplets out of such a note's
        duration, so one that looks like the chord's first note lasts as long.
        """
        if length == self._length:
            return self.now
        if isinstance(self._printed, tuple):
            self._printed = printed_length(*self._printed)
        return self.now if 0 < printed_length(note, fields) == self._printed else onset + length

    def move(self, length: float) -> None:
        self._stated = max(self._stated + length, 0)
        self.now = self._exact.get(round(self._stated, 6), self._stated)


def printed_length(note: Element, fields: Fields) -> float:
    """What a note's type, dots and tuplet say, or 0 if it has no type."""
    length = QUARTERS.get((fields["type"].text or "").strip(), 0) if "type" in fields else 0
    if "dot" in fields:
        length *= 2 - 0.5 ** len(note.findall("dot"))
    if (tuplet := fields.get("time-modification")) is not None:
        actual, normal = (number(tuplet.findtext(f"{n}-notes")) for n in ("actual", "normal"))
        length *= normal / actual if actual > 0 and normal > 0 else 1
    return length


def number(text: str | None) -> float:
    """A number as programs write it, in some countries with a decimal comma. Blank is 0."""
    value = float(text.replace(",", ".")) if text and not text.isspace() else 0.0
    if not math.isfinite(value):
        raise ValueError(f"{text} is not a number")
    return value

"""How large a file may be. A long symphony movement has about 1,000 bars and 60,000 notes."""

from fractions import Fraction

from music.formats.errors import ReadError

MAX_BYTES = 32 * 2**20
MAX_UNPACKED_BYTES = 64 * 2**20
MAX_PLAIN_BYTES = 8 * 2**20  # of MIDI tracks, ABC or kern, which spend few bytes on a note
MAX_NOTES = 250_000
MAX_BARS = 10_000
MAX_PARTS = 256
MAX_TUNES = 10_000
MAX_SECONDS = 60  # for all the tunes of a file; the other limits keep one tune well within this
MAX_QUARTERS = 16 * MAX_BARS

# In the text formats, rests and marks take as long to read as notes do.
MAX_SYMBOLS = 2 * MAX_NOTES


class LimitError(ReadError):
    """A file is too large. This ends its reading, where a tune with a mistake is only skipped."""


def check(count: float | Fraction, limit: int, things: str) -> None:
    if count > limit:
        raise LimitError(
            f"This file has more than {limit:,} {things}, which is more than Motet can open. "
            "Export a shorter section, or fewer parts."
        )


def check_time(quarters: Fraction) -> None:
    """Refuse a moment that is too late, or so finely divided that arithmetic on it would crawl."""
    top, bottom = quarters.numerator, quarters.denominator
    if bottom.bit_length() > 256:
        raise LimitError("This file's note lengths make no musical sense. Export it again.")
    check(abs(top) // bottom, MAX_QUARTERS, "beats")


def check_size(size: int, limit: int = MAX_BYTES, verb: str = "is") -> None:
    if size > limit:
        raise LimitError(
            f"This file {verb} more than {limit // 2**20} MB, which is more than Motet can open. "
            "Export a shorter section, or fewer parts."
        )

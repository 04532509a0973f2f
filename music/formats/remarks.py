"""What a reader left out or had to guess, as sentences for the file's owner."""

from collections import Counter
from enum import Enum


class Remark(Enum):
    """Each is worded for one and for several. Those that may mean wrong notes come first."""

    DAMAGED_TRACKS = ("1 damaged track was mended.", "{} damaged tracks were mended.")
    UNRELEASED = (
        "1 note was never released, so its length is a guess.",
        "{} notes were never released, so their lengths are guesses.",
    )
    OUT_OF_RANGE = (
        "1 note too high or low to play was left out.",
        "{} notes too high or low to play were left out.",
    )
    MICROTONES = (
        "1 microtone was moved to the nearest semitone.",
        "{} microtones were moved to the nearest semitones.",
    )
    REPEATS = (
        "1 repeat or jump is not played out.",
        "{} repeats or jumps are not played out.",
    )
    GRACE_NOTES = ("1 grace note was left out.", "{} grace notes were left out.")
    CUE_NOTES = ("1 cue note was left out.", "{} cue notes were left out.")
    BENDS = (
        "Pitch bends were left out of 1 part.",
        "Pitch bends were left out of {} parts.",
    )


class Remarks(Counter[Remark]):
    def sentences(self) -> tuple[str, ...]:
        return tuple(
            remark.value[count > 1].format(f"{count:,}")
            for remark in Remark
            if (count := self[remark]) > 0
        )

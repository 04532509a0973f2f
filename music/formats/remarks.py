"""What a reader left out or had to guess, as sentences for the file's owner."""

from collections import Counter
from enum import Enum


class Remark(Enum):
    """Each is worded for one and for several. Those that may mean wrong notes come first."""

    DAMAGED_TRACKS = (
        "1 track was damaged and has been mended, so check its notes.",
        "{} tracks were damaged and have been mended, so check their notes.",
    )
    MISSING_TRACKS = (
        "1 track that the file announces is missing, so it may have been cut short.",
        "{} tracks that the file announces are missing, so it may have been cut short.",
    )
    UNREADABLE = (
        "1 note or symbol made no sense and was left out.",
        "{} notes or symbols made no sense and were left out.",
    )
    UNKNOWN_KEYS = (
        "1 key was not understood, so sharps or flats may be missing.",
        "{} keys were not understood, so sharps or flats may be missing.",
    )
    PROSE = (
        "1 line among the music looked like words and was left out.",
        "{} lines among the music looked like words and were left out.",
    )
    UNRELEASED = (
        "1 note was never released, so its length is a guess.",
        "{} notes were never released, so their lengths are guesses.",
    )
    UNEVEN_BARS = (
        "1 bar does not match its time signature, and is kept as written.",
        "{} bars do not match their time signatures, and are kept as written.",
    )
    NO_LENGTH = (
        "1 note or rest has no length, so it lasts a beat.",
        "{} notes or rests have no length, so each lasts a beat.",
    )
    OUT_OF_RANGE = (
        "1 note too high or low to play was left out.",
        "{} notes too high or low to play were left out.",
    )
    MICROTONES = (
        "1 microtone was moved to the nearest semitone.",
        "{} microtones were moved to the nearest semitones.",
    )
    GUESSED_DRUMS = (
        "1 drum note names no drum, so its place on the staff chose one.",
        "{} drum notes name no drum, so their places on the staff chose them.",
    )
    REPEATS = ("1 repeat or jump is not played out.", "{} repeats or jumps are not played out.")
    GRACE_NOTES = ("1 grace note was left out.", "{} grace notes were left out.")
    CUE_NOTES = (
        "1 cue note or other silent note was left out.",
        "{} cue notes or other silent notes were left out.",
    )
    ORNAMENTS = (
        "1 ornament or tremolo is played as a plain note.",
        "{} ornaments or tremolos are played as plain notes.",
    )
    BENDS = ("Pitch bends were left out of 1 part.", "Pitch bends were left out of {} parts.")
    INSTRUMENT_CHANGES = (
        "1 part changes instrument, and keeps its first.",
        "{} parts change instrument, and keep their first.",
    )
    CHORD_SYMBOLS = (
        "1 chord symbol was not understood.",
        "{} chord symbols were not understood.",
    )
    SPINES = (
        "1 column that holds no notes, such as dynamics, was left out.",
        "{} columns that hold no notes, such as dynamics, were left out.",
    )
    VERSES = ("1 further verse was left out.", "{} further verses were left out.")
    LYRICS = (
        "1 syllable of lyrics was left out, as it does not fit the first melody part.",
        "{} syllables of lyrics were left out, as they do not fit the first melody part.",
    )
    SKIPPED_TUNES = (
        "1 tune in this file was skipped.",
        "{} tunes in this file were skipped.",
    )

    def of(self, count: int) -> str:
        return self.value[count > 1].format(f"{count:,}")

    def opens(self, words: str) -> bool:
        """Whether they begin with this remark, with any count."""
        count = words.partition(" ")[0].replace(",", "")
        return count.isdecimal() and words.startswith(self.of(int(count)))


class Remarks(Counter[Remark]):
    def sentences(self) -> tuple[str, ...]:
        if not self:
            return ()
        return tuple(remark.of(self[remark]) for remark in Remark if self[remark] > 0)

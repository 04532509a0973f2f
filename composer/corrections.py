"""What a person says that a song's lead, key and chords really are."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field, field_validator

from composer.pairing import pitched_parts
from composer.progressions import lay_chords
from music import Analysis, Chord, Key, KeySignature, Song
from music.analysis import hear_chords
from music.analysis.key import main_signature
from music.pitch import Mode

Typed = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]  # PostgreSQL refuses NUL


class SongCorrection(BaseModel):
    """Whatever is left out stays as it was found."""

    lead: int | Literal["none"] | None = None  # a part's index
    key: tuple[Annotated[int, Field(ge=-7, le=7)], Mode] | None = None  # sharps, and mode
    chords: dict[int, Typed] = {}  # by bar

    @field_validator("chords")
    @classmethod
    def _without_blanks(cls, chords: dict[int, str]) -> dict[int, str]:
        return {bar: text for bar, text in chords.items() if text.strip()}


def correct(song: Song, found: Analysis, correction: SongCorrection) -> tuple[Song, Analysis]:
    """The notes never change. Raises ValueError for a part, bar or chord that cannot be."""
    lead = found.lead
    if correction.lead is not None:
        lead = None if correction.lead == "none" else correction.lead
    if lead not in (None, *pitched_parts(song)):
        raise ValueError("the tune must be one of the song's parts, and not the drums")
    key = Key(*correction.key) if correction.key else found.key
    # Which chords are heard depends on both.
    same = (lead, key) == (found.lead, found.key)
    chords = found.chords if same else hear_chords(song, lead, key)
    if correction.key:
        song = _signed(song, key)
    if correction.chords:
        chords = _retyped(song, chords, correction.chords, key)
        song = replace(song, chords=chords)
    return song, Analysis(lead, key, chords)


def _signed(song: Song, key: Key) -> Song:
    """With the key in place of its main signature. Passages in other keys keep theirs."""
    main = main_signature(song)
    keys = [
        KeySignature(each.start, key.fifths, key.mode) if replace(each, start=0) == main else each
        for each in song.keys
    ]
    return replace(song, keys=tuple(keys) or (KeySignature(0, key.fifths, key.mode),))


def _retyped(
    song: Song, chords: tuple[Chord, ...], typed: dict[int, str], key: Key
) -> tuple[Chord, ...]:
    if strays := typed.keys() - {bar.number for bar in song.bars}:
        raise ValueError(f"the song has no bar {min(strays)}")
    result = list(chords)
    for bar in (bar for bar in song.bars if bar.number in typed):
        before = [replace(c, end=min(c.end, bar.start)) for c in result if c.start < bar.start]
        after = [replace(c, start=max(c.start, bar.end)) for c in result if c.end > bar.end]
        try:
            laid = lay_chords({1: typed[bar.number]}, key, bar.metre, 1)
        except ValueError as error:
            raise ValueError(f"Bar {bar.number}: {error}") from None
        new = [
            replace(chord, start=bar.start + chord.start, end=min(bar.start + chord.end, bar.end))
            for chord in laid
            if bar.start + chord.start < bar.end
        ]
        held = [replace(chord, start=bar.start, end=bar.end) for chord in before[-1:]]
        result = before + (new or held) + after
    return tuple(result)

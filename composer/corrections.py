"""What a person says that a song's parts, bars, lead, key and chords really are."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field, field_validator

from composer.barring import rebar
from composer.pairing import pitched_parts
from composer.progressions import lay_chords
from music import QUARTER, Analysis, Chord, Key, KeySignature, Metre, Part, Song, Timing, analyse
from music.analysis import hear_chords
from music.analysis.key import main_signature
from music.notation.lyrics import with_parts
from music.pitch import Mode

Typed = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]  # PostgreSQL refuses NUL


class PartCorrection(BaseModel):
    name: Annotated[str, Field(max_length=60, pattern=r"^[^\x00-\x1f]*$")] = ""
    drums: bool | None = None
    left_out: bool = False


class SongCorrection(BaseModel):
    """Whatever is not given stays as it was found. Parts are numbered as they were found, too."""

    timing: Timing | None = None  # `correct` takes a song that `retime` has already given this
    parts: dict[int, PartCorrection] = {}
    metre: tuple[Annotated[int, Field(ge=1, le=24)], Literal[2, 4, 8, 16]] | None = None
    upbeat: Annotated[float, Field(ge=0, le=48)] | None = None  # in quarter notes
    lead: int | Literal["none"] | None = None
    key: tuple[Annotated[int, Field(ge=-7, le=7)], Mode] | None = None  # sharps, and mode
    chords: dict[int, Typed] = {}  # by bar

    @field_validator("chords")
    @classmethod
    def _without_blanks(cls, chords: dict[int, str]) -> dict[int, str]:
        return {bar: text for bar, text in chords.items() if text.strip()}

    def kept(self, parts: int) -> list[int]:
        """Which of this many parts stay in."""
        return [n for n in range(parts) if not (n in self.parts and self.parts[n].left_out)]


def correct(song: Song, found: Analysis, correction: SongCorrection) -> tuple[Song, Analysis]:
    """No note's pitch or length changes. Raises ValueError for what the song cannot be."""
    kept = correction.kept(len(song.parts))
    song, found = _reshaped(song, found, correction)
    lead = found.lead
    if correction.lead == "none":
        lead = None
    elif correction.lead is not None:
        lead = kept.index(correction.lead) if correction.lead in kept else -1
    if lead not in (None, *pitched_parts(song)):
        raise ValueError("the tune must be one of the song's parts, and not the drums")
    key = Key(*correction.key) if correction.key else found.key
    turns = found.turns if correction.lead is None else ()  # a part that is named has all the tune
    # Which chords are heard depends on all three.
    same = (lead, key, turns) == (found.lead, found.key, found.turns)
    chords = found.chords if same else hear_chords(song, lead, key, turns)
    if correction.key:
        song = _signed(song, key)
    if correction.chords:
        chords = _retyped(song, chords, correction.chords, key)
        song = replace(song, chords=chords)
    return song, Analysis(lead, key, chords, turns)


def _reshaped(song: Song, found: Analysis, correction: SongCorrection) -> tuple[Song, Analysis]:
    """With its parts and bars put right, and heard afresh if more than a name has changed."""
    if strays := correction.parts.keys() - set(range(len(song.parts))):
        raise ValueError(f"the song has no part {min(strays) + 1}")
    kept = correction.kept(len(song.parts))
    parts = tuple(_part(song.parts[n], correction.parts.get(n, PartCorrection())) for n in kept)
    if len(kept) < len(song.parts) and not any(len(part.notes) for part in parts):
        raise ValueError("keep at least one part that has notes")
    new = replace(with_parts(song, *kept), parts=parts)
    if correction.metre or correction.upbeat is not None:
        metre = Metre(0, *correction.metre) if correction.metre else None
        upbeat = None if correction.upbeat is None else round(correction.upbeat * QUARTER)
        new = rebar(new, metre, upbeat)
    elif [part.drums for part in parts] == [part.drums for part in song.parts]:
        return new, found
    return new, analyse(new)


def _part(part: Part, correction: PartCorrection) -> Part:
    drums = part.drums if correction.drums is None else correction.drums
    return replace(part, name=correction.name.strip() or part.name, drums=drums)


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

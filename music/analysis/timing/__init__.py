"""Give a played song real beats and bars. Reading keeps a file's timing, and this comes after.

A song that is on its grid is left alone. One played to a click is tidied onto the click's grid.
In one played without a click the file's bars mean nothing, so the playing itself is followed.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from music.analysis.roll import beat_edges
from music.analysis.timing.attacks import Attacks, describe
from music.analysis.timing.bars import Pulse, as_asked, find_pulse
from music.analysis.timing.beats import beat_times, find_places
from music.analysis.timing.click import (
    BEATS_STEADY,
    DRAWN_TEMPOS,
    SURE,
    fit_click,
    has_grid,
    hear_click,
    own_beats,
    played_parts,
)
from music.analysis.timing.hearing import hear
from music.analysis.timing.moving import into_bars, onto_beats
from music.song import Song
from music.time import QUARTER, usual_qpm

How = Literal["stored", "tidied", "followed"]
MetreName = Literal["2/4", "3/4", "4/4", "6/8", "9/8", "12/8"]
METRES: tuple[MetreName, ...] = get_args(MetreName)
_WORDS: dict[str, dict[str, Any]] = (
    {how: {"how": how} for how in ("auto", *get_args(How))}
    | {pace: {"pace": pace} for pace in ("half", "double")}
    | {metre: {"metre": metre} for metre in METRES}
    | {f"+{shift}": {"shift": shift} for shift in (1, 2, 3)}
)

NO_CLICK = "This was played without a click, so its beats were found from the playing."
AS_ASKED = "The bar lines follow the playing."

FEWEST = 8  # attacks in which a beat can be found
NOTICEABLE = 0.03  # seconds of lateness
TRUST = 0.6  # how far an attack moves to where it was heard to belong, before it is put on a grid
MOST, LONGEST = 50_000, 2 * 3600  # attacks and seconds


@dataclass(frozen=True)
class Timing:
    """What a person asks for. A pace, a metre or a shift makes "auto" follow any played song."""

    how: Literal["auto", "stored", "tidied", "followed"] = "auto"
    pace: Literal["half", "same", "double"] = "same"
    metre: MetreName | None = None
    shift: int = 0  # beats by which the bar lines come later

    @classmethod
    def parse(cls, text: str) -> "Timing":
        """From words such as "followed, half, 3/4, +1", in any order."""
        timing = cls()
        for word in text.lower().replace(",", " ").split():
            if word not in _WORDS:
                raise ValueError(f"{word!r} is not one of {', '.join(_WORDS)}")
            timing = replace(timing, **_WORDS[word])
        return timing


@dataclass(frozen=True)
class Retimed:
    song: Song
    how: How
    words: str = ""  # what was done, for the person whose song it is


def retime(song: Song, timing: Timing | None = None) -> Retimed:
    """Raises ValueError if asked to follow a song that has too few notes, or is too long."""
    timing = timing or Timing()
    if timing.how == "followed":
        return _followed(song, *_listen(song), timing, AS_ASKED)
    played = played_parts(song)
    if timing.how == "stored" or not played or song.seconds > LONGEST:
        return Retimed(song, "stored")
    attacks = Attacks.of(song.only(*played))
    clicked, late = hear_click(attacks.time, song)
    is_free = not has_grid(song) and SURE <= len(attacks) <= MOST and timing.how == "auto"
    if is_free and timing != Timing():
        return _followed(song, *_listen(song), timing, AS_ASKED)
    if is_free and not clicked and len(song.tempos) < DRAWN_TEMPOS:
        steadied, pulse = _listen(song)
        # Quick or loose notes can hide a click that the beats among them still keep to.
        clicked, late = fit_click(pulse.times, own_beats(song), BEATS_STEADY)
        if not clicked:
            return _followed(song, steadied, pulse, timing, NO_CLICK)
    if clicked or timing.how == "tidied":
        return _tidied(song, played, attacks, late if len(attacks) >= SURE else 0)
    return Retimed(song, "stored")


def usual_tempo(song: Song) -> float:
    """Quarter notes a minute: the song is quicker than this for as long as it is slower."""
    return usual_qpm(song.tempos, song.end)


def _tidied(song: Song, played: list[int], attacks: Attacks, late: float) -> Retimed:
    grid = own_beats(song) + late, beat_edges(song.bars), song.main_metre.compound
    tidy = dict(zip(played, onto_beats(song.only(*played), attacks, *grid)[0].parts, strict=True))
    parts = tuple(tidy.get(index, part) for index, part in enumerate(song.parts))
    first = min(int(part.notes.onset[0]) for part in parts if len(part.notes))
    pickup = song.pickup and max(song.bars[0].end - first, 0)
    words = "This was played to a click, so its notes were moved onto the beat."
    if abs(late) >= NOTICEABLE:
        words += f" They were about {abs(late) * 1000:.0f} ms {'late' if late > 0 else 'early'}."
    return Retimed(replace(song, parts=parts, pickup=pickup), "tidied", words)


def _listen(song: Song) -> tuple[Attacks, Pulse]:
    """The attacks, drawn towards where they seem to belong, and the beats that they make."""
    if not any(len(part.notes) for part in song.parts) or len(attacks := Attacks.of(song)) < FEWEST:
        raise ValueError("There are too few notes to find a beat in.")
    if len(attacks) > MOST or song.seconds > LONGEST:
        raise ValueError("This is too long to find the beat in. Split it up.")
    heard = hear(describe(attacks))
    places = find_places(attacks.time, heard)
    pulse = find_pulse(attacks, places, beat_times(attacks.time, places, attacks.end.max()), heard)
    return replace(attacks, time=attacks.time + TRUST * (pulse.at(places) - attacks.time)), pulse


def _followed(song: Song, attacks: Attacks, pulse: Pulse, timing: Timing, why: str) -> Retimed:
    song = into_bars(song, attacks, as_asked(pulse, timing.pace, timing.metre, timing.shift))
    metre, upbeat = song.main_metre, " with an upbeat" * bool(song.pickup)
    pace = usual_tempo(song) * QUARTER / metre.beat
    words = f"{why} It was heard in {metre}{upbeat}, at about {pace:.0f} beats a minute."
    return Retimed(song, "followed", words)

"""Give a played song real beats and bars. Reading keeps a file's timing, and this comes after.

A song that is on its grid is left alone. One played to a click is tidied onto the click's grid.
In one played without a click the file's bars mean nothing, so the playing itself is followed.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np

from music.analysis.roll import beat_edges
from music.analysis.timing.attacks import Attacks, describe
from music.analysis.timing.bars import Pulse, find_pulse
from music.analysis.timing.beats import beat_times, find_places
from music.analysis.timing.click import STEADY, fit_click, on_grid, own_beats, was_played
from music.analysis.timing.moving import into_bars, onto_beats
from music.analysis.timing.network import hear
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

FEWEST = 8  # attacks in which a beat can be found
SURE = 12  # attacks that it takes to tell that there was no click
MOST, LONGEST = 50_000, 2 * 3600  # attacks and seconds


@dataclass(frozen=True)
class Timing:
    """What a person asks for. All but `how` count only where the playing is followed."""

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
        return _followed(song, timing)
    played = [index for index, part in enumerate(song.parts) if was_played(part.notes)]
    if timing.how == "stored" or not played or song.seconds > LONGEST:
        return Retimed(song, "stored")
    attacks = Attacks.of(song.only(*played))
    odds, late = fit_click(attacks.time, own_beats(song))
    if odds > STEADY or timing.how == "tidied":
        return _tidied(song, played, late if len(attacks) >= SURE else 0)
    # A part that is on the grid shows that the bars are real, however freely the others play.
    anchored = any(len(part.notes) >= SURE and on_grid(part.notes) for part in song.parts)
    if anchored or not SURE <= len(attacks) <= MOST:
        return Retimed(song, "stored")
    return _followed(song, timing)


def usual_tempo(song: Song) -> float:
    """Quarter notes a minute: the song is quicker than this for as long as it is slower."""
    return usual_qpm(song.tempos, song.end)


def _tidied(song: Song, played: list[int], late: float) -> Retimed:
    compound = song.main_metre.numerator > 3 and song.main_metre.beat % QUARTER == QUARTER // 2
    moved, _ = onto_beats(
        song.only(*played), own_beats(song) + late, beat_edges(song.bars), compound
    )
    tidy = dict(zip(played, moved.parts, strict=True))
    parts = tuple(tidy.get(index, part) for index, part in enumerate(song.parts))
    words = "This was played to a click, so its notes were moved onto the beat."
    if abs(late) >= 0.03:
        words += f" They were about {abs(late) * 1000:.0f} ms {'late' if late > 0 else 'early'}."
    return Retimed(replace(song, parts=parts), "tidied", words)


def _followed(song: Song, timing: Timing) -> Retimed:
    if not any(len(part.notes) for part in song.parts) or len(attacks := Attacks.of(song)) < FEWEST:
        raise ValueError("There are too few notes to find a beat in.")
    if len(attacks) > MOST or song.seconds > LONGEST:
        raise ValueError("This is too long to find the beat in. Split it up.")
    heard = hear(describe(attacks))
    places = find_places(attacks.time, heard)
    pulse = find_pulse(beat_times(attacks.time, places, attacks.end.max()), places, heard)
    song = into_bars(song, _as_asked(pulse, timing))
    metre = song.main_metre
    pace = usual_tempo(song) * QUARTER / metre.beat
    words = (
        "The bar lines follow the playing, since it does not keep to the file's own beat. "
        f"It sounds like {metre} at about {pace:.0f} beats a minute"
        f"{', with an upbeat' if song.pickup else ''}."
    )
    return Retimed(song, "followed", words)


def _as_asked(pulse: Pulse, timing: Timing) -> Pulse:
    """Half of 3/4 is 6/8, and twice 6/8 is 3/4, so asking for either metre changes the pace too."""
    length, waltz = pulse.length, pulse.length == 3 and not pulse.compound
    asked = pulse
    if waltz and (timing.metre in ("6/8", "12/8") or (timing.pace, timing.metre) == ("half", None)):
        asked, length = pulse.grouped(3), 2
    elif pulse.compound and (
        timing.metre == "3/4" or (timing.pace, timing.metre) == ("double", None)
    ):
        asked, length = pulse.divided(3), 3
    elif timing.pace != "same":
        asked = pulse.grouped(2) if timing.pace == "half" else pulse.divided(2)
    if timing.metre:
        numerator, denominator = map(int, timing.metre.split("/"))
        length = numerator // 3 if denominator == 8 else numerator
        asked = replace(asked, compound=denominator == 8)
    if timing.metre or timing.pace != "same":
        asked = asked.recounted(length)
    if shift := timing.shift % length:
        counts = np.append((asked.counts[0] + np.arange(-shift, 0)) % length, asked.counts)
        asked = replace(asked, counts=counts[: len(asked.times)])
    return asked

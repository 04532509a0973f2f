"""Call and response. The conversation so far is the only state, and is learned anew each time."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from composer.art.measures import Likeness
from composer.art.mind import Extra
from composer.art.settings import DEFAULTS, Settings
from composer.art.tunes import (
    Composition,
    Writer,
    key_for,
    luck_for,
    measures_of,
    span_for,
    theme_of,
    whole_bars,
)
from music import Notes, Part, Song, Tempo

REMEMBERED = 400  # notes
LONGEST = 8  # bars of an answer
VOICE = 11  # it answers on a vibraphone, so that the two sides are told apart
LIKENESSES: tuple[Likeness, ...] = ("same", "moved", "moved", "mirrored", "rhythm")


def respond(turns: Sequence[Song], settings: Settings = DEFAULTS, extra: Extra = ()) -> Composition:
    """An answer to the last turn. It takes up the call's opening, and comes to rest.

    The turns are both sides' phrases in order, and the latest of them are learned first.
    """
    call, remembered, room = turns[-1], [], REMEMBERED
    for turn in reversed(turns):
        remembered.append(turn)
        if (room := room - len(turn.pitched)) <= 0:
            break
    key = key_for(_with_context(turns), settings)
    luck = luck_for(Notes.join(turn.pitched for turn in remembered), settings)
    span = span_for(call.pitched.pitch.tolist(), key, settings)
    writer = Writer(settings, key, span, luck, extra)
    for turn in reversed(remembered):
        writer.hear(heard := measures_of(turn, "your call"))
    bars = min(max(len(heard), 2), LONGEST)
    theme = theme_of(heard, call.main_metre)[: bars // 2]
    likeness = LIKENESSES[int(luck.triangular(0, 1, settings.adventure) * 5) % 5]
    plan = writer.plan(whole_bars(call.main_metre, bars), theme, likeness)
    return writer.finish(plan, replace(call, parts=(Part("Response", Notes(), VOICE),)))


def transcript(turns: Sequence[Song], answers: Sequence[bool]) -> Song:
    """A conversation as one song, with a part for each side. Each turn begins a bar."""
    sides: tuple[list[Notes], list[Notes]] = [], []
    tempos, start = [], 0
    for turn, answer in zip(turns, answers, strict=True):
        sides[answer].append(turn.pitched.replace(onset=turn.pitched.onset + start))
        tempos.append(Tempo(start, turn.tempos[0].qpm))
        start += turn.bars[-1].end
    parts = Part("Call", Notes.join(sides[0])), Part("Response", Notes.join(sides[1]), VOICE)
    return Song(
        tuple(part for part in parts if len(part.notes)),
        tempos=tuple(next(run) for _, run in groupby(tempos, lambda tempo: tempo.qpm)),
        title="Call and response",
    )


def _with_context(turns: Sequence[Song]) -> Song:
    """The call after the exchange before it, so that a few notes do not change the key at random.

    The call comes twice, so that it can.
    """
    lines, end = [], 0
    for turn in [*turns[-3:], turns[-1]]:
        lines.append(turn.pitched.replace(onset=turn.pitched.onset + end))
        end += turn.end
    return Song((Part("", Notes.join(lines)),))

"""When a pair cannot be judged, and how to say so.

Parts can only share information that they have, for as long as they meet, and a part that copies
another predicts it perfectly while adding nothing.
"""

import numpy as np

from music import QUARTER, Song
from scoring import echoes
from scoring.stream import Bools, Stream, in_order

MOST_BEATS = 50_000
FEWEST_NOTES = 4  # a whole note in each of four bars
FEWEST_BEATS = 8
COPIED_SHARE = 0.85

TOO_LONG = "This is too long to judge in one go. Choose a shorter stretch."
SILENT = "One side is silent. It takes two parts to have a conversation."
DRUMS = "One side is only drums. The score listens to pitches, so add a tune, bass or chords."
FEW_NOTES = "One side has too few notes to judge. Give it more to play."
ONE_PITCH = "One side stays on a single note, so it has nothing to tell the other."
APART = "The two sides do not play together for long enough to judge. Try four bars or more."
COPY = "One side just copies the other. Give it something of its own to say."


def missing(*songs: Song) -> str | None:
    """Why some songs cannot even be made into streams, or None if they can."""
    if all(len(song.pitched) for song in songs):
        return None
    return DRUMS if all(any(len(part.notes) for part in song.parts) for song in songs) else SILENT


def too_long(ticks: int) -> str | None:
    return TOO_LONG if ticks > MOST_BEATS * QUARTER else None


def objection(a: Stream, b: Stream) -> str | None:
    """Why two streams cannot be judged, or None if they can."""
    if min(len(a.events), len(b.events)) < FEWEST_NOTES:
        return FEW_NOTES
    if not all(((side.events[:, 2] - side.events[0, 2]) % 12).any() for side in (a, b)):
        return ONE_PITCH
    beats = max(a.beats, b.beats)
    if np.count_nonzero(together(a.playing(beats), b.playing(beats))) < FEWEST_BEATS:
        return APART
    return COPY if _is_copy(a, b) else None


def together(a: Bools, b: Bools) -> Bools:
    """The beats in which one plays and the other is at most two beats away, as in taking turns."""
    plays = np.array([a, b])
    near = plays.copy()
    for _ in range(2):
        near[..., 1:] |= near[..., :-1]
        near[..., :-1] |= near[..., 1:]
    meeting: Bools = a & near[1] | b & near[0]
    return meeting


def _is_copy(a: Stream, b: Stream) -> bool:
    """Whether, at some transposition and delay, nearly every note of each is in the other."""
    fewer, more = sorted([len(a.events), len(b.events)])
    if 2 * fewer < more:
        return False
    first, second = (a.events, b.events) if in_order(a, b) else (b.events, a.events)
    echo = echoes.likeliest(first, second)
    end = max(first[-1, 0], second[-1, 0])
    for source, target, way in ((first, second, echo), (second, first, echo.reversed)):
        # An echo runs out of time before it has repeated the last notes, so those are not due.
        due = np.count_nonzero(source[:, 0] + way.delay <= end)
        if echoes.recurs(source, target, way).sum() < max(COPIED_SHARE * due, more / 2):
            return False
    return True

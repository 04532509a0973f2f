"""What the networks are told about each note of one stream, heard against another.

Pitch comes as views, each saying how much of some span every pitch class fills. Notes run along
the last axis of every array of numbers, and the last but one of the views.
"""

from typing import NamedTuple

import numpy as np

from music.time import Ints
from scoring.model.tape import BASS, BOTTOM, LONGEST_SPAN, SOUNDING, STRUCK, TOP, Bytes, Tape
from scoring.stream import BEAT, Singles

OWN_VIEWS, OTHER_VIEWS = 10, 16
HEARD_WITH = OWN_VIEWS + 6  # the view of what the other stream sounds for as long as the note does

# The rows of `Features.numbers`. The predictor must not read those that could give a pitch away.
TIMING = slice(0, 24)  # the note's length, and its place in the bar and in its chord
OTHER_RHYTHM = slice(24, 55)  # the other stream's attacks, and what it is repeating
NUMBERS = 100  # the rest are for the judge alone: the note's own rhythm, register and motion

BARS_BACK = np.array([0, 1, 2, 4])[:, None]

Span = tuple[int, Ints, Ints]  # a roll, a start and a stop


class Features(NamedTuple):
    views: Singles  # (views, notes, LANES): its own stream before the note, then the other stream
    numbers: Singles  # (NUMBERS, notes)
    played: Ints  # (notes,): the pitch class to predict


def describe(tape: Tape, event: Ints, other: Ints) -> Features:
    """Describe some of a tape's events, each heard against the stream that `other` gives."""
    own, now, bar = tape.stream[event], tape.onset[event], tape.bar[event]
    end, bar_start = now + tape.duration[event], tape.bar_start[event]
    half = bar // 2
    half_start = now - (now - bar_start) % half
    before = [
        *((SOUNDING, now - beats * BEAT, now) for beats in (1, 4)),
        *((roll, now - 1, now) for roll in (TOP, BOTTOM)),
    ]
    own_past = [
        (SOUNDING, now - LONGEST_SPAN, now),
        *((roll, now - 1, now) for roll in (SOUNDING, BASS)),
        *((STRUCK, now - bars * bar, now - bars * bar + 1) for bars in (1, 2)),
    ]
    around = [
        *((roll, now, now + 1) for roll in (STRUCK, SOUNDING)),
        *((roll, now, end) for roll in (SOUNDING, TOP, BOTTOM, BASS)),
        (SOUNDING, half_start, half_start + np.minimum(half, LONGEST_SPAN)),
        (SOUNDING, bar_start, bar_start + np.minimum(bar, LONGEST_SPAN)),
        (SOUNDING, now - LONGEST_SPAN // 2, now + LONGEST_SPAN // 2),
        (SOUNDING, end, end + BEAT),
        *((roll, end, end + 3) for roll in (TOP, BOTTOM)),
    ]
    heard = [
        (tape.chord_so_far[event][None], np.ones_like(now)[None]),
        _heard(tape, own, before + own_past),
        _heard(tape, other, before + around),
    ]
    views = np.concatenate([counts for counts, _ in heard], dtype=np.float32)
    views /= np.concatenate([lengths for _, lengths in heard], dtype=np.float32)[..., None]
    numbers = [
        *_timing(tape, event),
        *_rhythm(tape, other, now, bar),
        *_rhythm(tape, own, now, bar),
        *_motion(tape, event, other),
    ]
    return Features(
        np.sqrt(views, out=views),
        np.concatenate(numbers, dtype=np.float32),
        tape.pitch_class[event],
    )


def _heard(tape: Tape, stream: Ints, spans: list[Span]) -> tuple[Bytes, Ints]:
    roll, start, stop = (np.array(column) for column in zip(*spans, strict=True))
    return tape.heard(roll[:, None], stream, start, stop), stop - start


def _timing(tape: Tape, event: Ints) -> list[np.ndarray]:
    now, bar, below = tape.onset[event], tape.bar[event], tape.chord_place[event]
    place = now - tape.bar_start[event]
    rows = [
        np.log2(tape.duration[event] / BEAT) / 2,
        np.log2(1 + np.minimum(tape.wait[event], 8 * BEAT) / 3) / 2,
        place == 0,
        2 * place == bar,
        place / bar,
        bar % 9 == 0,  # triple or compound time
        below == 0,
        below / 3,
        tape.chord_size[event] / 3,
    ]
    could_repeat = now >= BARS_BACK[1:] * bar
    return [np.array(rows), could_repeat, place % BEAT == np.arange(BEAT)[:, None]]


def _rhythm(tape: Tape, stream: Ints, now: Ints, bar: Ints) -> list[np.ndarray]:
    """A stream's attacks around a note, and how its attacks and pitches differ from bars before.

    Parts that belong together repeat together and change together.
    """
    then = now - BARS_BACK * bar
    attacks = tape.attacks(stream, then)  # (4, notes, 25)
    pitches = tape.heard(SOUNDING, stream, then - BEAT // 2, then + BEAT).view(np.int8)
    moved = np.einsum("bnk->bn", attacks[1:] ^ attacks[0])
    changed = np.einsum("bnk->bn", abs(pitches[1:] - pitches[0]).view(np.uint8))
    return [attacks[0].T, np.sqrt(moved / 2), np.sqrt(changed / (2 * BEAT))]


def _motion(tape: Tape, event: Ints, other: Ints) -> list[np.ndarray]:
    """How a note is reached and left, and where the other stream lies and moves."""
    now, pitch = tape.onset[event], tape.pitch[event]
    own_edges = tape.edges(tape.stream[event], np.array([now - 1, now + tape.duration[event]]))
    leaps = ((own_edges - pitch) * (own_edges >= 0)).reshape(4, -1)
    was, edges = tape.edges(other, np.array([now - 1, now])).swapaxes(0, 1)
    return [
        np.clip(leaps / 4, -2, 2),
        (leaps != 0) & (abs(leaps) <= 2),
        np.clip((pitch - edges) / 12, -3, 3) * (edges >= 0),
        pitch == edges,
        np.clip((edges - was) / 4, -2, 2) * (was >= 0),
    ]

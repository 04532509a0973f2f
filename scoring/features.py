"""What the networks are told about each note of one stream, heard against another.

Pitch comes as views: twelve numbers saying how much of some span each pitch class fills, counted
up from the note's own. No view knows the key, so transposing both streams changes no input.
"""

import numpy as np

from music.time import Ints
from scoring.stream import BASS, BEAT, BOTTOM, SOUNDING, STRUCK, TOP, Singles, Stream

# The columns of a note's row. Only LATER and SHARED give away what its pitch is.
OWN = slice(0, 120)  # 10 views: its own stream before it
OTHER = slice(120, 252)  # 11 views: the other stream, until the note ends
LATER = slice(252, 348)  # 8 views: its own chord, and what both streams do next
TIMING = slice(348, 369)  # its length, and its place in the bar and in the chord
SHARED = slice(369, 436)  # both rhythms, and what each stream is repeating
WIDTH = SHARED.stop

NEARBY = np.arange(-BEAT, BEAT + 1)
BARS_BACK = np.array([0, 1, 2, 4])
ROTATIONS = np.array([np.roll(np.eye(12), root, axis=0) for root in range(12)], dtype=np.float32)

Span = tuple[int, Ints, Ints]  # a roll, a start and a stop


def describe(own: Stream, other: Stream) -> Singles:
    """A row for each event of `own`: (events, WIDTH). Neither stream may be empty."""
    now, duration, pitch = own.events.T
    end = now + duration
    index = np.minimum(np.searchsorted(own.lines, now, side="right"), len(own.lines) - 1)
    bar_start = own.lines[index - 1]
    bar = np.maximum(own.lines[index] - bar_start, 1)

    past = [
        *((SOUNDING, now - beats * BEAT, now) for beats in (1, 4, 16)),
        *((roll, now - 1, now) for roll in (TOP, BOTTOM)),
    ]
    own_past = [
        *((roll, now - 1, now) for roll in (SOUNDING, BASS)),
        *((STRUCK, now - bars * bar, now - bars * bar + 1) for bars in (1, 2)),
    ]
    meanwhile = [
        *((roll, now, now + 1) for roll in (STRUCK, SOUNDING)),
        *((roll, now, end) for roll in (SOUNDING, TOP, BOTTOM, BASS)),
    ]
    future = [(SOUNDING, end, end + BEAT), (TOP, end, end + 3), (BOTTOM, end, end + 3)]
    views = [
        _chord_so_far(now, pitch),
        _views(own, past + own_past),
        _views(other, past + meanwhile),
        _views(own, [(SOUNDING, now, end), *future]),
        _views(other, [(SOUNDING, bar_start, bar_start + bar), *future]),
    ]
    edges = [own.struck(end[:, None]), other.struck(end[:, None])]
    history = now[:, None] >= bar[:, None] * BARS_BACK[1:]
    return np.hstack(
        [
            (np.hstack(views) @ ROTATIONS[pitch % 12]).reshape(len(now), -1),
            _timing(now, duration, now - bar_start, bar),
            *_rhythm(own, now, bar),
            *_rhythm(other, now, bar),
            *edges,
            history,
        ],
        dtype=np.float32,
    )


def _views(stream: Stream, spans: list[Span]) -> Singles:
    """The root of the share of each span that each pitch class fills: (notes, spans, 12)."""
    roll, start, stop = (np.array(column).T for column in zip(*spans, strict=True))
    length = (stop - start).astype(np.float32)
    return np.sqrt(stream.heard(roll, start, stop) / length[..., None])


def _chord_so_far(onset: Ints, pitch: Ints) -> Singles:
    """The lower notes that are struck with each note, as one view."""
    classes = ROTATIONS[0, pitch % 12]
    earlier = classes.cumsum(axis=0) - classes
    chord: Singles = earlier - earlier[np.searchsorted(onset, onset)]
    return chord[:, None]


def _timing(onset: Ints, duration: Ints, place: Ints, bar: Ints) -> Singles:
    first, after = np.searchsorted(onset, onset), np.searchsorted(onset, onset, side="right")
    below = np.arange(len(onset)) - first
    wait = np.minimum(onset - onset[np.maximum(first - 1, 0)], 8 * BEAT)
    columns = [
        np.log2(duration / BEAT) / 2,
        np.log2(1 + wait / 3) / 2,
        place == 0,
        2 * place == bar,
        place / bar,
        bar % 9 == 0,  # triple or compound time
        below == 0,
        below / 3,
        (after - first) / 3,
    ]
    in_beat = place[:, None] % BEAT == np.arange(BEAT)
    return np.hstack([np.array(columns, dtype=np.float32).T, in_beat])


def _rhythm(stream: Stream, now: Ints, bar: Ints) -> list[Singles]:
    """A stream's attacks around `now`, and how its attacks and pitches differ from bars before.

    Parts that belong together repeat together and change together.
    """
    then = now[:, None] - bar[:, None] * BARS_BACK
    attacks = stream.struck(then[..., None] + NEARBY).astype(np.float32)  # (notes, 4, 25)
    pitches = stream.heard(SOUNDING, then - BEAT // 2, then + BEAT)
    moved, changed = (np.einsum("nbk->nb", abs(x[:, 1:] - x[:, :1])) for x in (attacks, pitches))
    return [attacks[:, 0], np.sqrt(moved / 2), np.sqrt(changed / (2 * BEAT))]

"""Seeded random songs, as awkward as the song model allows."""

import numpy as np

from music import QUARTER, Chord, KeySignature, Metre, Notes, Part, Song
from music.chords import QUALITIES

SIGNATURES = [(4, 4), (4, 4), (3, 4), (2, 4), (6, 8), (2, 2), (5, 4), (7, 8), (1, 4), (12, 8)]
SIGNATURES += [(1, 16), (3, 2), (9, 16)]
GRIDS = [QUARTER, QUARTER // 2, QUARTER // 3, QUARTER // 4, 1]  # the last is live playing


def random_song(seed):
    """Up to four parts of any pitches, with metre changes, cut bars, pickups and chord symbols."""
    rng = np.random.default_rng(seed)
    metres = _metres(rng)
    end = metres[-1].start + metres[-1].bar * int(rng.integers(1, 7))
    first_bar = min([metres[0].bar, *(metre.start for metre in metres[1:])])
    pickup = int(rng.choice([0, 0, first_bar // 2, first_bar]))
    start = first_bar - pickup if pickup else 0
    return Song(
        parts=tuple(_part(rng, start, end) for _ in range(rng.choice([0, 1, 1, 2, 2, 3, 4]))),
        metres=metres,
        keys=(KeySignature(0, int(rng.integers(-7, 8))),) * int(rng.integers(2)),
        chords=_chords(rng, end) if rng.random() < 0.4 else (),
        pickup=pickup,
    )


def _metres(rng):
    metres, start = [], 0
    for _ in range(rng.choice([1, 1, 2, 4])):
        metres.append(Metre(start, *SIGNATURES[rng.integers(len(SIGNATURES))]))
        start += int(metres[-1].bar * rng.choice([1, 2, 3, 0.5, 1.5]))
    return tuple(metres)


def _part(rng, start, end):
    count, grid = rng.choice([0, 1, 3, 20, 60]), rng.choice(GRIDS)
    onset = start + rng.integers(0, end - start, count) // grid * grid
    longest = rng.choice([QUARTER, 12 * QUARTER])
    duration = (rng.integers(0, longest, count) // grid + 1) * grid
    low, high = [(0, 128), (0, 8), (120, 128), (60, 80), (36, 72), (60, 80)][rng.integers(6)]
    notes = Notes(onset, duration, rng.integers(low, high, count))
    return Part("", notes, program=int(rng.integers(128)), drums=rng.random() < 0.2)


def _chords(rng, end):
    times = np.unique(rng.integers(0, end, 10) // (grid := rng.choice(GRIDS)) * grid).tolist()
    return tuple(
        Chord(start, stop, int(rng.integers(12)), str(rng.choice(list(QUALITIES))), bass)
        for start, stop in zip(times, [*times[1:], end], strict=True)
        for bass in [int(rng.integers(12)) if rng.random() < 0.3 else None]
        if rng.random() < 0.8
    )

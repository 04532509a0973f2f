"""Seeded tunes over chords, plain enough that anyone can hear which backing is whose."""

from dataclasses import replace

import numpy as np

from music import QUARTER, Notes, Part, Song

BAR = 4 * QUARTER
SCALE = [octave + step for octave in range(36, 96, 12) for step in (0, 2, 4, 5, 7, 9, 11)]
RHYTHMS = [(1, 1, 2), (1.5, 0.5, 1, 1), (2, 1, 1), (1, 0.5, 0.5, 2), (1, 1, 1, 1)]


def song(*parts):
    return Song(tuple(Part(f"Part {i + 1}", notes) for i, notes in enumerate(parts)))


def line(pitches, length=QUARTER):
    return song(Notes(np.arange(len(pitches)) * length, length, pitches))


def duet(seed, bars=16):
    """A tune that keeps to each bar's chord, and those chords broken over their roots."""
    rng = np.random.default_rng(seed)
    tune, backing, root, degree = [], [], 0, 23
    for bar in range(bars):
        at = bar * BAR
        for length in RHYTHMS[rng.integers(len(RHYTHMS))]:
            near = [d for d in range(20, 29) if (d - root) % 7 in (0, 2, 4) and d != degree]
            degree = min(near, key=lambda d, last=degree: abs(d - last) + 3 * rng.random())
            tune.append((at, length * QUARTER, SCALE[degree]))
            at += length * QUARTER
        backing.append((bar * BAR, BAR, SCALE[root]))
        for eighth, step in enumerate([7, 11, 9, 11] * 2):
            backing.append((bar * BAR + eighth * QUARTER // 2, QUARTER // 2, SCALE[root + step]))
        root = rng.choice([other for other in range(6) if other != root])
    return song(Notes(*np.transpose(tune))), song(Notes(*np.transpose(backing)))


def changed(original, change):
    parts = tuple(replace(part, notes=change(part.notes)) for part in original.parts)
    return replace(original, parts=parts)


def transposed(original, semitones):
    return changed(original, lambda notes: notes.transposed(semitones))


def delayed(original, ticks):
    return changed(original, lambda notes: notes.replace(onset=notes.onset + ticks))


def slowed(original, factor):
    return changed(
        original, lambda n: n.replace(onset=n.onset * factor, duration=n.duration * factor)
    )


def joined(*songs):
    return replace(songs[0], parts=tuple(part for each in songs for part in each.parts))


def drums(bars=16):
    hits = Notes(np.arange(4 * bars) * QUARTER, QUARTER, [36, 38] * 2 * bars)
    return Song((Part("Drums", hits, drums=True),))

"""Where a line wants a chord, and which of its notes each chord is built on.

The rules were learned from hymns, which move a beat at a time. So the other voices move on beats
whatever the line does, and its quicker notes pass over them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice.rules.collection import DOWNBEAT, ON_BEAT
from music import QUARTER, Bar, Chord, Notes, Song
from music.analysis.roll import piano_roll
from music.time import Floats, Ints

QUICKEST = 0.36  # seconds: voices that change faster than this gabble
SLACK = QUARTER // 8  # a played note may be this early or late


@dataclass(frozen=True, eq=False)
class Skeleton:
    """Columns with a row for each chord to be written."""

    start: Ints
    end: Ints
    beat: Ints  # DOWNBEAT or ON_BEAT
    pause: NDArray[np.bool_]  # whether a phrase ends here
    main: Ints  # the line's pitch that the chord is built on
    first: Ints  # its pitch as the chord begins
    before: Ints  # and the one that it had just before
    roll: Floats  # [chord, pitch]: the share of the time for which the line has each
    tones: NDArray[np.bool_]  # [chord, pitch class]: those of a chord that was asked for, or all
    root: Ints  # the bass of that chord, or -1

    def __len__(self) -> int:
        return len(self.start)


def skeleton(line: Notes, song: Song, chords: Sequence[Chord]) -> Skeleton:
    """`line` has one note at a time, and lies within the bars of `song`."""
    start, end = _spans(line, song, chords)
    edges = np.unique(np.concatenate([start, end]))
    roll = piano_roll(line, edges)[edges.searchsorted(start), :128]
    tones, root = np.ones((len(start), 12), dtype=bool), np.full(len(start), -1)
    for chord in chords:
        under = slice(*start.searchsorted([chord.start, chord.end]))
        root[under] = bass = chord.root if chord.bass is None else chord.bass
        tones[under] = np.isin(np.arange(12), [*chord.pitch_classes, bass])

    sounding = np.minimum(line.end.searchsorted(start + SLACK, side="right"), len(line) - 1)
    first = line.pitch[sounding]
    weight = roll * (1 + 3 * tones[:, np.arange(128) % 12])
    weight[np.arange(len(start)), first] *= 3
    main = np.where(roll.any(axis=1), weight.argmax(axis=1), first)
    before = line.pitch[np.maximum(line.onset.searchsorted(start - SLACK) - 1, 0)]
    bar_lines = [bar.start for bar in song.bars]
    beat = np.where(np.isin(start, bar_lines), DOWNBEAT, ON_BEAT)
    pause = _pauses(line, start, end)
    return Skeleton(start, end, beat, pause, main, first, before, roll, tones, root)


def _spans(line: Notes, song: Song, chords: Sequence[Chord]) -> tuple[Ints, Ints]:
    """A chord starts on each pulse where something happens, and is held through the others."""
    qpm, bars = song.tempos[0].qpm, song.bars
    pulses = [pulse for bar in bars for pulse in range(bar.start, bar.end, _pulse(bar, qpm))]
    changes = [chord.start for chord in chords if chord.start < bars[-1].end]
    edges = np.unique([*pulses, *changes, bars[-1].end])
    opens, closes = edges[:-1], edges[1:]
    sounds = line.onset.searchsorted(closes - SLACK) > line.end.searchsorted(opens + SLACK)
    struck = line.onset.searchsorted(opens - SLACK) < line.onset.searchsorted((opens + closes) // 2)
    sounds |= struck
    begins = struck | np.isin(opens, [*changes, *(bar.start for bar in bars)])
    begins = sounds & (begins | ~np.append(False, sounds[:-1]))
    if not begins.any():  # the whole line is over in a moment
        return line.onset[:1], line.end[-1:]
    stops = np.flatnonzero(np.append(begins | ~sounds, True))
    starts = np.flatnonzero(begins)
    start, end = edges[starts], edges[stops[stops.searchsorted(starts, side="right")]]
    if song.pickup:
        start[0] = max(start[0], min(bars[0].end - song.pickup, end[0] - 1))
    return start, end


def _pulse(bar: Bar, qpm: float) -> int:
    """The beat, or a group of beats where they are too quick to sing."""
    beat, beats = bar.metre.beat, bar.metre.bar // bar.metre.beat
    if beat >= QUARTER and 60 * beat / QUARTER / qpm >= QUICKEST:
        return beat
    return beat * (3 if beats % 3 == 0 else 2)


def _pauses(line: Notes, start: Ints, end: Ints) -> NDArray[np.bool_]:
    """Phrases end on a fermata, or on a note that the next is a long time after."""
    wait = np.diff(line.onset, append=line.end[-1])
    long = wait >= max(3 * np.median(wait), 2 * np.median(end - start))
    closing = line.onset[line.fermata | long]
    pause = np.zeros(len(start), dtype=bool)
    pause[np.minimum(end.searchsorted(closing + SLACK, side="right"), len(start) - 1)] = True
    pause[-1] = True
    return pause

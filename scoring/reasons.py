"""When a pair cannot be judged, and how to say so.

Parts can only share information that they have, for as long as they meet, and a part that copies
another predicts it perfectly while adding nothing.
"""

import numpy as np

from scoring.stream import BEAT, Bools, Stream

MOST_BEATS = 50_000
FEWEST_NOTES = 4  # a whole note in each of four bars
FEWEST_BEATS = 8
LONGEST_ECHO = 16 * BEAT
COPIED_SHARE = 0.85

TOO_LONG = "This is too long to judge in one go. Choose a shorter stretch."
SILENT = "One side is silent. It takes two parts to have a conversation."
DRUMS = "One side is only drums. The score listens to pitches, so add a tune, bass or chords."
FEW_NOTES = "One side has too few notes to judge. Give it more to play."
ONE_PITCH = "One side stays on a single note, so it has nothing to tell the other."
APART = "The two sides do not play together for long enough to judge. Try four bars or more."
COPY = "One side just copies the other. Give it something of its own to say."


def objection(a: Stream, b: Stream) -> str | None:
    """Why two streams cannot be judged, or None if they can."""
    if min(len(a.events), len(b.events)) < FEWEST_NOTES:
        return FEW_NOTES
    if any(np.ptp(stream.events[:, 2] % 12) == 0 for stream in (a, b)):
        return ONE_PITCH
    if together(a, b, max(a.beats, b.beats)).sum() < FEWEST_BEATS:
        return APART
    return COPY if _is_copy(a, b) else None


def together(a: Stream, b: Stream, beats: int) -> Bools:
    """The beats in which one plays and the other is at most two beats away, as in taking turns."""
    plays = a.playing(beats), b.playing(beats)
    near = [np.convolve(playing, np.ones(5))[2:-2] > 0 for playing in plays]
    return plays[0] & near[1] | plays[1] & near[0]


def _is_copy(a: Stream, b: Stream) -> bool:
    """Whether, at some transposition and delay, nearly every note of each is in the other."""
    fewer, more = sorted([len(a.events), len(b.events)])
    if 2 * fewer < more:
        return False
    size = 1 << (max(a.beats, b.beats) * BEAT + LONGEST_ECHO).bit_length()
    rolls = np.zeros((2, 12, size))
    for roll, stream in zip(rolls, (a, b), strict=True):
        roll[stream.events[:, 2] % 12, stream.events[:, 0]] = 1
    spectra = np.fft.rfft2(rolls)
    delays = np.arange(-LONGEST_ECHO, LONGEST_ECHO + 1)  # of b behind a
    shared = np.fft.irfft2(spectra[0].conj() * spectra[1])[:, delays].max(axis=0).round()
    # An echo runs out of time before it has repeated the last notes, so those do not count.
    end = max(a.events[-1, 0], b.events[-1, 0])
    due = np.maximum(
        np.searchsorted(a.events[:, 0], end - delays, side="right"),
        np.searchsorted(b.events[:, 0], end + delays, side="right"),
    )
    return bool((shared >= np.maximum(COPIED_SHARE * due, more / 2)).any())

"""Change of key and mode. A note keeps its degree of the scale, and a dominant its leading tone."""

from functools import cache

import numpy as np

from lattice.fragments.scales import INTERVALS, MAJOR, QUALITY_NAMES
from lattice.fragments.segments import NO_BASS, Segments
from music import Key
from music.pitch import Mode
from music.ranges import fold_into_midi
from music.time import Ints

FIFTH, SIXTH, SUBTONIC, LEADING_TONE = 7, 9, 10, 11

# Where the third, sixth and seventh degrees go when the mode becomes this one.
DEGREE_MOVES: dict[Mode, dict[int, int]] = {
    "major": {3: 4, 8: 9, 10: 11},
    "minor": {4: 3, 9: 8, 11: 10},
}


def key_shift(source: Key, target: Key) -> int:
    """The fewest semitones that take one key's tonic to the other's."""
    return (target.tonic - source.tonic + 6) % 12 - 6


def degree_in_mode(degree: int, source: Mode, target: Mode) -> int:
    return degree if source == target else DEGREE_MOVES[target].get(degree, degree)


@cache
def chord_in_mode(
    degree: int, quality: int, bass: int, source: Mode, target: Mode
) -> tuple[int, int, int]:
    """The root, quality and named bass of the chord on the same degrees in another mode."""
    if source == target:
        return degree, quality, bass
    # A whole bar of a diminished triad would sour a pop song, so ♭VII stays, as it does in rock.
    if degree == SUBTONIC and target == "major" and INTERVALS[quality][:3] == INTERVALS[MAJOR]:
        return degree, quality, bass
    tones = [(degree + step) % 12 for step in INTERVALS[quality]]
    dominant = degree in (FIFTH, LEADING_TONE) and LEADING_TONE in tones
    moved = [
        t if dominant and t == LEADING_TONE else degree_in_mode(t, source, target) for t in tones
    ]
    shape = tuple((tone - moved[0]) % 12 for tone in moved)
    if shape in INTERVALS and QUALITY_NAMES[INTERVALS.index(shape)] != "augmented":
        quality = INTERVALS.index(shape)
    if bass in tones:
        bass = (moved[0] + INTERVALS[quality][tones.index(bass)]) % 12
    elif bass != NO_BASS:
        bass = degree_in_mode(bass, source, target)
    return moved[0], quality, bass


def line_in_key(
    pitch: Ints, onset: Ints, source: Key, target: Key, chords: Segments | None
) -> Ints:
    """A melody or a bass, counted from its own tonic, as MIDI pitches in another key.

    A note that its chord needs stays as it was, and so does a leading tone that rises to the tonic.
    A sixth beside such a leading tone stays too, as in the melodic minor scale.
    """
    own = pitch + source.tonic + key_shift(source, target)
    if source.mode != target.mode:
        degree = pitch % 12
        moves = np.array(
            [degree_in_mode(step, source.mode, target.mode) - step for step in range(12)]
        )
        moved = own + moves[degree]
        needed = free = np.ones(len(own), dtype=np.bool_)
        if chords:
            at = chords.at(onset)
            free, needed = chords.member(at, moved) < 0, chords.member(at, own) >= 0
        rises = (degree == LEADING_TONE) & (np.diff(own, append=0) == 1)
        stays = free & (rises | needed & (chords is not None))
        leads = np.pad(stays & (degree == LEADING_TONE), 1)
        stays |= free & (degree == SIXTH) & (leads[:-2] | leads[2:])
        own = np.where(stays, own, moved)
    return fold_into_midi(own)

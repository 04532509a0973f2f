"""The textbook's laws, as tests on chords in a row.

Each yields cases: some voices, the rows at which the law applies to them, and those at which they
break it. A law about motion is broken at the chord where the voices arrive. The licences are those
that the training chorales take.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from lattice.teaching.chords import (
    DOMINANTS,
    HARMONIES,
    OTHER_SEVENTHS,
    THIRDS,
    TRIADS,
    Chords,
    Mask,
    after,
    before,
    roots,
)
from music.time import Ints

RANGES = ((60, 81), (55, 74), (48, 69), (38, 62))
STEP = 2
OCTAVE = 12
CHOIR = (0, 1, 2, 3)

HARMONY, DOMINANT, OTHER_SEVENTH = roots(*HARMONIES), roots(*DOMINANTS), roots(*OTHER_SEVENTHS)
MAJOR_SEVENTH, BARE = roots((0, 4, 7, 11)), roots((0, 7), (0,))
CONSONANT, MAJOR = roots(*TRIADS[:2], *THIRDS), roots(TRIADS[0], THIRDS[0], *DOMINANTS)


class Case(NamedTuple):
    voices: tuple[int, ...]
    applies: Mask
    breaks: Mask  # it means nothing where the law does not apply


Cases = Iterator[Case]


def voice_range(chords: Chords) -> Cases:
    for voice, (low, high) in enumerate(RANGES):
        line = chords.as_sung[:, voice]
        held = chords.linked[:, voice] & (chords.move[:, voice] == 0) & ~chords.on_beat
        yield Case((voice,), chords.written[:, voice] & ~held, (line < low) | (line > high))


def crossing(chords: Chords) -> Cases:
    """It is marked once, where it begins. Two lines may slip past each other by step off the
    beat, or cross into a triad to escape parallels."""
    uncrossed = _perfect_parallels(chords, -np.sort(-chords.pitch))
    spared = uncrossed > _perfect_parallels(chords, chords.pitch)
    escapes = (spared | after(spared)) & (CONSONANT[chords.notes] >= 0)
    steps = chords.linked & (abs(chords.move) <= STEP)
    for upper, lower in combinations(CHOIR, 2):
        # Voices that are not neighbours are compared only while those between them are blank.
        both = chords.written[:, upper] & chords.written[:, lower]
        both &= ~chords.written[:, upper + 1 : lower].any(axis=1)
        crossed = both & (chords.pitch[:, upper] < chords.pitch[:, lower])
        slips = steps[:, upper] & steps[:, lower] & ~chords.on_beat
        goes_on = chords.follows & before(crossed)
        yield Case((upper, lower), both & ~goes_on, crossed & ~slips & ~escapes)


def spacing(chords: Chords) -> Cases:
    for upper, lower in pairwise(CHOIR[:-1]):
        both = chords.written[:, upper] & chords.written[:, lower]
        yield Case((upper, lower), both, chords.pitch[:, upper] - chords.pitch[:, lower] > OCTAVE)


def parallels(chords: Chords, interval: int) -> Cases:
    earlier = before(chords.pitch)
    for a, b in combinations(range(earlier.shape[1]), 2):
        leave = (chords.move[:, a] != 0) & (chords.move[:, b] != 0)
        leave &= abs(earlier[:, a] - earlier[:, b]) % OCTAVE == interval
        yield Case((a, b), leave, chords.move[:, a] == chords.move[:, b])


def seventh(chords: Chords) -> Cases:
    """A seventh may be held, but when it moves it falls a step. Off the beat, only a dominant's
    counts."""
    root, rows = DOMINANT[chords.notes], np.arange(len(chords.pitch))
    root = np.where((root < 0) & chords.on_beat, OTHER_SEVENTH[chords.notes], root)
    note = np.where(root < 0, -1, (root + 10 + (MAJOR_SEVENTH[chords.notes] >= 0)) % OCTAVE)
    triad, bass = CONSONANT[chords.notes] >= 0, chords.move[:, -1]
    # V4/3 goes to I6 with its seventh rising in tenths above the bass.
    tenths = (
        before(chords.pitch[:, -1] % OCTAVE == (note + 9) % OCTAVE) & (bass > 0) & (bass <= STEP)
    )
    for voice in CHOIR:
        line, move = chords.pitch[:, voice], chords.move[:, voice]
        has = chords.whole & (line % OCTAVE == note)
        # Held into a plain triad, it is a seventh no longer.
        since = np.maximum(chords.began[:, voice], np.maximum.accumulate(np.where(triad, rows, 0)))
        owes = np.maximum.accumulate(np.where(has, rows, -1)) >= since
        falls = (move < 0) & (move >= -STEP)
        rises = (move > 0) & (move <= STEP)
        # It may be passing up a scale, turn before it falls, or go on in another voice.
        passes = rises & (before(rises & ~chords.on_beat) | tenths)
        turn = move + chords.next_move[:, voice]
        turns = ~chords.on_beat & (turn < 0) & (turn >= -STEP)
        handed_on = (note == before(line) % OCTAVE) & (note >= 0)
        applies = before(owes) & (move != 0) & ~chords.opens
        yield Case((voice,), applies, ~(falls | passes | turns | handed_on))


def harmony(chords: Chords) -> Cases:
    """On the beat the notes make a chord, once those that are about to resolve have done so."""
    fits = (HARMONY[chords.notes] >= 0) | (BARE[chords.notes] >= 0)
    coming = np.take_along_axis(chords.move, chords.began, axis=0)
    leaving = chords.next_move
    # A note that may be outside the chord leaves by step, and was held over or came by step.
    loose = (leaving != 0) & (abs(leaving) <= STEP)
    loose &= chords.linked & ((chords.move == 0) | (abs(coming) <= STEP))
    resolved = np.where(loose, 1 << (chords.pitch + leaving) % OCTAVE, chords.bits)
    for chosen in (*combinations(CHOIR, 1), *combinations(CHOIR, 2)):
        notes = np.where(np.isin(CHOIR, chosen), resolved, chords.bits)
        fits |= HARMONY[np.bitwise_or.reduce(notes, axis=1)] >= 0
    # Until the next chord is written, nobody can tell whether a note will resolve.
    waiting = after(chords.follows) & ~after(chords.whole) & (chords.move == 0).any(axis=1)
    yield Case(CHOIR, chords.whole & chords.on_beat & ~(waiting & chords.follows), ~fits)


def third(chords: Chords) -> Cases:
    yield Case(CHOIR, chords.whole & chords.on_beat, BARE[chords.notes] >= 0)


def doubled_leading_note(chords: Chords) -> Cases:
    leading, dominant = chords.music.degree == 11, _is_dominant(chords) & chords.on_beat
    for a, b in combinations(CHOIR, 2):
        first = leading[:, a] & ~leading[:, :a].any(axis=1)
        yield Case((a, b), dominant & first, leading[:, b])


def leading_note(chords: Chords) -> Cases:
    """Only the outer voices must resolve it."""
    home = CONSONANT[chords.notes] == chords.tonic
    resolves = before(_is_dominant(chords)) & home & chords.whole & ~chords.opens
    for voice in (0, 3):
        had = before(chords.music.degree[:, voice]) == 11
        yield Case((voice,), resolves & had, chords.move[:, voice] != 1)


def leaps(chords: Chords) -> Cases:
    """Tritones, sevenths and anything over an octave are hard to sing. The bass may fall a
    diminished fifth."""
    for voice in CHOIR:
        move = chords.move[:, voice]
        awkward = np.isin(abs(move), (6, 10, 11)) | (abs(move) > OCTAVE)
        licensed = (move == -6) & (voice == CHOIR[-1])
        yield Case((voice,), (move != 0) & ~chords.opens, awkward & ~licensed)


def cadence(chords: Chords) -> Cases:
    rests = CONSONANT[chords.notes] == chords.pitch[:, -1] % OCTAVE
    yield Case(CHOIR, chords.whole & chords.closes, ~rests)


def tune_leaps(chords: Chords) -> Cases:
    yield Case((0,), chords.move[:, 0] != 0, abs(chords.move[:, 0]) > STEP)


def tune_home(chords: Chords) -> Cases:
    yield Case((0,), chords.whole & chords.closes, chords.music.degree[:, 0] != 0)


def tune_within(chords: Chords, notes: tuple[int, ...]) -> Cases:
    """`notes` are pitch classes. A minor tune may also raise its sixth and seventh."""
    line = chords.pitch[:, 0] % OCTAVE
    raised = (chords.music.minor > 0) & np.isin(line, (6, 8)) & (len(notes) == 7)
    yield Case((0,), chords.whole, ~(np.isin(line, notes) | raised))


def _perfect_parallels(chords: Chords, pitch: Ints) -> Ints:
    """How many pairs of voices would arrive at each row in fifths or octaves, with these notes."""
    move = pitch - before(pitch)
    upper, lower = np.triu_indices(pitch.shape[1], 1)
    perfect = np.isin(abs(pitch[:, upper] - pitch[:, lower]) % OCTAVE, (0, 7))
    together = (move[:, upper] == move[:, lower]) & (move[:, upper] != 0)
    return np.asarray((perfect & together).sum(axis=1) * chords.linked.all(axis=1))


def _is_dominant(chords: Chords) -> Mask:
    return np.asarray(chords.whole & (MAJOR[chords.notes] == (chords.tonic + 7) % OCTAVE))

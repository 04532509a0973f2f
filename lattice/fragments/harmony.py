"""The chords and bass of a recomposition, in its key and its bars."""

import numpy as np

from lattice.fragments.concessions import Concession, concede
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Bass, Harmony
from lattice.fragments.scales import chord_in_mode, degree_in_mode, tonic_quality
from lattice.fragments.segments import NO_BASS, Segments, cover, segment
from lattice.fragments.table import locate
from lattice.fragments.timing import lay_over
from music import Key, Notes
from music.analysis.chords import find_chords
from music.time import Ints

STOCK_DEGREES = (0, 9, 5, 7)  # I vi IV V, for when nothing suggests a chord


def key_shift(source: Key, target: Key) -> int:
    """The fewest semitones that take one key's tonic to the other's."""
    return (target.tonic - source.tonic + 6) % 12 - 6


def place_harmony(harmony: Harmony, frame: Frame) -> Segments:
    own, modes = harmony.segments, (harmony.frame.key.mode, frame.key.mode)
    pairs = zip(own.root.tolist(), own.quality.tolist(), strict=True)
    root, quality = np.array([chord_in_mode(*pair, *modes) for pair in pairs]).T
    moved = own.replace(root=root, quality=quality)
    # A named bass stays the same tone of its chord where it can.
    rows = np.arange(len(own))
    same_tone = (own.member(rows, own.bass) >= 0) & (moved.member(rows, own.bass) >= 0)
    bass = np.where((own.bass == NO_BASS) | same_tone, own.bass, _in_mode(own.bass, harmony, frame))
    row, start, end = lay_over(harmony.frame, frame).place(own.start, own.end)
    placed = moved.replace(bass=bass)[row].replace(start=start, end=end)
    return cover(placed.transposed(frame.key.tonic), frame)


def _in_mode(pitch: Ints, fragment: Harmony | Bass, frame: Frame) -> Ints:
    modes = fragment.frame.key.mode, frame.key.mode
    moves = np.array([degree_in_mode(degree, *modes) - degree for degree in range(12)])
    return np.asarray(pitch + moves[pitch % 12])


def place_bass(bass: Bass, frame: Frame) -> Notes:
    row, onset, end = lay_over(bass.frame, frame, bass.notes.onset[0]).place(
        bass.notes.onset, bass.notes.end
    )
    tonic = bass.frame.key.tonic + key_shift(bass.frame.key, frame.key)
    pitch = _in_mode(bass.notes.pitch[row], bass, frame) + tonic
    return Notes(onset, end - onset, pitch + 12 * (pitch < 0) - 12 * (pitch > 127))


def implied_harmony(tune: Notes, bass: Notes, frame: Frame) -> Segments:
    """The chords that a tune and a bass suggest, or a stock round of chords without either."""
    if len(tune) or len(bass):
        return segment(find_chords(tune, bass, frame.bars, frame.key), frame)
    key, count = frame.key, len(frame.bars)
    degrees = [STOCK_DEGREES[max(bar.number - 1, 0) % 4] for bar in frame.bars[:-1]] + [0]
    major = Key.on(key.tonic, "major")
    triads = [(d, tonic_quality(Key(0, "minor") if d == 9 else major)) for d in degrees]
    root, quality = np.array([chord_in_mode(*triad, "major", key.mode) for triad in triads]).T
    plain = np.full(count, NO_BASS), np.ones(count, dtype=np.bool_)
    return Segments(frame.edges[:-1], frame.edges[1:], root, quality, *plain).transposed(key.tonic)


def fit_bass(line: Notes, chords: Segments, frame: Frame) -> tuple[Ints, list[Concession]]:
    """The pitch of a bass line in each segment, or `NO_BASS` where it rests.

    A note outside the chord moves to the nearest tone inside it, or to a root almost as near.
    """
    if not len(line):
        return np.full(len(chords), NO_BASS), []
    row = locate(line.onset, chords.start)
    sounds = (row >= 0) & (line.end[row] > chords.start)
    options = line.pitch[row, None] + np.array([0, -1, 1, -2, 2, -3, 3])
    member = chords.member(np.arange(len(chords))[:, None], options)
    cost = np.where(member < 0, np.inf, np.array([-9, 1, 1, 2, 2, 3, 3]) + 1.5 * member)
    choice = cost.argmin(axis=1)
    pitch = np.where(sounds, options[np.arange(len(chords)), choice].clip(0, 127), NO_BASS)
    moved = chords.start[sounds & (choice > 0)]
    return pitch, concede(frame, moved, "bass", "bass note", "moved to fit the chord")

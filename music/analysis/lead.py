"""Which part carries the tune, and which of its notes are the tune.

Parts are compared by a linear model of how they move, after Rizo, Ponce de León, Pérez-Sancho,
Pertusa and Iñesta, "A pattern recognition approach for melody track selection in MIDI files"
(ISMIR 2006). Names and order only add to that score.
"""

import re

import numpy as np
from numpy.typing import NDArray

from music.analysis.weights import weights
from music.notes import Notes
from music.song import Song
from music.time import QUARTER, Floats, Ints

# What a name adds to a part's log-odds. The first pattern that matches counts.
NAME_HINTS = (
    (re.compile(r"counter|backing|accomp|harmony|chord|left hand|\bbass\b|\bpad\b", re.I), -4.0),
    (re.compile(r"melod|\btune\b", re.I), 12.0),
    (re.compile(r"\b(2|3|4|5|ii|iii)\b", re.I), 0.0),
    (re.compile(r"\blead\b|vocal|voice|sopran|right hand|violino? (1|i)\b", re.I), 6.0),
)
FIRST_PART_HINT = 0.4


def find_lead(song: Song) -> int | None:
    """The index of the part that carries the tune, or None where no part has pitched notes."""
    parts = pitched_parts(song)
    if len(parts) < 2:
        return parts[0] if parts else None
    score = lead_features(song) @ weights("lead")
    score += [_name_hint(song.parts[index].name) for index in parts]
    score[0] += FIRST_PART_HINT
    return parts[int(score.argmax())]


def pitched_parts(song: Song) -> list[int]:
    return [index for index, part in enumerate(song.parts) if len(part.notes) and not part.drums]


def lead_features(song: Song) -> Floats:
    """[pitched part, feature]: what the notes say about each part."""
    rows = np.array([_describe(song.parts[index].notes, song.end) for index in pitched_parts(song)])
    height = rows[:, 0]
    return np.column_stack([rows, height == height.max(), height == height.min()])


def _name_hint(name: str) -> float:
    return next((hint for pattern, hint in NAME_HINTS if pattern.search(name)), 0.0)


def _describe(notes: Notes, end: int) -> list[float | np.floating]:
    top = _highest_at_onset(notes)
    pitch, onset = notes.pitch[top], notes.onset[top]
    gap = np.diff(onset, append=notes.end.max())
    move = np.abs(np.diff(pitch, prepend=pitch[0]))
    height = (pitch.mean() - 70) / 12
    pace = np.log2(np.median(gap) / QUARTER)
    presence = np.minimum(gap, 2 * QUARTER).sum() / end
    shares = np.bincount(pitch)[np.unique(pitch)] / len(pitch)
    rests = gap - notes.duration[top]
    thickness = np.log(len(notes) / len(pitch))
    return [
        height,
        height**2,
        pace,
        pace**2,
        presence,
        np.log(presence),
        pitch.std() / 12,
        -(shares * np.log2(shares)).sum(),
        thickness,
        np.sqrt(thickness),
        np.ptp(pitch) / 12,
        min(onset[0] / (16 * QUARTER), 1),  # waits for an introduction
        min((end - notes.end.max()) / (16 * QUARTER), 1),
        np.sqrt(np.mean((rests >= QUARTER // 2) & (rests < 4 * QUARTER))),  # breaths
        np.sqrt(np.mean(rests >= 4 * QUARTER)),
        np.sqrt(np.mean(gap < QUARTER // 4)),  # too quick to sing
        np.mean(notes.duration[top] > gap + QUARTER // 8),  # notes that ring on under the next
        np.minimum(notes.duration[top] / gap, 1).mean(),  # legato
        np.mean(move == 0),
        np.mean((move == 1) | (move == 2)),
        np.mean(move > 7),
        np.mean(np.diff(gap, prepend=gap[0]) != 0),  # variety of rhythm
    ]


def _highest_at_onset(notes: Notes) -> NDArray[np.bool_]:
    return np.diff(notes.onset, append=np.iinfo(np.int64).max) > 0


def top_line(notes: Notes, accompanies_itself: bool) -> NDArray[np.bool_]:
    """Which of a part's notes are its tune: at most one for each onset.

    A note is left out when it starts under a held note of the tune. In a part that accompanies
    itself, as a solo piano does, so is one that carries the accompaniment on while the tune rests.
    """
    line = _highest_at_onset(notes)
    rows = np.flatnonzero(line)
    held_pitch = held_until = 0
    columns = (rows, notes.onset[rows], notes.end[rows], notes.pitch[rows])
    for row, onset, end, pitch in zip(*(column.tolist() for column in columns), strict=True):
        # Legato playing overlaps a little, so the held note must cover most of this one.
        if pitch < held_pitch and held_until - onset > max(0.75 * (end - onset), QUARTER // 8):
            line[row] = False
        else:
            held_pitch, held_until = pitch, end
    if accompanies_itself and line.sum() < 0.8 * len(notes):
        line &= ~_nearer_the_rest(notes, line)
    return line


def _nearer_the_rest(notes: Notes, line: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Notes far below the tune around them, and within the reach of the notes beneath it."""
    tune = _running(notes.pitch[line], notes.onset[line], notes.onset, 0.7)
    rest = _running(notes.pitch[~line], notes.onset[~line], notes.onset, 0.8)
    return (notes.pitch <= rest + 1) & (notes.pitch < tune - 7)


def _running(pitch: Ints, onset: Ints, at: Ints, quantile: float) -> Ints:
    """A quantile of the 17 pitches around each of the times `at`."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(pitch, 8, mode="reflect"), 17)
    level: Ints = np.sort(windows, axis=1)[:, round(16 * quantile)]
    return level[np.minimum(np.searchsorted(onset, at), len(level) - 1)]

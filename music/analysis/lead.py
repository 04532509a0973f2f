"""Which part carries the tune.

Parts are compared by a linear model of how they move, after Rizo, Ponce de León, Pérez-Sancho,
Pertusa and Iñesta, "A pattern recognition approach for melody track selection in MIDI files"
(ISMIR 2006), and of how often each has the tune bar by bar. Names and order only add to that
score.
"""

import re

import numpy as np

from music.analysis.line import highest_at_onset
from music.analysis.line import top_line as top_line
from music.analysis.turns import Turn, follow_tune, tune_odds
from music.analysis.weights import weights
from music.notes import Notes
from music.song import Song
from music.time import QUARTER, Floats

NAMED_TUNE = 12.0
# What a name adds to a part's log-odds. The first pattern that matches counts.
NAME_HINTS = (
    (re.compile(r"counter|backing|accomp|harmony|chord|left hand|\bbass\b|\bpad\b", re.I), -4.0),
    (re.compile(r"melod|\btune\b", re.I), NAMED_TUNE),
    (re.compile(r"\b(2|3|4|5|ii|iii)\b", re.I), 0.0),
    (re.compile(r"\blead\b|vocal|voice|sopran|right hand|violino? (1|i)\b", re.I), 6.0),
)
FIRST_PART_HINT = 0.4
MOST_PARTS = 24


def find_lead(song: Song) -> int | None:
    """The index of the part that carries the tune, or None where no part has pitched notes."""
    return find_tune(song)[0]


def find_tune(song: Song) -> tuple[int | None, tuple[Turn, ...]]:
    """The lead, and the passages in which another part has the tune."""
    parts = candidates(song)
    if len(parts) < 2:
        return (parts[0] if parts else None), ()
    odds = tune_odds(song, parts)
    hints = np.array([_name_hint(song.parts[index].name) for index in parts])
    score = lead_features(song, parts, odds) @ weights("lead") + hints
    score[0] += FIRST_PART_HINT
    best = int(score.argmax())
    # What is named as the tune passes only to another such part, and never to a named backing.
    allowed = (hints > 0) if hints[best] >= NAMED_TUNE else (hints >= 0)
    rivals = {part: odds[row] for row, part in enumerate(parts) if allowed[row] or row == best}
    return parts[best], follow_tune(song, rivals, parts[best])


def pitched_parts(song: Song) -> list[int]:
    return [index for index, part in enumerate(song.parts) if len(part.notes) and not part.drums]


def candidates(song: Song) -> list[int]:
    """The pitched parts, or in a very large score the busiest, with those named as tunes first."""

    def promise(index: int) -> tuple[bool, int]:
        return _name_hint(song.parts[index].name) > 0, len(song.parts[index].notes)

    return sorted(sorted(pitched_parts(song), key=promise)[-MOST_PARTS:])


def lead_features(song: Song, parts: list[int], odds: Floats) -> Floats:
    """[part, feature]: what the notes say about each part, and what its `tune_odds` do."""
    rows = np.array([_describe(song.parts[index].notes, song.end) for index in parts])
    height = rows[:, 0]
    tuneful = np.nansum(1 / (1 + np.exp(-odds)), axis=1)  # in about this many bars
    share = tuneful / tuneful.sum()
    return np.column_stack(
        [rows, height == height.max(), height == height.min(), 4 * share, np.log(share)]
    )


def _name_hint(name: str) -> float:
    return next((hint for pattern, hint in NAME_HINTS if pattern.search(name)), 0.0)


def _describe(notes: Notes, end: int) -> list[float | np.floating]:
    top = highest_at_onset(notes)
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

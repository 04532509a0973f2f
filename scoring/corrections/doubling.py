"""Find a melody that has been left inside a candidate, as a track or within one."""

from dataclasses import replace

import numpy as np

from music import Part, Song
from music.time import Ints
from scoring import echoes
from scoring.corrections.moves import FACTORS, Move, nearest
from scoring.stream import Bools, rows

FEWEST_NOTES = 8
FOUND_SHARE = 0.9  # of the melody's notes, while the part lasts
WHOLE_TRACK = 0.85  # a part with this share of melody is the melody, slips and all


def without_melody(candidate: Song, melody: Song) -> tuple[Song, Move | None]:
    """The candidate less the melody, and the move that lines that melody up, if it is there."""
    tune = rows(melody.pitched)
    parts, moves = [], []
    for part in candidate.parts:
        if found := _find(tune, part):
            move, doubled = found
            moves.append(move)
            if doubled.mean() < WHOLE_TRACK:
                parts.append(replace(part, notes=part.notes[~doubled]))
        else:
            parts.append(part)
    if not moves:
        return candidate, None
    return replace(candidate, parts=tuple(parts)), min(moves, key=lambda move: move.faults)


def _find(tune: Ints, part: Part) -> tuple[Move, Bools] | None:
    """The move that lays a part on the tune, and which of its notes are then the tune's."""
    if part.drums or min(len(tune), len(part.notes)) < FEWEST_NOTES:
        return None
    written = rows(part.notes)
    for factor in FACTORS:
        notes = Move(factor).of(written)
        for echo in dict.fromkeys([echoes.Echo(0, 0), echoes.likeliest(tune, notes)]):
            due = tune[tune[:, 0] + echo.delay <= notes[-1, 0] + 1]
            if len(due) < FEWEST_NOTES or echoes.recurs(due, notes, echo).mean() < FOUND_SHARE:
                continue
            move = Move(factor, -echo.delay, nearest(-echo.interval))
            doubled = _doubled(due, move.of(written))
            if doubled.sum() >= FOUND_SHARE * len(due):
                return move, doubled
    return None


def _doubled(tune: Ints, notes: Ints) -> Bools:
    """The notes that play the tune in one octave and for about as long, as chords do not."""
    keys = notes[:, 0] + notes[:, 2] * 2**40
    order = np.lexsort((notes[:, 1], keys))
    best = np.zeros(len(notes), dtype=np.bool_)
    for octave in (0, 12, -12, 24, -24):
        wanted = tune[:, 0] + (tune[:, 2] + octave) * 2**40
        first, last = keys[order].searchsorted([wanted - 1, wanted + 2])
        doubled = np.zeros(len(notes), dtype=np.bool_)
        for place in (last - 1, first):  # another voice may strike the same key
            match = order[np.minimum(place, len(notes) - 1)]
            alike = (first < last) & (abs(notes[match, 1] - tune[:, 1]) <= 1 + tune[:, 1] / 3)
            doubled[match[alike]] = True
            last = np.where(alike, first, last)
        best = max(best, doubled, key=np.count_nonzero)
    return best

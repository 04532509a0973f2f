"""Guess at moves that would line a candidate up, and offer one only if the model is convinced."""

import numpy as np

from music import Song
from music.time import Ints
from scoring import reasons
from scoring.corrections import correction
from scoring.corrections.correction import Correction
from scoring.corrections.doubling import without_melody
from scoring.corrections.moves import Move, guesses
from scoring.measure import measure
from scoring.score import FLOOR, summed
from scoring.stream import BEAT, bar_lines, rows
from scoring.stretch import Stretch
from scoring.weights import Weights

OPENING = 64 * BEAT  # how much of the melody is listened to

# Evidence is a flow score times the root of the number of beats behind it.
FAULT = 5.0  # the price of each thing that a move changes
CONVINCING = 3.5  # what must be left


def notice(melody: Song, candidate: Song, weights: Weights = None) -> list[Correction]:
    """What seems amiss with a candidate, most often nothing. Apply the corrections in order."""
    if reasons.too_long(max(melody.end, candidate.end)) or reasons.missing(melody, candidate):
        return []
    backing, known = without_melody(candidate, melody)
    if not len(backing.pitched):
        return []  # it is only the melody, and its verdict says so
    move = _best_move(melody, rows(backing.pitched), known, weights)
    found = [correction.REMOVAL] if known else []
    if move.factor != 1:
        found.append(correction.stretch(move.factor))
    if move.shift:
        found.append(correction.shift(move.shift / BEAT, melody))
    if move.semitones:
        found.append(correction.transposition(move.semitones))
    return found


def _best_move(melody: Song, notes: Ints, known: Move | None, weights: Weights) -> Move:
    tune, lines = rows(melody.pitched), bar_lines(melody)
    first = min(int(lines.searchsorted(tune[0, 0], side="right")), len(lines) - 1) - 1
    last = min(int(lines.searchsorted(lines[first] + OPENING)), len(lines) - 1) - 1
    opening = Stretch.of(melody, (melody.bars[first].number, melody.bars[last].number))
    if known:  # the melody inside shows where the rest belongs, unless it is only an imitation
        evidence = _evidence(tune, notes, opening, [Move(), known], weights)
        return max(evidence, key=evidence.__getitem__)

    bar = max(int(lines[first + 1] - lines[first]), 1)
    silent_bars = int(notes[0, 0]) // bar * bar  # a count-in of any length
    moves = [Move(), Move(shift=-silent_bars)]
    moves += guesses(tune, notes, opening.start, opening.start + int(opening.lines[-1]), bar)
    evidence = _evidence(tune, notes, opening, moves, weights)
    return _choose(evidence, bar, silence=int(notes[0, 0]))


def _choose(evidence: dict[Move, float], bar: int, silence: int) -> Move:
    """The move that gains most once its faults are paid for, if that is convincing."""

    def worth(move: Move) -> float:
        oddness = (move.shift % bar != 0) + (move.shift % bar % BEAT != 0)
        # Any backing in the right key fits somewhere, so a shift needs silence to explain it.
        unexplained = not -silence <= move.shift <= 0
        return evidence[move] - FAULT * (move.faults + oddness / 2 + 1.5 * unexplained)

    best = max(evidence, key=worth)
    return best if worth(best) > CONVINCING else Move()


def _evidence(
    tune: Ints, notes: Ints, stretch: Stretch, moves: list[Move], weights: Weights
) -> dict[Move, float]:
    lead, _ = stretch.cut(tune)
    streams = {move: stretch.cut(move.of(notes))[0] for move in moves}
    usable = [move for move, stream in streams.items() if not reasons.objection(lead, stream)]
    measures = measure([(lead, streams[move]) for move in usable], weights)
    totals = dict.fromkeys(moves, FLOOR)
    for move, measured in zip(usable, measures, strict=True):
        totals[move] = summed(measured, stretch.lines, np.diff(stretch.lines)).total
    return {move: total * (stretch.lines[-1] / BEAT) ** 0.5 for move, total in totals.items()}

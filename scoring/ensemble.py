"""Who informs whom among the parts of one piece."""

from dataclasses import dataclass
from itertools import combinations

from music import Song
from scoring import reasons
from scoring.score import flows
from scoring.stream import Stream, bar_lines, rows
from scoring.weights import Weights

MOST_PARTS = 16


@dataclass(frozen=True)
class Matrix:
    parts: tuple[int, ...]  # indices into the song's parts
    # bits[i][j]: the bits a beat that hearing parts[i] saves in predicting parts[j]. None on the
    # diagonal, and for a pair that cannot be judged.
    bits: tuple[tuple[float | None, ...], ...]


def matrix(song: Song, weights: Weights = None) -> Matrix:
    """The flow each way between every two pitched parts, or the MOST_PARTS with most notes."""
    pitched = [i for i, part in enumerate(song.parts) if len(part.notes) and not part.drums]
    parts = sorted(sorted(pitched, key=lambda i: -len(song.parts[i].notes))[:MOST_PARTS])
    bits: list[list[float | None]] = [[None] * len(parts) for _ in parts]
    if not reasons.too_long(song.end):
        lines = bar_lines(song)
        streams = [Stream(rows(song.parts[i].notes), lines) for i in parts]
        every = combinations(range(len(parts)), 2)
        cells = [(i, j) for i, j in every if not reasons.objection(streams[i], streams[j])]
        found = flows([(streams[i], streams[j]) for i, j in cells], lines, weights)
        for (i, j), flow in zip(cells, found, strict=True):
            bits[i][j], bits[j][i] = flow.a_to_b, flow.b_to_a
    return Matrix(tuple(parts), tuple(map(tuple, bits)))

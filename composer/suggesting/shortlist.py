"""The passages that look as if they would fit, judged from sketches alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from composer.arrangement import Source
from composer.sketches import BAR, Sketch, metre_misfit, passages, pulse, tempo_misfit
from lattice.fragments import Kind
from music.time import Floats, Ints


class Need(NamedTuple):
    """How to tell from sketches that a kind of fragment may fit. Each is a sketch's field."""

    present: str  # empty where a bar has none of it
    hits: str  # its rhythm
    steps: tuple[str, str] | None = None  # its pitches, and the section's that they should match
    moving: str | None = None  # what should change from bar to bar
    paced: bool = False  # whether it is made for one tempo


NEEDS: dict[Kind, Need] = {
    "melody": Need("lead hits", "lead hits", ("lead steps", "chord steps"), "lead steps"),
    "contour": Need("lead hits", "lead hits", moving="lead steps"),
    "rhythm": Need("lead hits", "lead hits", paced=True),
    "harmony": Need("chord steps", "backing hits", ("chord steps", "lead steps"), "chord steps"),
    "bass": Need("bass steps", "backing hits", ("bass steps", "chord steps"), "bass steps"),
    "texture": Need("backing hits", "backing hits", paced=True),
    "drums": Need("drum hits", "drum hits", paced=True),
    "dynamics": Need("loudness", "backing hits", moving="loudness"),
    "form": Need("notes", "lead hits"),
}
LISTED = 1000
COMPARED = 32  # bars of the section
# Agreement runs from 0 to 1, and these are set against it.
METRE, TEMPO, SHORT, AGAIN = 0.4, 0.15, 0.1, 0.08
STILL = 0.3  # for a passage that never moves, and so agrees with too much


def shortlist(
    kind: Kind, rest: Sketch, lengths: Sequence[int], sketches: Mapping[str, Sketch]
) -> Iterator[Source]:
    """Passages of about these `lengths`, the likeliest to fit the `rest` of a section first."""
    need, songs, options, offset = NEEDS[kind], [], [], 0
    for song, rows in sketches.items():
        found = passages(rows, need.present, *lengths)
        options += [(offset + at, at, size) for at, size in found]
        songs += [song] * len(found)
        offset += len(rows)
    if not options:
        return
    bars = np.frombuffer(b"".join(rows.data for rows in sketches.values()), BAR)
    row, first, size = np.array(options).T
    merit = _merits(kind, bars, rest[:COMPARED], row, size) + SHORT * size / max(lengths)

    # A song's best passage comes first, and its others count for less. Last come those that
    # overlap a better one, and those of the very same merit, as a repeat or a copy has.
    listed = np.argsort(-merit, kind="stable")[:LISTED]
    taken, seen = defaultdict[str, list[range]](list), set[float]()
    for at in listed.tolist():
        span, better = range(row[at], row[at] + size[at]), taken[songs[at]]
        worth = round(float(merit[at]), 6)
        if worth in seen or any(span.start in b or b.start in span for b in better):
            merit[at] -= 1
        else:
            merit[at] -= AGAIN * len(better)
            better.append(span)
        seen.add(worth)
    for at in listed[np.argsort(-merit[listed], kind="stable")].tolist():
        yield Source(song=songs[at], bars=(int(first[at]) + 1, int(first[at] + size[at])))


def _merits(kind: Kind, bars: Sketch, rest: Sketch, row: Ints, size: Ints) -> Floats:
    """For each passage, `size` of the `bars` from `row`, looped under the section."""
    need, along = NEEDS[kind], np.arange(len(rest))
    misfit = METRE * metre_misfit(bars, rest) + TEMPO * need.paced * tempo_misfit(bars, rest)
    looped = row[:, None] + along % size[:, None]
    merit = (_agreement(need, bars, rest)[looped, along] - misfit[looped]).mean(axis=1)
    if need.moving:
        values = bars[need.moving].reshape(len(bars), -1)
        moves = np.append(0, np.abs(np.diff(values, axis=0)).sum(axis=1) > 0.5).cumsum()
        merit -= STILL * (moves[row + size - 1] == moves[row])
    return np.asarray(merit)


def _agreement(need: Need, bars: Sketch, rest: Sketch) -> Floats:
    """[bar of the library, bar of the section]: in pitch where there is any, or else in rhythm."""
    if need.steps and rest[need.steps[1]].any():
        own, theirs = bars[need.steps[0]], rest[need.steps[1]]
    else:
        layers = (rest[f"{layer} hits"] for layer in ("lead", "backing", "drum"))
        own, theirs = bars[need.hits], sum(layers, pulse(rest)).astype(np.float32)
    return np.asarray(_unit(own) @ _unit(theirs).T)


def _unit(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-6)[:, None])

"""The passages that look as if they would fit, judged from sketches alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from composer.arrangement import Source
from composer.sketches import BAR, Sketch, metre_misfit, passages, pulse, tempo_misfit
from lattice.fragments import Kind
from music.time import Floats


class Need(NamedTuple):
    """What a kind of fragment is taken from, and what of the section it should agree with."""

    present: str  # a field of the sketch that is empty where a bar has none of it
    steps: tuple[str, str] | None = None  # a field of its own, and the section's
    hits: str | None = None  # a field of its own, set against all of the section's
    paced: bool = False  # whether it is made for one tempo


NEEDS: dict[Kind, Need] = {
    "melody": Need("lead hits", ("lead steps", "chord steps")),
    "contour": Need("lead hits", ("lead steps", "lead steps"), "lead hits"),
    "rhythm": Need("lead hits", hits="lead hits", paced=True),
    "harmony": Need("chord steps", ("chord steps", "lead steps")),
    "bass": Need("bass steps", ("bass steps", "chord steps")),
    "texture": Need("backing hits", hits="backing hits", paced=True),
    "drums": Need("drum hits", hits="drum hits", paced=True),
    "dynamics": Need("loudness"),
    "form": Need("notes"),
}
COMPARED = 32  # bars of the section
# Agreement runs from 0 to 1, and these are set against it.
METRE, TEMPO, SHORT, AGAIN = 0.4, 0.15, 0.1, 0.08
STILL = 0.3  # for a passage that never moves, and so agrees with too much


def shortlist(
    kind: Kind, rest: Sketch, length: int, sketches: Mapping[str, Sketch]
) -> Iterator[Source]:
    """Passages of up to `length` bars, the likeliest to fit the `rest` of a section first."""
    need, songs, options, offset = NEEDS[kind], [], [], 0
    for song, rows in sketches.items():
        present = rows[need.present].reshape(len(rows), -1).sum(axis=1) > 0 if len(rows) else []
        found = passages(rows, np.asarray(present, dtype=bool), length)
        options += [(offset + at, at, size) for at, size in found]
        songs += [song] * len(found)
        offset += len(rows)
    if not options:
        return
    bars = np.frombuffer(b"".join(rows.data for rows in sketches.values()), BAR)
    row, first, size = np.array(options).T
    rest = rest[:COMPARED]
    looped = row[:, None] + np.arange(len(rest)) % size[:, None]  # [option, bar of the section]

    misfit = METRE * metre_misfit(bars, rest) + TEMPO * need.paced * tempo_misfit(bars, rest)
    agreement = _agreement(need, bars, rest) - misfit[:, None]
    merit = agreement[looped, np.arange(len(rest))].mean(axis=1) + SHORT * size / length
    if moving := need.steps[0] if need.steps else "loudness" * (kind == "dynamics"):
        values = bars[moving].reshape(len(bars), -1)
        moves = np.append(0, np.abs(np.diff(values, axis=0)).sum(axis=1) > 0.5).cumsum()
        merit -= STILL * ((moves[row + size - 1] == moves[row]) & (size > 1))

    # A song's best passage comes first, and each further one that it has counts for less.
    order, seen, heard = np.argsort(-merit, kind="stable").tolist(), Counter[str](), set()
    for at in order:
        sameness = songs[at], round(float(merit[at]), 5)  # as a repeated verse has
        merit[at] -= AGAIN * seen[songs[at]] + (sameness in heard)
        seen[songs[at]] += 1
        heard.add(sameness)
    for at in np.argsort(-merit, kind="stable").tolist():
        yield Source(song=songs[at], bars=(int(first[at]) + 1, int(first[at] + size[at])))


def _agreement(need: Need, bars: Sketch, rest: Sketch) -> Floats:
    """[bar of the library, bar of the section]"""
    pairs = [(bars[need.steps[0]], rest[need.steps[1]])] if need.steps else []
    if need.hits or not any(theirs.any() for _, theirs in pairs):
        played = sum((rest[f"{layer} hits"] for layer in ("lead", "backing", "drum")), pulse(rest))
        layer = need.hits or ("lead hits" if need.present == "lead hits" else "backing hits")
        pairs.append((bars[layer], played))
    return np.asarray(sum(_unit(own) @ _unit(theirs).T for own, theirs in pairs) / len(pairs))


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-6)[:, None])

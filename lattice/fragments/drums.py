"""A texture's drums: they follow its bars, and are otherwise played as they were."""

from dataclasses import replace

import numpy as np

from lattice.fragments.concessions import Concession, concede
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Drums, Texture
from lattice.fragments.timing import Warp
from music import QUARTER, Bar, Metre, Notes, Part
from music.time import Ints


def keep_pulse(texture: Texture, frame: Frame) -> Texture:
    """Spread each bar of a groove over two of `frame`'s, where one would double its speed."""
    own, metre = texture.frame, texture.frame.metre
    twice_the_beats = metre.bar // metre.beat == 2 * (frame.metre.bar // frame.metre.beat)
    if not (len(texture.hits) and twice_the_beats and metre.bar > frame.metre.bar):
        return texture
    half = Metre(0, metre.numerator // 2, metre.denominator)
    bars, whole = list[Bar](), list[int]()
    for index, bar in enumerate(own.bars):
        splits = bar.number > 0 and bar.end - bar.start == metre.bar
        for start in (bar.start, bar.start + half.bar) if splits else (bar.start,):
            end, signature = (start + half.bar, half) if splits else (bar.end, bar.metre)
            bars.append(Bar(own.bars[0].number + len(bars), start, end, signature))
            whole.append(index)
    halved = replace(own, bars=tuple(bars))
    return replace(texture, frame=halved, marks=texture.marks[np.array(whole)])


def play_drums(texture: Drums, warp: Warp, stop: int | None) -> tuple[list[Part], list[Concession]]:
    """One part for each kit. Nothing is struck after `stop`."""
    hits, frame = texture.hits, warp.target
    # A squeezed beat leaves hits out rather than making a drum play faster than it ever did.
    grid = np.full(128, QUARTER // 2)
    np.gcd.at(grid, hits.key, _into_bar(hits.onset, texture.frame))
    row, onset, end = warp.place(hits.onset, hits.end)
    placed = hits[row].replace(onset=onset, end=end)
    if stop is not None:
        placed = placed[placed.onset <= stop]
    on_grid = _into_bar(placed.onset, frame) % grid[placed.key] == 0

    parts = []
    for index in np.unique(placed.part[on_grid]).tolist():
        kit, instrument = placed[on_grid & (placed.part == index)], texture.frame.instruments[index]
        notes = Notes(kit.onset, kit.end - kit.onset, kit.key, kit.velocity)
        parts.append(Part(instrument.name or "Drums", notes, instrument.program, drums=True))
    return parts, concede(
        frame, placed.onset[~on_grid], "drums", "drum hit", "left out to fit the metre"
    )


def _into_bar(times: Ints, frame: Frame) -> Ints:
    return times - frame.edges[frame.bar_at(times)]

"""Real passages in which a cell occurs, and those that are exceptions."""

import numpy as np

from lattice.explore.excerpts import Passages, page, turns, varied, within
from lattice.explore.histograms import ALL
from lattice.explore.rarity import TAIL, standing
from lattice.names.description import read
from lattice.names.words import sentences
from lattice.rules import Collection


def passages(
    collection: Collection,
    id: str,
    cell: str,
    context: str = ALL,
    *,
    start: int = 0,
    count: int = 6,
) -> Passages:
    """One passage from each piece that has the cell, then a second from each, and so on."""
    reading = read(collection, id)
    at = reading.cells.index.get(cell, -1)
    found = np.flatnonzero(within(reading, context) & (reading.counts.cells.index == at))
    about = "It never happens in this music."
    if len(found):
        chosen = reading.givens and context != ALL
        when = (
            f"{reading.condition(reading.contexts[reading.context_at(context)])}, "
            if chosen
            else ""
        )
        about = sentences(
            f"passages where{',' * bool(when)} {when}{reading.event(reading.cells[at])}"
        )
    ranked = varied(reading, found)
    return page(reading, ranked, standing(reading.counts)[0], about, start, count)


def exceptions(
    collection: Collection, id: str, context: str = ALL, *, start: int = 0, count: int = 6
) -> Passages:
    """Passages in rare cells: the rarest first, with cells, contexts and pieces taking turns."""
    reading = read(collection, id)
    shares, rare = standing(reading.counts)
    found = np.flatnonzero(rare & within(reading, context))
    ranked = varied(reading, found, shares)
    ranked = ranked[np.lexsort((shares[ranked], turns(reading.counts.pairs[ranked])))]
    ranked = ranked[np.argsort(turns(reading.counts.contexts.index[ranked]), kind="stable")]
    where = " in the same context" * bool(reading.givens)
    about = f"The rarest cases. Together they make up at most {TAIL:.0%} of what happens{where}."
    return page(reading, ranked, shares, about, start, count)

"""What the rule explorer shows, as plain data: histograms, passages, the map and comparisons.

Every call takes a collection and a rule's id, and raises ValueError for an id that is malformed or
that needs voices which the collection lacks.
"""

from lattice.explore.atlas import (
    Combination,
    Neighbours,
    Node,
    Result,
    combine,
    neighbours,
    partitions,
)
from lattice.explore.examples import exceptions, passages
from lattice.explore.excerpts import Passage, Passages
from lattice.explore.highlights import Novelty, novelties
from lattice.explore.histograms import ALL, Bar, Context, Histogram, Rest, histogram

__all__ = [
    "ALL",
    "Bar",
    "Combination",
    "Context",
    "Histogram",
    "Neighbours",
    "Node",
    "Novelty",
    "Passage",
    "Passages",
    "Rest",
    "Result",
    "combine",
    "exceptions",
    "histogram",
    "neighbours",
    "novelties",
    "partitions",
    "passages",
]

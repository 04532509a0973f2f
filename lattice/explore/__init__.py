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
from lattice.explore.comparisons import Comparison, Difference, Pair, compare
from lattice.explore.examples import exceptions, passages
from lattice.explore.excerpts import Passage, Passages
from lattice.explore.exports import FORMATS, export_histogram, export_trace
from lattice.explore.highlights import Novelty, novelties
from lattice.explore.histograms import ALL, Bar, Context, Histogram, Rest, histogram
from lattice.explore.searching import fewest_voices, search

__all__ = [
    "ALL",
    "FORMATS",
    "Bar",
    "Combination",
    "Comparison",
    "Context",
    "Difference",
    "Histogram",
    "Neighbours",
    "Node",
    "Novelty",
    "Pair",
    "Passage",
    "Passages",
    "Rest",
    "Result",
    "combine",
    "compare",
    "exceptions",
    "export_histogram",
    "export_trace",
    "fewest_voices",
    "histogram",
    "neighbours",
    "novelties",
    "partitions",
    "passages",
    "search",
]

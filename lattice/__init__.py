"""Partitions of the space of chords, and their order.

The method is from Yu, Varshney, Taube and Evans, "(Re)discovering Laws of Music Theory Using
Information Lattice Learning" (2022). `lattice.rules` learns on these partitions, `lattice.names`
puts what it learns into musical words, and `lattice.fragments` takes whole songs apart.
"""

from lattice.features import Feature
from lattice.hasse import Lattice
from lattice.partition import Partition
from lattice.space import Space

__all__ = ["Feature", "Lattice", "Partition", "Space"]

"""Accompany a bare melody: with chords, in a library's styles, or in four parts.

docs/accompanying.md describes the methods.
"""

from composer.accompaniment.choir import four_parts
from composer.accompaniment.chords import propose_chords
from composer.accompaniment.proposal import Proposal
from composer.accompaniment.searching import Accompanist

__all__ = ["Accompanist", "Proposal", "four_parts", "propose_chords"]

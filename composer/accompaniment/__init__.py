"""Accompany a bare melody: chords for it, and whole accompaniments in a library's styles.

docs/accompanying.md describes the methods.
"""

from composer.accompaniment.chords import propose_chords
from composer.accompaniment.searching import Accompanist, Proposal, accompany

__all__ = ["Accompanist", "Proposal", "accompany", "propose_chords"]

"""Chords for a bare melody."""

from composer.accompaniment.chords.proposing import Harmoniser, propose_chords

__all__ = ["Harmoniser", "propose_chords"]

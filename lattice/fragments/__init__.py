"""Take songs apart into fragments, and make a song from the fragments of several.

The method is described in docs/fragments.md.
"""

from lattice.fragments.concessions import Concession
from lattice.fragments.decomposition import decompose
from lattice.fragments.frame import Frame, Instrument
from lattice.fragments.kinds import KINDS, Bass, Fragments, Harmony, Melody, Rhythm, Texture
from lattice.fragments.parts import Role
from lattice.fragments.recomposition import Recomposition, recompose

__all__ = [
    "KINDS",
    "Bass",
    "Concession",
    "Fragments",
    "Frame",
    "Harmony",
    "Instrument",
    "Melody",
    "Recomposition",
    "Rhythm",
    "Role",
    "Texture",
    "decompose",
    "recompose",
]

"""Take songs apart into fragments, and make a song from the fragments of several.

The method is described in docs/fragments.md.
"""

from lattice.fragments.concessions import Concession
from lattice.fragments.decomposition import decompose
from lattice.fragments.frame import Frame, Instrument
from lattice.fragments.kinds import (
    Bass,
    Contour,
    Drums,
    Dynamics,
    Form,
    Fragments,
    Harmony,
    Melody,
    Rhythm,
    Texture,
)
from lattice.fragments.order import BELOW, CONFLICTS, DEFAULT_PRIORITY, KINDS, Join, Kind, ranked
from lattice.fragments.parts import Role
from lattice.fragments.recomposition import Recomposition, recompose
from lattice.fragments.style import Style
from music.analysis.form import Section

__all__ = [
    "BELOW",
    "CONFLICTS",
    "DEFAULT_PRIORITY",
    "KINDS",
    "Bass",
    "Concession",
    "Contour",
    "Drums",
    "Dynamics",
    "Form",
    "Fragments",
    "Frame",
    "Harmony",
    "Instrument",
    "Join",
    "Kind",
    "Melody",
    "Recomposition",
    "Rhythm",
    "Role",
    "Section",
    "Style",
    "Texture",
    "decompose",
    "ranked",
    "recompose",
]

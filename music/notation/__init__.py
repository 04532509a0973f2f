"""Songs as staff notation.

`layout` decides what is printed, `musicxml` writes that down, and `engrave` has it drawn.
"""

from music.notation.engraving import engrave, engrave_systems

__all__ = ["engrave", "engrave_systems"]

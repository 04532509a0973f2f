"""Songs as staff notation.

`layout` decides what is printed, `musicxml` writes that down, and `engrave` has it drawn.
"""

from music.notation.engraving import engrave

__all__ = ["engrave"]

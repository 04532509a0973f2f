"""Set a line in four parts, by the rules that a student has learned.

    settings = harmonise(song, count=3)

docs/accompanying.md describes the method.
"""

from lattice.rules.harmonising.search import Mind
from lattice.rules.harmonising.setting import harmonise, voice_for

__all__ = ["Mind", "harmonise", "voice_for"]

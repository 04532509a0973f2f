"""Musical words for learned rules.

The learner knows no theory. Names are attached here afterwards, and every sentence is worked out
from a rule's counts in the collection at hand.
"""

from lattice.names.description import Description, describe, label, title, voice_names
from lattice.names.phrasing import Label

__all__ = ["Description", "Label", "describe", "label", "title", "voice_names"]

"""A first course in music theory, put to the test topic by topic.

The learner never sees any of this: it is how its rules are checked afterwards.
"""

from lattice.curriculum.discovery import TEACHERS
from lattice.curriculum.examples import Example, Pointer
from lattice.curriculum.findings import VERSION, Finding, Tally, examine, tally
from lattice.curriculum.lift import Measure
from lattice.curriculum.sources import SOURCES, Source, gather, keys, piece, song
from lattice.curriculum.topic import Topic
from lattice.curriculum.topics import TOPICS

__all__ = [
    "SOURCES",
    "TEACHERS",
    "TOPICS",
    "VERSION",
    "Example",
    "Finding",
    "Measure",
    "Pointer",
    "Source",
    "Tally",
    "Topic",
    "examine",
    "gather",
    "keys",
    "piece",
    "song",
    "tally",
]

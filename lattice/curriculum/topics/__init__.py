"""The syllabus: Table 3 of Yu, Varshney, Taube and Evans (2022), numbered in its order.

The table gives only names. The claims and their definitions are Motet's.
"""

from lattice.curriculum.topics import (
    chords,
    chromatic,
    counterpoint,
    figuration,
    form,
    function,
    rudiments,
    six_fours,
    texture,
)

_MODULES = (
    rudiments,
    counterpoint,
    chords,
    figuration,
    function,
    texture,
    six_fours,
    chromatic,
    form,
)
_FOUND = (definition for module in _MODULES for definition in module.topic.definitions)

DEFINITIONS = tuple(sorted(_FOUND, key=lambda definition: definition.topic.number))
TOPICS = tuple(definition.topic for definition in DEFINITIONS)

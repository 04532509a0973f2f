"""A melody composer in two layers of Fuzzy ART. docs/composer.md describes it.

made = compose(typed("C4 E4 G4"), DEFAULTS.but(adventure=0.7), bars=16)
music.write(made.song, "tune.mid")
"""

from composer.art.components import Component, Limit, Moment, Nomination, Priority, Slot
from composer.art.conversation import respond
from composer.art.fuzzy import FuzzyART
from composer.art.mind import Composer, Step
from composer.art.seeds import played, spell, tune_of, typed
from composer.art.settings import DEFAULTS, PRESETS, Settings
from composer.art.tunes import Composition, compose

__all__ = [
    "DEFAULTS",
    "PRESETS",
    "Component",
    "Composer",
    "Composition",
    "FuzzyART",
    "Limit",
    "Moment",
    "Nomination",
    "Priority",
    "Settings",
    "Slot",
    "Step",
    "compose",
    "played",
    "respond",
    "spell",
    "tune_of",
    "typed",
]

"""The feature layer. Each component nominates the next pitch that it finds most coherent."""

from composer.art.components.base import Component, Limit, Moment, Nomination, Priority, Slot
from composer.art.components.harmony import Harmony
from composer.art.components.line import Line
from composer.art.components.paper import Continuity, Interval, Pitch
from composer.art.components.phrase import Phrase

BUILT_IN: dict[str, type[Component]] = {
    kind.name: kind for kind in (Pitch, Interval, Continuity, Line, Harmony, Phrase)
}

__all__ = ["BUILT_IN", "Component", "Limit", "Moment", "Nomination", "Priority", "Slot"]

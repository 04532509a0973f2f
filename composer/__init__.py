"""Making new music from fragments: the arrangement, its edits and its rendering."""

from composer.arrangement import KINDS, Arrangement, Kind, Section, Source
from composer.edits import Edit, EditError, Place, Prefer, SetTempo, Shelve, Unshelve, still_stands
from composer.rendering import lead_flow, render

__all__ = [
    "KINDS",
    "Arrangement",
    "Edit",
    "EditError",
    "Kind",
    "Place",
    "Prefer",
    "Section",
    "SetTempo",
    "Shelve",
    "Source",
    "Unshelve",
    "lead_flow",
    "render",
    "still_stands",
]

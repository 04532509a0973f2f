"""Making new music from fragments: the arrangement, its edits and its rendering."""

from composer.arrangement import Arrangement, Channel, Section, Source, Tonality, Written
from composer.edits import Change, EditError, edited, placing, shelving
from composer.performing import mixed, swung
from composer.rendering import Rendition, lead_flow, render
from composer.sections import Library, Passage, render_section
from lattice.fragments import KINDS, Kind

__all__ = [
    "KINDS",
    "Arrangement",
    "Change",
    "Channel",
    "EditError",
    "Kind",
    "Library",
    "Passage",
    "Rendition",
    "Section",
    "Source",
    "Tonality",
    "Written",
    "edited",
    "lead_flow",
    "mixed",
    "placing",
    "render",
    "render_section",
    "shelving",
    "swung",
]

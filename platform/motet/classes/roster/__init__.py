"""Finding pupils' names in a class list, as spreadsheets and people really write one.

This knows no Django.
"""

from motet.classes.roster.entries import Choice, RosterPreview, preview
from motet.classes.roster.tables import MOST_BYTES

__all__ = ["MOST_BYTES", "Choice", "RosterPreview", "preview"]

"""A library's best fits for one slot of a section. docs/accompanying.md describes the method."""

from composer.suggesting.judging import Basis, Suggestion, Suggestions, suggest, with_slot

__all__ = ["Basis", "Suggestion", "Suggestions", "suggest", "with_slot"]

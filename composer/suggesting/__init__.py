"""A library's best fits for one slot of a section. docs/accompanying.md describes the method."""

from composer.suggesting.judging import Basis, Candidate, Suggestion, Suggestions, suggest

__all__ = ["Basis", "Candidate", "Suggestion", "Suggestions", "suggest"]

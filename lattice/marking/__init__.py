"""Rubrics for reading a rule's histogram, and the marks that they suggest."""

"""Suggestions for a slot, and accompaniments for a melody."""

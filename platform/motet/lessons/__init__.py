"""Lessons made from learned rules."""

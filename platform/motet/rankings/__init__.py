"""Ranking accompaniments for a melody."""

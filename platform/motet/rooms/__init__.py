"""Rooms, where people edit one arrangement together."""

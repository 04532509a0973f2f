"""Listening studies: people rate a ranking's candidates blind, to compare with their flow."""

"""The starter library: pieces that everyone can play with before uploading their own.

They are listed in the order in which a new site prepares them, the home page's two first.
"""

from music.starters.grooves import GROOVES
from music.starters.starter import Starter
from music.starters.tunes import TUNES

__all__ = ["STARTERS", "Starter"]

STARTERS: dict[str, Starter] = {each.slug: each for each in (*TUNES[:2], *GROOVES, *TUNES[2:])}

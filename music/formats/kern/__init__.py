"""Humdrum's **kern (Huron, "Music Information Processing Using the Humdrum Toolkit", 2002).

music21 misreads spines that split and join, which nearly all keyboard music has.
"""

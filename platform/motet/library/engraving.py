"""Engraving a stored song. This runs in a sandbox, so it knows no Django."""

from dataclasses import replace

from music import KeySignature, storage
from music.notation import engrave


def engrave_page(data: bytes, first: int, last: int, width: int) -> str:
    song, analysis = storage.unpack(data)
    if analysis and not song.keys:  # or each page would guess a key of its own
        song = replace(song, keys=(KeySignature(0, analysis.key.fifths, analysis.key.mode),))
    return engrave(song.excerpt(first, last), width, first_bar=max(first, 1))

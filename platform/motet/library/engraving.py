"""Engraving a stored song. This runs in a sandbox, so it knows no Django."""

from dataclasses import replace

from music import Analysis, KeySignature, Song, storage
from music.notation import engrave


def in_key(song: Song, analysis: Analysis | None) -> Song:
    """With a key signature, or each excerpt would guess one of its own."""
    if song.keys or analysis is None:
        return song
    return replace(song, keys=(KeySignature(0, analysis.key.fifths, analysis.key.mode),))


def engrave_page(data: bytes, first: int, last: int, width: int) -> str:
    return engrave(in_key(*storage.unpack(data)).excerpt(first, last), width, max(first, 1))

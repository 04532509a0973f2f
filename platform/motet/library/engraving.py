"""Engraving a stored song. This runs in a sandbox, so it knows no Django."""

from music import storage
from music.notation import engrave


def engrave_page(data: bytes, first: int, last: int, width: int) -> str:
    song, _ = storage.unpack(data)
    return engrave(song.excerpt(first, last), width, first_bar=max(first, 1))

"""Engraving a song. This runs in a sandbox, so it knows no Django."""

from dataclasses import replace

from music import Analysis, KeySignature, Song, storage
from music.notation import engrave, engrave_systems, lyrics

PRINT_WIDTH = 900  # across a sheet of A4 or Letter, this makes a staff about 6 mm high


def in_key(song: Song, analysis: Analysis | None) -> Song:
    """With a key signature, or each excerpt would guess one of its own."""
    if song.keys or analysis is None:
        return song
    return replace(song, keys=(KeySignature(0, analysis.key.fifths, analysis.key.mode),))


def engrave_page(data: bytes, first: int, last: int, width: int) -> str:
    return engrave_excerpt(in_key(*storage.unpack(data)), first, last, width, first)


def engrave_excerpt(song: Song, first: int, last: int, width: int, numbered_from: int) -> str:
    return engrave(song.excerpt(first, last), width, max(numbered_from, 1))


def engrave_print(song: Song, part: int | None) -> list[str]:
    """The whole score, or one player's part."""
    return engrave_systems(song if part is None else lyrics.with_parts(song, part), PRINT_WIDTH)

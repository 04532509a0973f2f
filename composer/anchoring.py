"""Keeping what people wrote in time and in tune, whatever fragments are chosen afterwards."""

from collections.abc import Iterator
from typing import Any

from composer.arrangement import FASTEST, SLOWEST, Arrangement, Section, Tonality
from composer.edits import Change
from composer.rendering import render
from composer.sections import Library, own_metre, section_key, song_key


def anchoring(now: Arrangement, library: Library) -> Iterator[Change]:
    """Changes that set whatever written music depends on, to what the fragments have made it."""
    pitched = played = False
    for id, section in now.sections.items():
        roles = {part.role for part in section.parts.values() if part.notes}
        pitched |= bool(section.chords or roles - {"drums"})
        played |= bool(roles)
        for name, value in _unset_in(section, bool(roles), now, library):
            yield Change(at=("sections", id, name), to=value)
    if pitched and not now.key:
        yield Change(at=("key",), to=Tonality.of(song_key(now, library)).model_dump())
    if played and not now.tempo:
        first, *others = render(now, library).song.tempos
        if not others:
            yield Change(at=("tempo",), to=min(max(round(first.qpm), SLOWEST), FASTEST))


def _unset_in(
    section: Section, played: bool, now: Arrangement, library: Library
) -> Iterator[tuple[str, Any]]:
    if not section.metre and (section.chords or played):
        metre, steady = own_metre(section, library)
        # Notes can be written over changing metres, but typed chords need bars of one length.
        if steady or section.chords:
            yield "metre", (metre.numerator, metre.denominator)
    if section.chords and not section.mode:  # numerals depend on it
        yield "mode", section_key(now, section, library).mode

"""Carrying written notes and typed chords along when a section changes key or mode."""

from collections.abc import Iterator

from composer.arrangement import Arrangement, Section
from composer.edits import Change
from composer.numerals import read_numeral
from composer.progressions import parse_bar
from composer.sections import Library, section_key
from music import Chord, Key

# The chord on each degree of the scale. Minor keeps its leading note under the dominant.
USUAL = {
    "major": ("major", "minor", "minor", "major", "major", "minor", "diminished"),
    "minor": ("minor", "diminished", "major", "minor", "major", "major", "major"),
}


def following(before: Arrangement, after: Arrangement, library: Library) -> Iterator[Change]:
    """The further changes that keep what is written in tune, wherever the key has changed."""
    for id in before.sections.keys() & after.sections.keys():
        old, new = (section_key(each, each.sections[id], library) for each in (before, after))
        if old != new:
            yield from _follow(id, after.sections[id], old, new)


def _follow(id: str, section: Section, old: Key, new: Key) -> Iterator[Change]:
    for part_id, part in section.parts.items():
        if part.role == "drums":
            continue
        for note_id, (onset, duration, pitch, velocity) in part.notes.items():
            note = onset, duration, _moved(pitch, old, new), velocity
            yield Change(at=("sections", id, "parts", part_id, "notes", note_id), to=note)
    for bar, text in section.chords.items():
        numerals = all(read_numeral(word, old) for word in text.split())
        if old.mode != new.mode or not numerals:
            yield Change(at=("sections", id, "chords", bar), to=_chords(text, old, new) or text)


def _moved(pitch: int, old: Key, new: Key) -> int:
    """The same degree of the new scale, by the shorter way."""
    shift = (new.tonic - old.tonic + 5) % 12 - 5
    if pitch % 12 in old.scale:
        shift += (new.scale[old.scale.index(pitch % 12)] - pitch - shift + 1) % 12 - 1
    moved = pitch + shift
    return moved + 12 * (moved < 0) - 12 * (moved > 127)


def _chords(text: str, old: Key, new: Key) -> str:
    symbols = []
    for root, quality, bass in parse_bar(text, old):
        degree = old.scale.index(root) if root in old.scale else None
        if degree is not None and quality == USUAL[old.mode][degree]:
            quality = USUAL[new.mode][degree]
        low = None if bass is None else _moved(bass, old, new) % 12
        symbols.append(Chord(0, 1, _moved(root, old, new) % 12, quality, low).symbol(new))
    return " ".join(symbols)

"""Carrying written notes and typed chords along when a section changes key or mode."""

import re
from collections.abc import Iterator

from composer.arrangement import Arrangement, Section
from composer.edits import Change
from composer.numerals import read_numeral
from composer.progressions import AGAIN, BETWEEN_CHORDS, parse_bar
from composer.sections import Library, section_key
from music import Chord, Key
from music.chords import QUALITIES
from music.pitch import name

# A chord's root at its start, or its bass after a slash.
LETTER = re.compile(r"(?:^|(?<=/))[A-Ga-g][#♯b♭]?")
BY_INTERVALS = {each.intervals: quality for quality, each in QUALITIES.items()}
DOMINANT = 4  # the degree that keeps its leading note in either mode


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
        words = (_chord(word, old, new) for word in BETWEEN_CHORDS.split(text.strip("|")) if word)
        yield Change(at=("sections", id, "chords", bar), to=" ".join(words) or text)


def _moved(pitch: int, old: Key, new: Key) -> int:
    """The same degree of the new scale, by the shorter way."""
    shift = (new.tonic - old.tonic + 5) % 12 - 5
    if pitch % 12 in old.scale:
        shift += (new.scale[old.scale.index(pitch % 12)] - pitch - shift + 1) % 12 - 1
    moved = pitch + shift
    return moved + 12 * (moved < 0) - 12 * (moved > 127)


def _chord(word: str, old: Key, new: Key) -> str:
    """As much of the spelling as can be is kept, so that a ninth or a numeral stays one."""
    numeral = read_numeral(word, old)
    if word in AGAIN or (numeral and old.mode == new.mode):
        return word
    ((root, quality, bass),) = parse_bar(word, old)
    chord = Chord(0, 1, root, quality, bass)
    moved = [_moved(pitch, old, new) for pitch in chord.pitch_classes]
    intervals = tuple((pitch - moved[0]) % 12 for pitch in moved)
    if root != old.scale[DOMINANT] and set(chord.pitch_classes) <= set(old.scale):
        quality = BY_INTERVALS.get(intervals, quality)
    low = None if bass is None else _moved(bass, old, new) % 12
    if numeral or quality != chord.quality:
        return Chord(0, 1, moved[0] % 12, quality, low).symbol(new)
    letters = iter([moved[0], moved[0] if low is None else low])
    return LETTER.sub(lambda _: name(new.spell(next(letters))), word)

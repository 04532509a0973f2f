"""How each note is spelled, and which notes need an accidental."""

import numpy as np

from music.notation import kit
from music.notation.rhythm import Symbol
from music.notes import Notes
from music.pitch import UNSPELLED, Key, letter, sharps
from music.time import Bar, Ints


def spell(notes: Notes, bars: list[Bar], keys: list[Key]) -> Ints:
    """A note's own spelling where it has a usable one, and otherwise its key's."""
    index = np.searchsorted([bar.start for bar in bars], notes.onset, side="right") - 1
    tables = {key: [key.spell(pitch) for pitch in range(12)] for key in set(keys)}
    likely: Ints = np.array([tables[key] for key in keys])[index, notes.pitch % 12]
    likely = _by_resolution(notes, likely, np.array([key.fifths for key in keys])[index])
    usable = (notes.spelling != UNSPELLED) & (notes.spelling * 7 % 12 == notes.pitch % 12)
    if not usable.any():
        return likely
    # Transposition can leave a whole part spelled in F♯ under a signature of G♭.
    own = notes.spelling - int(np.median((notes.spelling - likely)[usable]) / 12) * 12
    return np.where(usable & (abs((own + 1) // 7) <= 2), own, likely)


def _by_resolution(notes: Notes, spelling: Ints, fifths: Ints) -> Ints:
    """Spell a note outside the scale by where it goes: A♯ rises to B, and A♭ falls to G."""
    onsets = np.append(np.unique(notes.onset), -1)
    following = onsets[np.searchsorted(onsets[:-1], notes.onset, side="right")]
    played = notes.onset * 256 + notes.pitch
    rises, falls = (np.isin(following * 256 + notes.pitch + step, played) for step in (1, -1))
    place = spelling - fifths  # the scale runs from -1 to 5
    sharper = rises & ~falls & (place < -1)
    flatter = falls & ~rises & (place > 7)
    respelled: Ints = spelling + 12 * sharper - 12 * flatter
    return np.where(abs((respelled + 1) // 7) <= 2, respelled, spelling)


def octave(pitch: int, spelling: int) -> int:
    """The octave that a note is written in: B♯3 sounds as C4."""
    return (pitch - sharps(spelling)) // 12 - 1


def mark_accidentals(symbols: list[Symbol], key: Key) -> None:
    """Mark one bar of one staff. An accidental holds for its line or space until the bar ends."""
    signature = {letter(each): sharps(each) for each in range(key.fifths - 1, key.fifths + 6)}
    in_force: dict[int, int] = {}
    for symbol in sorted(symbols, key=lambda symbol: symbol.start):
        for index, head in enumerate([] if symbol.tied_from else symbol.heads):
            name, alter = letter(head.spelling), sharps(head.spelling)
            place = kit.place(name, octave(head.pitch, head.spelling))
            if in_force.get(place, signature[name]) != alter:
                symbol.accidentals[index] = in_force[place] = alter

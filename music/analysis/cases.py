"""Songs rebuilt so that the tune is harder to find, with the right answer kept.

Each starts from a song whose first part is its melody.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from music.analysis.line import skyline
from music.analysis.turns import Turn
from music.notes import Notes
from music.song import Part, Song


def for_piano(song: Song) -> tuple[Notes, NDArray[np.bool_], NDArray[np.bool_]]:
    """The first and last parts on one keyboard, which notes are the tune, and which can be judged.

    While the melody rests for long, as in an introduction, the answer is not known. Middle parts
    come too where they lie below the melody, as a chorale's do.
    """
    melody, *middle, last = (part.notes for part in song.parts if not part.drums)
    tune = melody[skyline(melody)]
    below = [notes for notes in middle if notes.pitch.mean() < melody.pitch.mean() - 3]
    rest = Notes.join([melody, *below, last])

    def keys(notes: Notes) -> np.ndarray:
        return notes.onset * 128 + notes.pitch

    rest = rest[np.unique(keys(rest), return_index=True)[1]]
    notes = Notes.join([tune, rest[~np.isin(keys(rest), keys(tune))]])
    before = np.searchsorted(tune.onset, notes.onset, side="right") - 1
    judged = (before >= 0) & (notes.onset < tune.end[before] + song.main_metre.bar // 2)
    return notes, np.isin(keys(notes), keys(tune)), judged


def passed_around(song: Song, rng: np.random.Generator) -> tuple[Song, tuple[Turn, ...]]:
    """Every other passage of the melody in another part, and where those passages are.

    Either a new part takes them, perhaps an octave away, or the melody trades places with the
    second part, so that each accompanies the other.
    """
    melody, count = song.parts[0].notes, len(song.bars)
    trade = len(song.parts) > 2 and rng.random() < 0.5 and not song.parts[1].drums
    size = int(rng.choice([4, 8, 16][: 1 + (count > 16) + (count > 32)]))
    entry = sum(bar.end <= melody.onset[0] + bar.metre.bar // 2 for bar in song.bars)
    cuts = [bar.start for bar in song.bars[entry + size :: size]]
    parts, taker, octave = list(song.parts), 1, 0
    if not trade:
        cuts = [_breath(melody, cut, song.main_metre.bar // 2) for cut in cuts]
        taker, octave = len(parts), int(rng.choice([0, 1, -1], p=[0.75, 0.15, 0.1]))
        parts.append(Part("", Notes()))

    def divided(notes: Notes) -> tuple[Notes, Notes]:
        away = np.searchsorted(cuts, notes.onset, side="right") % 2 == 1
        return notes[~away], notes[away]

    (kept, given), (stays, returned) = divided(melody), divided(parts[taker].notes)
    given = given.transposed(12 * octave)
    parts[0] = replace(parts[0], notes=Notes.join([kept, returned]))
    parts[taker] = replace(parts[taker], notes=Notes.join([stays, given]))
    spans = zip(cuts[::2], [*cuts, song.bars[-1].end][1::2], strict=False)
    return replace(song, parts=tuple(parts)), tuple(Turn(a, b, taker) for a, b in spans)


def _breath(melody: Notes, line: int, reach: int) -> int:
    """The onset near a bar line that comes after the longest wait."""
    waits = np.diff(melody.onset, prepend=0) * (abs(melody.onset - line + 1) <= reach)
    return int(melody.onset[waits.argmax()]) if waits.any() else line

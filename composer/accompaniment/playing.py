"""Chords played under a melody, in another song's style."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lattice.fragments import Fragments, Frame, decompose, recompose
from music import Analysis, Chord, Key, Notes, Song


def play(melody: Song, key: Key, chords: tuple[Chord, ...], style: Fragments) -> Song:
    """The parts of a style, with its drums."""
    own = decompose(replace(melody, chords=chords), Analysis(0, key, chords))
    mix = recompose(
        melody=own.melody,
        rhythm=own.rhythm,
        harmony=own.harmony,
        texture=style.texture,
        drums=style.drums,
    )
    parts = [part for part, role in zip(mix.song.parts, mix.roles, strict=True) if role != "lead"]
    # A drummer marks the end of a phrase with a fill. Without one, a looped figure never breathes.
    for chord, pause in () if style.drums else _pauses(own.frame, chords):
        parts = [replace(part, notes=_held(part.notes, chord, pause)) for part in parts]
    return replace(mix.song, parts=tuple(parts))


def _pauses(frame: Frame, chords: tuple[Chord, ...]) -> Iterator[tuple[Chord, int]]:
    """Each phrase's last chord, within its last bar, and when to stop: from that bar's middle."""
    for bar in (frame.bars[at] for at in frame.phrase_ends):
        middle = bar.start + (bar.end - bar.start) // bar.metre.beat // 2 * bar.metre.beat
        for chord in chords:
            if chord.start < bar.end <= chord.end:
                last = replace(chord, start=max(chord.start, bar.start), end=bar.end)
                yield last, max(last.start, middle)


def _held(notes: Notes, chord: Chord, pause: int) -> Notes:
    """Nothing is struck after the pause, and the chord's tones that were struck last ring on."""
    under = (chord.start <= notes.onset) & (notes.onset < chord.end)
    ringing = under & (notes.onset <= pause) & np.isin(notes.pitch % 12, chord.pitch_classes)
    if not ringing.any():
        return notes
    ringing &= notes.onset == notes.onset[ringing].max()
    duration = np.where(ringing, np.maximum(chord.end, notes.end) - notes.onset, notes.duration)
    return notes.replace(duration=duration)[~under | (notes.onset <= pause)]

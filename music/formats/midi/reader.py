"""Read MIDI through symusic. Times are kept as stored: nothing is shifted or quantised."""

from dataclasses import replace

import numpy as np
import symusic

from music.formats.changes import tidy
from music.notes import Notes
from music.pitch import KeySignature
from music.song import Part, Song
from music.time import QUARTER, Metre, Tempo


def read(data: bytes) -> Song:
    score = symusic.Score.from_midi(data, sanitize_data=True)
    scale = QUARTER / score.tpq
    parts = []
    for track in score.tracks:
        if len(track.notes):
            rows = track.notes.numpy()
            onset = np.rint(rows["time"] * scale)
            end = np.rint((rows["time"] + rows["duration"]) * scale)
            notes = Notes(onset, np.maximum(end - onset, 1), rows["pitch"], rows["velocity"])
            parts.append(Part(track.name, notes, track.program, track.is_drum))
    song = Song(
        parts=tuple(parts),
        metres=tidy(
            (
                Metre(round(m.time * scale), m.numerator, m.denominator)
                for m in score.time_signatures
            ),
            Metre(0, 4, 4),
        ),
        tempos=tidy(
            (Tempo(round(t.time * scale), round(t.qpm, 3)) for t in score.tempos), Tempo(0, 120)
        ),
        keys=tidy(
            KeySignature(round(k.time * scale), k.key, "minor" if k.tonality else None)
            for k in score.key_signatures
        ),
    )
    return replace(song, pickup=_pickup(song))


def _pickup(song: Song) -> int:
    if not song.parts:
        return 0
    first, *later = song.metres
    bar = min(first.bar, later[0].start) if later else first.bar
    silence = min(int(part.notes.onset[0]) for part in song.parts)
    silence -= silence % (QUARTER // 4)
    short = bool(later) and later[0].start == bar < later[0].bar
    return bar - silence if silence < bar < song.end and (short or 3 * silence >= bar) else 0

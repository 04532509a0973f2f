"""A rendition as it is heard: through the mixer, and with its swing."""

from dataclasses import replace

import numpy as np

from composer.arrangement import Arrangement, Channel
from composer.rendering import Rendition
from music import QUARTER, Notes, Song
from music.time import Ints


def mixed(made: Rendition, arrangement: Arrangement) -> Rendition:
    """Without the muted and the empty tracks, and with the others at their volumes."""
    parts, roles = [], []
    for part, role in zip(made.song.parts, made.roles, strict=True):
        channel = arrangement.mixer.get(made.channels[part.name], Channel())
        if len(part.notes) and not channel.muted:
            velocity = np.clip(part.notes.velocity * channel.volume // 100, 1, 127)
            parts.append(replace(part, notes=part.notes.replace(velocity=velocity)))
            roles.append(role)
    return replace(made, song=replace(made.song, parts=tuple(parts)), roles=tuple(roles))


def swung(song: Song, swing: int) -> Song:
    """Delay the second eighth of each beat. Triplets, free playing and 6/8 keep their time."""
    if not swing:
        return song
    starts = np.array([bar.start for bar in song.bars])
    simple = np.array([bar.metre.beat % QUARTER == 0 for bar in song.bars])
    middle = QUARTER / 2 + QUARTER / 6 * swing / 100

    def moved(times: Ints) -> Ints:
        bar = np.searchsorted(starts, times, side="right") - 1
        phase = (times - starts[bar]) % QUARTER
        delay = np.interp(phase, [0, QUARTER / 2, QUARTER], [0, middle, QUARTER]) - phase
        straight = simple[bar] & (phase % (QUARTER // 8) == 0)
        return np.asarray(times + np.rint(delay * straight).astype(np.int64))

    def swing_of(notes: Notes) -> Notes:
        onset = moved(notes.onset)
        length = moved(notes.end) - onset
        return notes.replace(onset=onset, duration=np.where(length > 0, length, notes.duration))

    return replace(song, parts=tuple(replace(p, notes=swing_of(p.notes)) for p in song.parts))

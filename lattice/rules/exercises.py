"""What the student is asked to write, and its answer as a song.

Rules say nothing of rhythm or form, so the exercise sets them: phrases of four bars in 4/4, which
start and end on the collection's commonest chord over the tonic.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from music import QUARTER, Notes, Part
from music.pitch import UNSPELLED, Mode
from music.time import Ints
from numpy.typing import NDArray

from lattice import Space
from lattice.partition import number
from lattice.rules.collection import OFF_BEAT, Collection, Piece, metrical_weight
from lattice.rules.voices import CHOIR

Allowed = Sequence[NDArray[np.bool_]]  # for each voice: [slice, note of its range]

BAR = 4 * QUARTER
MOST_BARS = 64
BUSIEST = 0.7  # the largest share of beats that are split in two
NAMES = {name[0].upper(): name.title() for name in CHOIR}


def exercise(style: Collection, bars: int, split_beats: bool, seed: int) -> Collection:
    """A rhythm, with the home chord at every slice."""
    if not 1 <= bars <= MOST_BARS:
        raise ValueError(f"a passage has 1 to {MOST_BARS} bars, not {bars}")
    mode, home = _home(style)
    bar, eighth = np.divmod(np.arange(8 * bars), 8)
    # A phrase ends on a half note, and the last on a whole note.
    closing = np.where((bar == bars - 1) & (bars > 1), 0, np.where(bar % 4 == 3, 4, 8))
    off_beat = (style.beat == OFF_BEAT).mean()
    busy = min(off_beat / max(1 - off_beat, 0.01), BUSIEST) * split_beats
    split = np.random.default_rng(seed).random(len(bar)) < busy
    kept = np.flatnonzero((eighth <= closing) & ((eighth % 2 == 0) | split))
    tick = kept * QUARTER // 2
    pitch = np.tile(home, (len(kept), 1))
    return Collection(
        (Piece("exercise", "Exercise", mode, 0, len(kept)),),
        pitch=pitch,
        onset=tick[:, None] + 0 * pitch,
        spelling=np.full_like(pitch, UNSPELLED),
        tick=tick,
        duration=np.diff(tick, append=bars * BAR),
        bar=bar[kept] + 1,
        beat=metrical_weight(tick % BAR, QUARTER),
        fermata=(eighth == closing)[kept] * style.fermata.max(),
        history=np.arange(len(kept)),
    )


def keeping(music: Collection, free: NDArray[np.bool_], space: Space) -> list[NDArray[np.bool_]]:
    """Any note where `free`, and elsewhere only the one that is there."""
    places = space.places(music.pitch)
    return [
        free[:, axis, None] | (np.arange(width) == places[:, axis, None])
        for axis, width in enumerate(space.shape)
    ]


def coming_home(music: Collection, space: Space) -> Allowed:
    """The first chord is kept. The last has the same note names, with the same one in the bass."""
    free = np.ones(music.pitch.shape, dtype=bool)
    free[0] = False
    allowed, home = keeping(music, free, space), music.pitch[0] % 12
    for notes, pitches in zip(allowed, space.ranges, strict=True):
        notes[-1] = np.isin(np.array(pitches) % 12, home[-1:] if notes is allowed[-1] else home)
    return allowed


def parts(music: Collection, pitch: Ints) -> list[Part]:
    """A part for each voice. Off the beat, a voice that stays on its note holds it."""
    written = []
    for voice, line in zip(music.voices, pitch.T, strict=True):
        held = (line == np.roll(line, 1)) & (music.beat == OFF_BEAT) & (music.history > 0)
        starts = np.flatnonzero(~held)
        notes = Notes(
            onset=music.tick[starts],
            duration=np.add.reduceat(music.duration, starts),
            pitch=line[starts],
            velocity=84 if voice == "S" else 68,
        )
        written.append(Part(NAMES[voice] if len(music.voices) > 1 else "Melody", notes))
    return written


@lru_cache(maxsize=8)
def _home(style: Collection) -> tuple[Mode, Ints]:
    minor = style.minor.mean() > 0.5
    at_home = (style.degree[:, -1] == 0) & (style.minor == minor)
    chords = style.pitch[at_home] if at_home.any() else style.pitch
    kinds = number(chords.T)
    commonest = chords[np.bincount(kinds)[kinds].argmax()]
    return "minor" if minor else "major", commonest

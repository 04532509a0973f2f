"""What the student is asked to write, and its answer as parts.

Rules say nothing of rhythm or form, so the exercise sets them: phrases of four bars in 4/4, which
start and end on the collection's commonest chord over the tonic.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lattice import Space
from lattice.memory import remembered
from lattice.partition import number
from lattice.rules.collection import DOWNBEAT, OFF_BEAT, Collection, Piece, metrical_weight
from lattice.rules.voices import voice_names
from music import QUARTER, Notes, Part
from music.pitch import UNSPELLED, Mode
from music.time import Ints

BAR = 4 * QUARTER
MOST_BARS = 64
EITHER, STAY, MOVE = range(3)


@dataclass(frozen=True, eq=False)
class Exercise:
    music: Collection  # gives the times and the cues
    allowed: list[NDArray[np.bool_]]  # for each voice: [slice, note of its range]
    motion: Ints  # [slice, voice]: STAY on the last note, MOVE to another, or EITHER

    @staticmethod
    def within(music: Collection, free: NDArray[np.bool_], space: Space) -> "Exercise":
        """Any note where `free`, and elsewhere only the one that is there."""
        places = space.places(music.pitch)
        allowed = [
            free[:, axis, None] | (np.arange(width) == places[:, axis, None])
            for axis, width in enumerate(space.shape)
        ]
        return Exercise(music, allowed, np.full(free.shape, EITHER))

    @staticmethod
    def passage(style: Collection, space: Space, bars: int, flowing: bool, seed: int) -> "Exercise":
        """A chord on each beat or, if `flowing`, the rhythm of a stretch of the collection."""
        if not 1 <= bars <= MOST_BARS:
            raise ValueError(f"a passage has 1 to {MOST_BARS} bars, not {bars}")
        bar, eighth = np.divmod(np.arange(8 * bars), 8)
        # A phrase ends on a half note, and the last on a whole note.
        closing = np.where((bar == bars - 1) & (bars > 1), 0, np.where(bar % 4 == 3, 4, 8))
        sounds, motion = _rhythm(style, 4 * bars, seed)
        kept = np.flatnonzero((eighth <= closing) & ((eighth % 2 == 0) | (sounds & flowing)))
        music = _at_home(style, kept * QUARTER // 2, bars * BAR, (eighth == closing)[kept])

        free = np.ones(music.pitch.shape, dtype=bool)
        free[0] = False
        allowed, home = Exercise.within(music, free, space).allowed, music.pitch[0] % 12
        for notes, pitches in zip(allowed, space.ranges, strict=True):
            notes[-1] = np.isin(np.array(pitches) % 12, home[-1:] if notes is allowed[-1] else home)
        motion = motion[kept]
        motion[[0, -1]] = EITHER
        return Exercise(music, allowed, motion)


def parts_of(style: Collection, music: Collection, pitch: Ints) -> list[Part]:
    """A part for each voice. Off the beat, a voice that stays on its note holds it."""
    written: list[Part] = []
    for name, line in zip(voice_names(style), pitch.T, strict=True):
        held = (line == np.roll(line, 1)) & (music.beat == OFF_BEAT) & (music.history > 0)
        starts = np.flatnonzero(~held)
        notes = Notes(
            onset=music.tick[starts],
            duration=np.add.reduceat(music.duration, starts),
            pitch=line[starts].clip(0, 127),
            velocity=68 if written else 84,
        )
        written.append(Part(name.capitalize(), notes))
    return written


def _rhythm(style: Collection, beats: int, seed: int) -> tuple[NDArray[np.bool_], Ints]:
    """For each eighth of a stretch of real music: whether it has a slice, and who moves there."""
    on_beat = np.flatnonzero((style.beat != OFF_BEAT) | (style.history == 0))
    first = np.random.default_rng(seed).integers(len(on_beat))
    first += (np.roll(style.beat[on_beat], -first) == DOWNBEAT).argmax()
    rows = on_beat.take(first + np.arange(beats), mode="wrap")
    rows = np.stack([rows, (rows + 1) % len(style)], axis=1).ravel()
    moved = (style.pitch[rows] != style.pitch[rows - 1]) | (style.history[rows, None] == 0)
    sounds = (style.beat[rows] == OFF_BEAT) & moved.any(axis=1)
    return sounds, np.where(moved, MOVE, STAY)


def _at_home(style: Collection, tick: Ints, end: int, closes: NDArray[np.bool_]) -> Collection:
    mode, home = _home(style)
    pitch = np.tile(home, (len(tick), 1))
    return Collection(
        (Piece("exercise", "Exercise", mode, 0, len(tick)),),
        pitch=pitch,
        onset=tick[:, None] + 0 * pitch,
        spelling=np.full_like(pitch, UNSPELLED),
        tick=tick,
        duration=np.diff(tick, append=end),
        bar=tick // BAR + 1,
        beat=metrical_weight(tick % BAR, QUARTER),
        fermata=closes * style.fermata.max(),
        history=np.arange(len(tick)),
    )


@remembered
def _home(style: Collection) -> tuple[Mode, Ints]:
    minor = style.minor.mean() > 0.5
    at_home = (style.degree[:, -1] == 0) & (style.minor == minor)
    chords = style.pitch[at_home] if at_home.any() else style.pitch
    kinds = number(chords.T)
    commonest = chords[np.bincount(kinds)[kinds].argmax()]
    return "minor" if minor else "major", commonest

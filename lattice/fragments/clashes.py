"""Where a tune or a bass does not fit another song's chords, one of the two gives way."""

from functools import cache

import numpy as np

from lattice.fragments.concessions import Concession
from lattice.fragments.fill import EMPTY, Line
from lattice.fragments.frame import Frame
from lattice.fragments.scales import MEMBERS, QUALITY_NAMES, scale_steps
from lattice.fragments.segments import NO_BASS, Segments
from lattice.fragments.table import Bools
from music import Chord, Key, Notes
from music.analysis.roll import fold, piano_roll
from music.time import Floats, Ints

# A chord that stands in costs these, where a note that grinds for its whole length costs 1.
CHANGE, LOST_TONE, FOREIGN_TONE = 0.32, 0.08, 0.12
NEW_ROOT = 2.6  # shared among the chord's beats, so that only a long clash changes the progression
UNDER_TUNE = 0.15  # for time in which the tune is outside the chord, however gently
FALSE_RELATION = 1.5  # a note that the chord has sharpened or flattened grinds this much more
WITHOUT_BASS = 10.0

STAND_INS = {"major": 0.0, "minor": 0.0, "suspended-fourth": 0.03, "dominant": 0.1}
ROOTS = np.tile(np.arange(12), len(STAND_INS))
QUALITIES = np.repeat([QUALITY_NAMES.index(name) for name in STAND_INS], 12)
TONES = MEMBERS[QUALITIES[:, None], (np.arange(12) - ROOTS[:, None]) % 12] >= 0

BENDS = np.array([-1, 1, -2, 2, -3, 3])
RESHAPE = 1.6  # for a bend that changes which way the tune goes, against 1 for each semitone


@cache
def grinding(key: Key, root: int, quality: int) -> Floats:
    """[pitch class]: how harsh a held note is over a chord.

    One grinds that lies a semitone above a chord tone, or beside one and outside the chord's scale.
    """
    tone = MEMBERS[quality, (np.arange(12) - root) % 12] >= 0
    foreign = np.roll(scale_steps(key, root, quality)[:, 1], 1) != 1
    false = foreign & (np.roll(tone, 1) | np.roll(tone, -1))
    return np.asarray(~tone * np.where(false, FALSE_RELATION, np.roll(tone, 1)))


def exposure(tune: Notes, edges: Ints, frame: Frame) -> Floats:
    """[span, pitch class]: how much of each span the tune fills. Passing notes count for less."""
    exposed = _exposed(tune.onset, tune.end, frame)
    return fold(piano_roll(tune[exposed], edges) + 0.3 * piano_roll(tune[~exposed], edges))


def give_way(
    chords: Segments, tune: Notes, bass: Ints, free: Bools, frame: Frame
) -> tuple[Segments, list[Concession]]:
    """Change the `free` chords that grind against the tune, and all that lack their `bass`.

    The nearest chord that fits stands in: at best one on the same root, as Csus4 or Cm for C.
    """
    rows, key, tones = np.arange(len(chords)), frame.key, chords.tones()
    heard = exposure(tune, chords.edges, frame) * free[:, None]
    has_bass = bass != NO_BASS
    lacks_bass = has_bass & ~tones[rows, bass % 12]
    own = (heard * (chords.tabulate(grinding, key) + UNDER_TUNE * ~tones)).sum(axis=1)

    harshness, strangeness = _stand_ins(key)
    cost = heard @ harshness + strangeness + LOST_TONE * (tones @ ~TONES.T * 1.0)
    beats = ((chords.end - chords.start) / frame.metre.beat).clip(1, 4)
    cost += CHANGE + NEW_ROOT / beats[:, None] * (chords.root[:, None] != ROOTS)
    cost += WITHOUT_BASS * (has_bass[:, None] & ~TONES.T[bass % 12])
    best = cost.argmin(axis=1)
    yields = lacks_bass | (cost[rows, best] < own)
    # A chord with a new root keeps the old one in its bass where it can, as F/A does for Am.
    stood = np.where(chords.bass == NO_BASS, chords.root, chords.bass)
    stood = np.where(has_bass, bass % 12, stood)
    named = np.where(TONES[best, stood] & (stood != ROOTS[best]), stood, NO_BASS)
    changed = chords.replace(
        root=np.where(yields, ROOTS[best], chords.root),
        quality=np.where(yields, QUALITIES[best], chords.quality),
        bass=np.where(yields, named, chords.bass),
    )
    concessions = {
        Concession(
            frame.bars[frame.bar_at(chords.start[row])].number,
            f"{_symbol(chords, row, key)} became {_symbol(changed, row, key)} to fit the "
            + ("bass" if lacks_bass[row] else "tune"),
            "harmony",
        )
        for row in np.flatnonzero(yields & chords.stated).tolist()
    }
    return changed, list(concessions)


def bend(line: Line, chords: Segments, free: Bools, frame: Frame) -> Ints:
    """The line's pitches, with its `free` notes bent to the chords as little as will do.

    A note that is long or starts a bar moves to a chord tone, and any other into the chord's scale.
    """
    pitch, beat = line.pitch, frame.beat_length(line.onset)
    # A note that is pushed ahead of a chord belongs to that chord.
    at = chords.at(line.onset + np.minimum(line.end - line.onset - 1, 2 * beat) // 2)[:, None]
    options = pitch[:, None] + np.append(0, BENDS)
    in_chord = chords.member(at, options) >= 0
    in_scale = chords.tabulate(scale_steps, frame.key)[at, (options - 1) % 12, 1] == 1
    grinds = chords.tabulate(grinding, frame.key)[at[:, 0], pitch % 12] > 0
    long = (line.end - line.onset > beat) | (frame.accent(line.onset) == 2)
    exposed = _exposed(line.onset, line.end, frame) & (long | grinds)
    fits = np.where(exposed[:, None], in_chord, in_scale) & line.reaches(options, frame)

    cost = np.where(fits[:, 1:], np.abs(BENDS) - 0.5 * in_chord[:, 1:], np.inf)
    for neighbour in (np.roll(pitch, 1)[:, None], np.roll(pitch, -1)[:, None]):
        turned = np.sign(options[:, 1:] - neighbour) != np.sign(pitch[:, None] - neighbour)
        cost += RESHAPE * (turned & (neighbour != EMPTY) & (neighbour != pitch[:, None]))
    bends = free & (pitch != EMPTY) & ~fits[:, 0] & chords.stated[at[:, 0]]
    return np.asarray(pitch + BENDS[cost.argmin(axis=1)] * (bends & fits[:, 1:].any(axis=1)))


def _exposed(onset: Ints, end: Ints, frame: Frame) -> Bools:
    """The notes heard against their chord, not in passing. An accent makes one seem longer."""
    return np.asarray(
        (end - onset) * (3 + frame.accent(onset) ** 2) >= 3 * frame.beat_length(onset)
    )


@cache
def _stand_ins(key: Key) -> tuple[Floats, Floats]:
    """[pitch class, chord]: how a note fares over each stand-in; and what each costs in the key."""
    pairs = zip(ROOTS.tolist(), QUALITIES.tolist(), strict=True)
    harshness = np.array([grinding(key, *pair) for pair in pairs]) + UNDER_TUNE * ~TONES
    foreign = np.delete(TONES, key.scale, axis=1).sum(axis=1)
    return harshness.T, FOREIGN_TONE * foreign + np.repeat(list(STAND_INS.values()), 12)


def _symbol(chords: Segments, row: int, key: Key) -> str:
    bass = None if chords.bass[row] == NO_BASS else int(chords.bass[row])
    return Chord(0, 1, int(chords.root[row]), QUALITY_NAMES[chords.quality[row]], bass).symbol(key)

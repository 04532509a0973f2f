"""Fit an accompaniment under the lead, over its bass and within its instruments."""

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Texture
from lattice.fragments.ranges import MUDDY, OPEN, ceiling, limits
from lattice.fragments.segments import Segments
from lattice.fragments.strokes import Strokes
from lattice.fragments.table import least
from music import Notes
from music.ranges import fold_over, fold_under
from music.time import Ints


def make_room(
    strokes: Strokes,
    pitch: Ints,
    basses: Ints,
    texture: Texture,
    chords: Segments,
    lead: Notes,
    frame: Frame,
) -> tuple[Strokes, Ints, Ints]:
    """The strokes that remain, their pitches, and the onsets of those left out.

    A note moves by octaves, or failing that to the highest chord tone with room. One that still
    cannot fit is left out if another starts with it, and else passes to the deepest instrument.
    """
    lows, highs = limits(texture.frame.instruments)
    at, low = strokes.segment, lows[strokes.part]
    top = np.minimum(ceiling(lead, strokes.onset, strokes.end, frame), highs[strokes.part])
    is_bass = pitch <= basses[at]
    floor = np.where(is_bass, low, np.maximum(low, basses[at]))

    folded = fold_under(fold_over(_move_figures(strokes, pitch, top, floor, low), low), top)
    muddy = (folded < pitch) & (folded < MUDDY) & ~np.isin(chords.member(at, folded), (0, 2))
    nearest = top - (chords.member(at[:, None], top[:, None] - np.arange(7)) >= 0).argmax(axis=1)
    fitted = np.where(((folded < floor) | muddy) & ~is_bass, nearest, folded)

    rows = np.arange(len(strokes))
    moments, moment = np.unique(strokes.onset, return_inverse=True)
    fits = fitted >= floor
    covered = np.bincount(moment, fits & ~strokes.held)[moment] > 0
    struck = np.where(strokes.held, len(rows), rows)
    stays = (
        fits | is_bass | ~covered & (least(moment, struck, len(moments), len(rows))[moment] == rows)
    )

    parts = np.unique(texture.figures.part)
    part = np.where(fitted >= low, strokes.part, parts[lows[parts].argmin()])
    fitted = fold_over(fitted, lows[part])
    return strokes.replace(part=part)[stays], fitted[stays], strokes.onset[~stays & ~strokes.held]


def _move_figures(strokes: Strokes, pitch: Ints, top: Ints, floor: Ints, low: Ints) -> Ints:
    """Move all that a part plays in a segment by octaves, to keep its shape.

    It drops under `top` as far as it stays clear. Chords rise over `low` as far as there is room.
    """
    keys = strokes.segment * (strokes.part.max() + 1) + strokes.part
    figures, figure = np.unique(keys, return_inverse=True)
    room = least(figure, (top - pitch) // 12, len(figures), OPEN)
    wanted = np.minimum(room, -least(figure, (pitch - low) // 12 * ~strokes.alone, len(figures), 0))
    spare = least(figure, (pitch - np.maximum(floor, MUDDY + 4)) // 12, len(figures), OPEN)
    return np.asarray(pitch + 12 * np.maximum(wanted, -spare.clip(0))[figure])

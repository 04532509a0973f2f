"""A texture's figures laid over new chords, before they have pitches.

A stroke is a note, or the share of a held note that lies in one segment.
"""

from dataclasses import dataclass

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Figures, Texture
from lattice.fragments.segments import Segments
from lattice.fragments.table import Bools, Table, expand, least, locate, run_starts
from lattice.fragments.voicing import DEEP
from music import QUARTER
from music.time import Ints

ADDED = -1
OVERHANG = QUARTER // 3  # a note that rings no longer than this into a new chord just stops
LONGEST = 32  # segments for one note, or stuck keys would cost the square of a song's length


@dataclass(frozen=True, eq=False)
class Strokes(Table):
    note: Ints  # the same for all strokes of one note, or `ADDED`
    part: Ints
    onset: Ints
    end: Ints
    segment: Ints
    ladder: Ints  # the texture's own segment
    octave: Ints
    rung: Ints
    step: Ints
    held: Bools  # whether it carries a note on from the segment before

    @property
    def alone(self) -> Bools:
        """Whether each stroke is the only one that its part starts then."""
        keys = self.onset * (self.part.max(initial=0) + 1) + self.part
        _, index, count = np.unique(keys, return_inverse=True, return_counts=True)
        return np.asarray(count[index] == 1)


def to_strokes(figures: Figures, ladder: Ints, chords: Segments) -> Strokes:
    first = chords.at(figures.onset)
    last = chords.at(figures.end - 1 - OVERHANG).clip(first, first + LONGEST - 1)
    note, segment = expand(first, last + 1)
    cut = figures[note]
    onset = np.maximum(cut.onset, chords.start[segment])
    end = np.minimum(cut.end, chords.end[segment])
    # A chromatic remainder means nothing over another chord, but the note still leaves its rung.
    step = np.maximum(cut.step, cut.remainder > 0)
    held = onset > cut.onset
    return Strokes(
        note, cut.part, onset, end, segment, ladder[note], cut.octave, cut.rung, step, held
    )


def feet(strokes: Strokes, texture: Texture, segments: int) -> Ints:
    """For each segment, the first stroke in the octave above the bass, or -1 without one."""
    low = np.flatnonzero(strokes.octave <= 0)
    height = texture.ladders.register[strokes.ladder[low]] + 4 * strokes.rung[low]
    low = low[np.lexsort((height, strokes.onset[low]))]
    low = low[run_starts(strokes.segment[low])]
    foot = np.full(segments, -1)
    foot[strokes.segment[low]] = low
    return foot


def ground(strokes: Strokes, texture: Texture, chords: Segments, frame: Frame) -> Strokes:
    """Start each new chord on its bass, though it arrives in the middle of a figure.

    A figure that starts with its chord is left alone: it may start on any rung, as a bass line does
    that goes down to its fifth.
    """
    count = len(texture.ladders)
    group = strokes.segment * count + strokes.ladder
    goes_on = (
        np.isin(group - count, group[~strokes.held])
        & (frame.accent(chords.start) < 2)[strokes.segment]
    )
    new = chords.changes[strokes.segment]

    foot = np.isin(np.arange(len(strokes)), feet(strokes, texture, len(chords)))
    lowered = foot & new & (goes_on | (strokes.step > 0) | (strokes.octave < 0))
    height = texture.ladders.register[strokes.ladder] + 12 * strokes.octave
    in_bass_line = (strokes.part == usual_parts(texture.figures)[0]) & (height < DEEP)
    opens = (strokes.onset == chords.start[strokes.segment]) & strokes.alone
    keep = ~(lowered | new & goes_on & in_bass_line & opens)
    return strokes.replace(
        octave=strokes.octave * ~lowered, rung=strokes.rung * keep, step=strokes.step * keep
    )


def complete(
    strokes: Strokes, texture: Texture, chords: Segments, ladder: Ints, wanted: Bools, frame: Frame
) -> tuple[Strokes, Ints]:
    """Sound the `wanted` chords that the texture would pass over in silence, or with no bass.

    `ladder` is the texture's segment at the start of each chord. Also gives the times of the
    chords that had to be added whole.
    """
    first = least(strokes.segment, strokes.onset, len(chords), frame.end)
    on_a_bass = np.array([instrument.is_bass for instrument in texture.frame.instruments])
    low = strokes[(strokes.octave <= 0) | on_a_bass[strokes.part]]
    first_low = np.minimum(least(low.segment, low.onset, len(chords), frame.end), chords.end)
    late = (first_low == chords.end) | (first_low - first > frame.metre.beat)
    silent = np.flatnonzero(wanted & (first >= chords.end))
    bare = np.flatnonzero(wanted & chords.changes & (first < chords.end) & late)
    basses = _added(texture, bare, first[bare], first_low[bare], ladder[bare], tones=1)
    whole = held_chords(texture, chords, silent, chords.start[silent], ladder[silent])
    return strokes + basses + whole + _fill_out(strokes, texture, chords, wanted), chords.start[
        silent
    ]


def _fill_out(strokes: Strokes, texture: Texture, chords: Segments, wanted: Bools) -> Strokes:
    """Where a texture of chords would give a new one a single tone, two more sound with it."""
    figures = texture.figures
    own = rungs_used(
        locate(texture.ladders.start, figures.onset), figures.rung, len(texture.ladders)
    )
    lone = np.bitwise_count(rungs_used(strokes.segment, strokes.rung, len(chords))) == 1
    first = strokes[np.lexsort((strokes.onset, strokes.segment))]
    first = first[run_starts(first.segment)]
    chordal = np.mean(np.bitwise_count(own[own > 0]) > 2) > 0.5
    first = first[(lone & wanted & chords.changes & chordal)[first.segment]]
    chord = _added(texture, first.segment, first.onset, first.end, first.ladder, tones=4)
    return chord[chord.rung > 0]


def rungs_used(group: Ints, rung: Ints, groups: int) -> Ints:
    """For each group, a bit for every rung that it plays."""
    used = np.zeros(groups, dtype=np.int64)
    np.bitwise_or.at(used, group, 1 << rung)
    return used


def held_chords(
    texture: Texture, chords: Segments, segment: Ints, onset: Ints, ladder: Ints
) -> Strokes:
    return _added(texture, segment, onset, chords.end[segment], ladder, tones=4)


def _added(
    texture: Texture, segment: Ints, onset: Ints, end: Ints, ladder: Ints, tones: int
) -> Strokes:
    """A bass note, and with more `tones` a triad above it, on the usual instruments."""
    row, tone = expand(np.zeros_like(segment), np.full_like(segment, tones))
    rung = np.maximum(tone - 1, 0)
    deep = texture.ladders.register[ladder[row]] < DEEP
    octave: Ints = (tone > 0) - (~deep & (tones > 1)).astype(np.int64)
    part = np.where(tone == 0, *usual_parts(texture.figures))
    none = np.zeros_like(row)
    return Strokes(
        none + ADDED,
        part,
        onset[row],
        end[row],
        segment[row],
        ladder[row],
        octave,
        rung,
        none,
        none > 0,
    )


def usual_parts(figures: Figures) -> tuple[int, int]:
    """The part that most often has the bass, and the busiest other one (or the same, if alone)."""
    on_bass = (figures.octave == 0) & (figures.rung == 0)
    bass = int(np.bincount(figures.part, on_bass + 1e-6).argmax())
    return bass, int(np.bincount(figures.part, np.where(figures.part == bass, 1e-9, 1)).argmax())

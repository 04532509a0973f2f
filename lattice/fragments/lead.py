"""The timing of the lead: a melody's notes in a rhythm's slots."""

import numpy as np

from lattice.fragments.align import LEFT_OUT, align, natural_times
from lattice.fragments.brief import Brief
from lattice.fragments.concessions import Concession, concede
from lattice.fragments.fill import EMPTY, Line
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Melody, Slots
from lattice.fragments.modes import line_in_key
from lattice.fragments.segments import Segments
from lattice.fragments.table import locate, run_starts
from music.pitch import UNSPELLED
from music.ranges import playable
from music.time import Ints

NO_TIMES = np.zeros(0, dtype=np.int64)


def time_lead(brief: Brief, chords: Segments | None) -> tuple[Line, list[Concession]]:
    """The lead's notes. Those that the melody does not give are still `EMPTY`."""
    chosen, frame = brief.chosen, brief.frame
    slots, concessions = Slots(NO_TIMES, NO_TIMES), []
    if rhythm := chosen.rhythm:
        _, onset, end = brief.warps["rhythm"].place(rhythm.slots.onset, rhythm.slots.end)
        slots = Slots(onset, end)[run_starts(onset)]
        if not len(slots):
            text = "The rhythm has no notes for these bars"
            concessions.append(Concession(frame.bars[0].number, text, "rhythm"))
    if chosen.melody:
        line, given_up = _set_melody(chosen.melody, slots, chords, brief)
        return line, concessions + given_up
    if chosen.contour and not len(slots):
        onset = natural_times(chosen.contour, brief.warps["contour"], NO_TIMES)
        slots = Slots(onset, _plain_ends(onset, frame))
    elif chosen.rhythm and not len(slots):
        slots = Slots(frame.edges[:-1], frame.edges[1:])
    return _empty_line(slots), concessions


def _empty_line(slots: Slots) -> Line:
    end = np.minimum(slots.end, np.append(slots.onset[1:], slots.end[-1:]))
    empty, unspelled = np.full(len(slots), EMPTY), np.full(len(slots), UNSPELLED)
    return Line(slots.onset, end, empty, unspelled, empty == EMPTY)


def _set_melody(
    melody: Melody, slots: Slots, chords: Segments | None, brief: Brief
) -> tuple[Line, list[Concession]]:
    """A melody in the given slots, or in its own plain rhythm where there are none."""
    frame, own, keep_all = brief.frame, melody.frame.key, brief.wins("melody", "rhythm")
    natural = natural_times(melody, brief.warps["melody"], slots.onset)
    if not len(slots):
        slots = Slots(natural, _plain_ends(natural, frame))
    times = natural
    if not np.array_equal(natural, slots.onset):
        times = align(natural, melody.notes.pitch, slots.onset, frame, chords, keep_all)
    kept = times != LEFT_OUT
    pitch = line_in_key(melody.notes.pitch[kept], times[kept], own, frame.key, chords)
    if frame.key.tonic != own.tonic and len(pitch):
        pitch = pitch + 12 * _rise(pitch, melody.frame.lead_program)
    spelling = melody.notes.spelling[kept]
    respelled = (spelling == UNSPELLED) | (own.mode != frame.key.mode)
    spelling = np.where(respelled, UNSPELLED, spelling + frame.key.fifths - own.fifths)
    concessions = concede(
        frame, natural[~kept], "melody", "melody note", "left out to fit the rhythm"
    )
    if np.array_equal(times[kept], slots.onset):
        return Line(slots.onset, slots.end, pitch, spelling, pitch == EMPTY), concessions

    onset = np.union1d(slots.onset, times[kept])
    # A note that is squeezed into a slot ends with it, and one in a rest lasts until the next.
    slot = locate(slots.onset, onset)
    slot_end = np.append(slots.end, 0)[slot]
    squeezed = np.append(slots.onset, -1)[slot] != onset
    line = _empty_line(
        Slots(onset, np.where(slot_end > onset, slot_end, _plain_ends(onset, frame)))
    )
    pitches, spellings = line.pitch.copy(), line.spelling.copy()
    rows = np.searchsorted(onset, times[kept])
    pitches[rows], spellings[rows] = pitch, spelling
    line = line.replace(pitch=pitches, spelling=spellings, new=pitches == EMPTY)
    concessions += concede(frame, onset[squeezed], "rhythm", "melody note", "squeezed in")
    if keep_all:
        early = onset < min(times[0], frame.edges[frame.first_full_bar])
        line, fate = line[~early], "left out so the tune starts with its own upbeat"
        concessions += concede(frame, onset[early], "rhythm", "rhythm note", fate)
    return line, concessions


def _rise(pitch: Ints, program: int) -> bool:
    """Whether a tune that a new key takes below its instrument fits an octave higher."""
    low, high = playable(program)
    return bool(pitch.min() < low <= pitch.min() + 12 and pitch.max() + 12 <= high)


def _plain_ends(onset: Ints, frame: Frame) -> Ints:
    """Each note lasts until the next, or to the end of the bar in which it has had two beats."""
    second_beat = np.minimum(onset + 2 * frame.beat_length(onset), frame.end) - 1
    held = frame.edges[frame.bar_at(second_beat) + 1]
    return np.asarray(np.minimum(held, np.append(onset[1:], frame.end)).clip(onset + 1))

"""The lead: a melody's pitches in a rhythm's slots."""

from dataclasses import dataclass

import numpy as np

from lattice.fragments.align import LEFT_OUT, align, natural_times
from lattice.fragments.concessions import Concession, concede
from lattice.fragments.fill import EMPTY
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Melody, Rhythm, Slots
from lattice.fragments.segments import Segments
from lattice.fragments.table import Table, locate, run_starts
from lattice.fragments.timing import Warp
from music import Notes
from music.pitch import UNSPELLED
from music.time import Ints


@dataclass(frozen=True, eq=False)
class Line(Table):
    """A lead in the making. A slot that no melody note took has the pitch `EMPTY`."""

    onset: Ints
    end: Ints
    pitch: Ints
    spelling: Ints

    def melody_notes(self) -> Notes:
        known = self[self.pitch != EMPTY]
        return Notes(known.onset, known.end - known.onset, known.pitch)


def place_slots(rhythm: Rhythm, frame: Frame, matched: Ints) -> Slots:
    warp = Warp.between(rhythm.frame, frame, matched)
    _, onset, end = warp.place(rhythm.slots.onset, rhythm.slots.end)
    return Slots(onset, end)[run_starts(onset)]


def empty_line(slots: Slots) -> Line:
    end = np.minimum(slots.end, np.append(slots.onset[1:], slots.end[-1:]))
    return Line(slots.onset, end, np.full(len(slots), EMPTY), np.full(len(slots), UNSPELLED))


def set_melody(
    melody: Melody, slots: Slots | None, frame: Frame, chords: Segments | None, keep_all: bool
) -> tuple[Line, list[Concession]]:
    """A melody in the given slots, or in its own plain rhythm where there are none."""
    pitch, spelling = melody.notes.pitch + frame.key.tonic, melody.notes.spelling
    natural = natural_times(melody, frame, np.array([], int) if slots is None else slots.onset)
    if slots is None:
        return Line(natural, _plain_ends(natural, frame), pitch, spelling), []
    if np.array_equal(natural, slots.onset):
        return Line(slots.onset, slots.end, pitch, spelling), []

    times = align(natural, pitch, slots.onset, frame, chords, keep_all)
    kept = times != LEFT_OUT
    onset = np.union1d(slots.onset, times[kept])
    # A note that is squeezed into a slot ends with it, and one in a rest lasts until the next.
    slot = locate(slots.onset, onset)
    slot_end = np.append(slots.end, 0)[slot]
    squeezed = np.append(slots.onset, -1)[slot] != onset
    line = empty_line(Slots(onset, np.where(slot_end > onset, slot_end, _plain_ends(onset, frame))))
    pitches, spellings = line.pitch.copy(), line.spelling.copy()
    rows = np.searchsorted(onset, times[kept])
    pitches[rows], spellings[rows] = pitch[kept], spelling[kept]
    return line.replace(pitch=pitches, spelling=spellings), [
        *concede(frame, onset[squeezed], "rhythm", "melody note", "squeezed in"),
        *concede(frame, natural[~kept], "melody", "melody note", "left out to fit the rhythm"),
    ]


def _plain_ends(onset: Ints, frame: Frame) -> Ints:
    """Each note lasts until the next, or to the end of the bar in which it has had two beats."""
    held = frame.edges[frame.bar_at(onset + 2 * frame.beat_length(onset) - 1) + 1]
    return np.asarray(np.minimum(held, np.append(onset[1:], frame.end)))


def hold_last_note(line: Line, frame: Frame) -> tuple[Line, list[Concession]]:
    """End on the melody's last note, held to the end, in place of any new notes after it."""
    count = int(np.flatnonzero(line.pitch != EMPTY)[-1]) + 1
    held = line[np.arange(count)].replace(end=np.append(line.end[: count - 1], frame.end))
    return held, concede(
        frame, line.onset[count:], "rhythm", "rhythm note", "left out so the tune can end"
    )


def tap(line: Line, frame: Frame) -> Ints:
    """Pitches for a rhythm by itself: the tonic to start each bar, and the fifth above after it."""
    tonic = 60 + frame.key.tonic
    return np.where(run_starts(frame.bar_at(line.onset)), tonic, tonic + 7)

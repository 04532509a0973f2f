"""Bring a tune that closes to rest, though its chords and rhythm come from elsewhere."""

from dataclasses import dataclass

import numpy as np

from lattice.fragments.clashes import exposure, grinding
from lattice.fragments.concessions import Concession, concede
from lattice.fragments.fill import EMPTY, MIDDLE, Line
from lattice.fragments.frame import Frame
from lattice.fragments.scales import INTERVALS, MAJOR, tonic_quality
from lattice.fragments.segments import NO_BASS, Segments
from lattice.fragments.table import Bools
from music import Notes
from music.ranges import fold_into_midi

DOMINANT, SUBDOMINANT, SUBTONIC = 7, 5, 10
TOLERABLE = 0.4  # the share of a dominant's time for which the tune may grind against it


@dataclass(frozen=True)
class Ending:
    approach: int  # when the segment before the last chord starts
    stop: int  # when the music comes to rest, on the tonic chord

    def covers(self, chords: Segments) -> Bools:
        """The segments that must stand on their roots."""
        return np.asarray(chords.start >= self.approach)


def point_of_rest(tune: Notes, frame: Frame) -> int:
    """The beat nearest the tune's last note, or the last bar if the tune ends long before it."""
    if len(tune):
        pushed = min(int(tune.onset[-1]) + frame.metre.beat // 2, frame.end - 1)
        if pushed >= frame.bars[-2:][0].start:
            return int(frame.beats[frame.beat_at(np.array(pushed))])
    return frame.bars[-1].start


def close_chords(chords: Segments, tune: Notes, frame: Frame) -> tuple[Segments, list[Concession]]:
    """Chords that reach the tonic with the tune, from the dominant if the tune allows it."""
    key, rest = frame.key, point_of_rest(tune, frame)
    home, degrees = tonic_quality(key), (chords.root - key.tonic) % 12
    away = np.flatnonzero(degrees)
    led_home = len(away) and degrees[away[-1]] in (DOMINANT, SUBDOMINANT, SUBTONIC)
    if led_home and chords.end[away[-1]] <= rest:
        return chords, []
    if (
        len(tune)
        and tune.end[-1] > rest
        and (tune.pitch[-1] - key.tonic) % 12 not in INTERVALS[home]
    ):
        return chords, []

    beat = int(frame.beat_at(np.array(rest)))
    half_bar = max(frame.metre.bar // frame.metre.beat // 2, 1)
    since = frame.edges[frame.bar_at(np.array(max(rest - 1, 0)))]
    approach, degree, quality = rest, 0, home
    for beats, *chord in (
        (half_bar, DOMINANT, MAJOR),
        (1, DOMINANT, MAJOR),
        (1, SUBDOMINANT, home),
    ):
        start = int(max(frame.beats[max(beat - beats, 0)], since))
        harsh = grinding(key, (key.tonic + chord[0]) % 12, chord[1])
        if start < rest and exposure(tune, np.array([start, rest]), frame)[0] @ harsh < TOLERABLE:
            approach, (degree, quality) = start, chord
            break
    cut = chords.cut_at(np.array([approach, rest]))
    ending, final = cut.start >= approach, cut.start >= rest
    root = (key.tonic + degree * ~final) % 12
    changed = ending & (root != cut.root)
    closed = cut.replace(
        root=np.where(ending, root, cut.root),
        quality=np.where(changed | final, np.where(final, home, quality), cut.quality),
        bass=np.where(ending, NO_BASS, cut.bass),
        stated=cut.stated | ending,
    )
    times = cut.start[changed | (closed.quality != cut.quality)]
    return closed, concede(frame, times, "harmony", "chord", "changed to bring the tune home")


def find_ending(chords: Segments, tune: Notes, frame: Frame) -> Ending | None:
    """None unless the last chord is the tonic."""
    if chords.root[-1] != frame.key.tonic:
        return None
    arrival = int(np.flatnonzero(chords.changes)[-1])
    stop = max(int(chords.start[arrival]), point_of_rest(tune, frame))
    return Ending(int(chords.start[max(arrival - 1, 0)]), stop)


def close_line(line: Line, stop: int, hold: bool, frame: Frame) -> tuple[Line, list[Concession]]:
    """End on the melody's last note, or on the tonic if that came long before.

    With `hold` the note lasts to the end, in place of any new notes after it.
    """
    known, last_bars = np.flatnonzero(line.pitch != EMPTY), frame.bars[-2:][0].start
    pitch = np.append(MIDDLE, line.pitch[known])[-1:]
    if len(known) and line.onset[known[-1]] >= last_bars - frame.metre.beat // 2:
        last = int(known[-1])
    elif (last := int(np.searchsorted(line.onset, stop))) < len(line):
        pitch = fold_into_midi(pitch + (frame.key.tonic - pitch + 6) % 12 - 6)
    else:
        return line, []
    last = last if hold else len(line) - 1
    ends = (np.arange(len(line)) == last) & (line.pitch == EMPTY) & (line.onset >= stop)
    line = line.replace(pitch=np.where(ends, pitch, line.pitch))
    if not hold:
        return line, []
    held = line[np.arange(last + 1)].replace(end=np.append(line.end[:last], frame.end))
    left_out = line.onset[last + 1 :]
    return held, concede(frame, left_out, "rhythm", "rhythm note", "left out so the tune can end")

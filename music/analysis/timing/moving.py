"""Move a played song onto its beats, with everything in it that has a time."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from music.analysis.timing.attacks import Attacks
from music.analysis.timing.bars import Pulse
from music.analysis.timing.beats import stretch
from music.analysis.timing.grid import snap
from music.song import Part, Song
from music.time import QUARTER, Floats, Ints, Metre, Tempo, seconds

NEAR = 0.06  # seconds: a note that ends this near an attack or a beat ends on it
DRIFT = 0.02  # seconds that a beat may move so that one tempo can serve for several

Mover = Callable[[ArrayLike], Ints]  # from a song's old ticks to its new ones


def onto_beats(
    song: Song, attacks: Attacks, times: Floats, edges: Ints, compound: bool
) -> tuple[Song, Mover]:
    """The song's parts on the grid, where the beats played at `times` now start at `edges`."""
    beats = np.arange(len(times))
    places = stretch(attacks.time, times, beats)
    periods = np.diff(times)[np.clip(places.astype(int), 0, len(times) - 2)]
    meant = stretch(snap(places, periods, compound), beats, edges)
    marks = np.union1d(np.rint(meant), edges)

    def move(ticks: ArrayLike) -> Ints:
        time = seconds(song.tempos, ticks)
        place = stretch(time, times, edges)
        nearest = marks[np.rint(np.interp(place, marks, range(len(marks)))).astype(int)]
        near = abs(stretch(nearest, edges, times) - time) < NEAR
        return np.rint(np.maximum(np.where(near, nearest, place), 0)).astype(np.int64)

    cuts = np.cumsum([len(part.notes) for part in song.parts])[:-1]
    onsets = np.split(np.rint(meant).astype(np.int64)[attacks.attack], cuts)
    parts = (_moved(part, onset, move) for part, onset in zip(song.parts, onsets, strict=True))
    return replace(song, parts=tuple(parts)), move


def _moved(part: Part, onset: Ints, move: Mover) -> Part:
    notes = part.notes
    end = np.maximum(move(notes.end), onset + QUARTER // 24)
    # A key must come up before it is struck again.
    order = np.lexsort((onset, notes.pitch))
    again = (np.diff(notes.pitch[order]) == 0) & (np.diff(onset[order]) > 0)
    end[order[:-1][again]] = np.minimum(end[order[:-1]], onset[order[1:]])[again]
    pedal = move(np.reshape(part.pedal, (-1, 2))).tolist()
    return replace(
        part,
        notes=notes.replace(onset=onset, duration=end - onset),
        pedal=tuple((down, up) for down, up in pedal if down < up),
    )


def into_bars(song: Song, attacks: Attacks, pulse: Pulse) -> Song:
    """The song in the bars of `pulse`, with a tempo map that keeps it as it was played."""
    beat, lead_in = QUARTER * (2 + pulse.compound) // 2, int(pulse.counts[0])
    times = pulse.at(np.arange(-lead_in, len(pulse.times)))
    edges = beat * np.arange(len(times))
    lines = np.union1d(0, lead_in + np.flatnonzero(pulse.counts == 0))
    moved, move = onto_beats(song, attacks, times, edges, pulse.compound)
    metres = _metres(lines, pulse.length, pulse.compound)
    first = min(int(part.notes.onset[0]) for part in moved.parts if len(part.notes))
    bar = metres[0].bar
    chords = (replace(c, start=int(move(c.start)), end=int(move(c.end))) for c in song.chords)
    keys = {int(move(key.start)) if key.start else 0: key for key in song.keys}
    return replace(
        moved,
        metres=metres,
        tempos=_tempos(times.tolist(), beat),
        keys=tuple(replace(key, start=start) for start, key in keys.items()),
        chords=tuple(chord for chord in chords if chord.start < chord.end),
        texts=tuple(replace(text, start=int(move(text.start))) for text in song.texts),
        pickup=bar - first if bar / 3 <= first < bar and len(lines) > 1 else 0,
        until=0,
    )


def _metres(lines: Ints, usual: int, compound: bool) -> tuple[Metre, ...]:
    """Time signatures for bars that start at these beats. The last bar is a usual one."""
    beat, lengths = QUARTER * (2 + compound) // 2, np.append(np.diff(lines), usual)
    changes = np.diff(lengths, prepend=0) != 0
    return tuple(
        Metre(line * beat, *((3 * length, 8) if compound else (length, 4)))
        for line, length in zip(lines[changes].tolist(), lengths[changes].tolist(), strict=True)
    )


def _tempos(times: list[float], beat: int) -> tuple[Tempo, ...]:
    """As few tempos as keep every beat within `DRIFT` of when it was played."""
    tempos: list[Tempo] = []
    start, low, high = 0, 0.0, np.inf  # the periods that suit every beat since `start`
    for index in range(1, len(times) + 1):
        if index < len(times):
            span, count = times[index] - times[start], index - start
            if low <= span / count <= high:
                low, high = max(low, (span - DRIFT) / count), min(high, (span + DRIFT) / count)
                continue
        period = (times[index - 1] - times[start]) / (index - 1 - start)
        tempos.append(Tempo(start * beat, round(float(60 / period * beat / QUARTER), 3)))
        start = index - 1
        if index < len(times):
            low, high = (times[index] - times[start] + sign * DRIFT for sign in (-1, 1))
    return tuple(tempos)

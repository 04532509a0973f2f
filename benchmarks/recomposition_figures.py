"""What benchmarks.recomposition measures in one result. Every figure is read from its notes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

import music
from lattice.fragments import Fragments, Frame, Recomposition, decompose
from lattice.fragments.modes import degree_in_mode
from lattice.fragments.parts import MELODY_VELOCITY
from lattice.fragments.plan import Plan
from lattice.fragments.timing import Warp
from music import Analysis, Notes, Song
from music.analysis.turns import Turn, tune_rows
from music.ranges import playable
from music.song import cut_chords
from music.time import Ints


@dataclass(frozen=True)
class Source:
    name: str
    song: Song
    analysis: Analysis
    bars: tuple[int, int] | None

    @property
    def span(self) -> tuple[int, int]:
        return self.song.span(*self.bars) if self.bars else (0, self.song.bars[-1].end)

    @cached_property
    def fragments(self) -> Fragments:
        return decompose(self.song, self.analysis, self.bars)

    def accompaniment(self) -> Notes:
        song = self.song.excerpt(*self.bars) if self.bars else self.song
        parts = {i: p.notes for i, p in enumerate(song.parts) if len(p.notes) and not p.drums}
        start = self.span[0]
        turns = [Turn(t.start - start, t.end - start, t.part) for t in self.analysis.turns]
        rows = tune_rows(parts, self.analysis.lead, turns)
        return Notes.join(notes[~rows[i]] if i in rows else notes for i, notes in parts.items())


def common_length(wanted: Ints, found: Ints) -> int:
    """The length of the longest common subsequence."""
    row = np.zeros(len(found) + 1, dtype=np.int64)
    for pitch in wanted:
        row[1:] = np.maximum.accumulate(np.maximum(row[1:], row[:-1] + (found == pitch)))
    return int(row[-1])


def frame_of(mix: Recomposition, melody: Frame) -> Frame:
    return replace(melody, key=mix.key, bars=mix.song.bars)


def pasted(notes: Notes, donor: Frame, frame: Frame) -> tuple[Notes, int]:
    """A donor's notes at their own pitches in `frame`, and how many onsets its bars held."""
    plan = Plan(frame, np.arange(len(frame.bars)), frame, lettered=False, ending=True)
    warp = plan.over(donor, notes.onset, notes.end)
    row, onset, end = warp.place(notes.onset, notes.end)
    onsets = np.diff(np.searchsorted(np.unique(notes.onset), donor.edges))
    count = onsets[warp.matched[warp.matched >= 0]].sum()
    return Notes(onset, end - onset, notes.pitch[row]), int(count)


def onset_f1(lead: Notes, rhythm: Fragments, frame: Frame) -> float:
    slots = rhythm.rhythm.slots
    wanted, count = pasted(Notes(slots.onset, slots.end - slots.onset, 60), rhythm.frame, frame)
    total = count + len(lead)
    return 2 * len(np.intersect1d(wanted.onset, lead.onset)) / total if total else 1


def roots_at(chords: tuple[music.Chord, ...], times: Ints) -> Ints:
    at = np.searchsorted([chord.start for chord in chords], times, side="right") - 1
    return np.where(at >= 0, np.array([chord.root for chord in chords])[at], -1)


def in_chord(song: Song, pitch: Ints, times: Ints) -> np.ndarray:
    tones = np.array([[p in chord.pitch_classes for p in range(12)] for chord in song.chords])
    at = np.searchsorted([chord.start for chord in song.chords], times, side="right") - 1
    return tones[at.clip(0), pitch % 12]


def roots_recovered(song: Song, frame: Frame, harmony: Source) -> float:
    """The share of beats on which a fresh analysis of the notes hears the donor's root.

    The root is counted from the tonic. Across modes it may also be the same degree of the scale.
    """
    own, key = harmony.analysis.key, frame.key
    chords = cut_chords(harmony.analysis.chords, *harmony.span)
    donor = harmony.fragments.frame
    # A chord is struck again in every bar, since the bars are taken one by one.
    times = np.union1d([chord.start for chord in chords], donor.edges[:-1])
    times = times[times >= chords[0].start]
    struck = Notes(times, np.diff(times, append=donor.end), roots_at(chords, times))
    laid, _ = pasted(struck, donor, frame)
    beats = frame.beats[:-1][frame.beats[:-1] >= laid.onset[0]]
    degrees = (laid.pitch[np.searchsorted(laid.onset, beats, side="right") - 1] - own.tonic) % 12
    heard = roots_at(music.analyse(replace(song, chords=(), keys=())).chords, beats)
    found = np.where(heard < 0, -1, (heard - key.tonic) % 12)
    in_mode = [degree_in_mode(degree, own.mode, key.mode) for degree in degrees.tolist()]
    return np.mean((found == degrees) | (found == in_mode))


def harmony_figures(song: Song, frame: Frame, harmony: Source) -> dict[str, float]:
    """How well the pitched parts after the first state the harmony and stay under the lead."""
    lead, rest = song.parts[0].notes, backing_of(song)
    outside = above = 0
    for chord in song.chords:
        overlap = np.minimum(rest.end, chord.end) - np.maximum(rest.onset, chord.start)
        outside += overlap.clip(0)[~np.isin(rest.pitch % 12, chord.pitch_classes)].sum()
    first = np.searchsorted(np.maximum.accumulate(lead.end), rest.onset, side="right")
    for pitch, a, b in zip(rest.pitch, first, np.searchsorted(lead.onset, rest.end), strict=True):
        above += a < b and pitch > lead.pitch[a:b].min()
    return {
        "Chord roots recovered": roots_recovered(song, frame, harmony),
        "Accompaniment non-chord time": outside / max(rest.duration.sum(), 1),
        "Accompaniment above the lead": above / max(len(rest), 1),
    }


def stepwise_share(song: Song) -> float:
    """Of the new notes outside their chord, the share that are reached and left by step."""
    lead = song.parts[0].notes
    new = lead.velocity < MELODY_VELOCITY
    steps = np.isin(np.abs(np.diff(lead.pitch, prepend=-9, append=-9)), (1, 2))
    outside = new & ~in_chord(song, lead.pitch, lead.onset)
    return np.mean((steps[:-1] & steps[1:])[outside]) if outside.any() else 1.0


def backing_of(song: Song) -> Notes:
    return replace(song, parts=song.parts[1:]).pitched


def in_place(lead: Notes, own: Notes, frame: Frame) -> float:
    """The share of melody notes that start within half a beat of their own time."""
    onset = lead.onset[lead.velocity >= MELODY_VELOCITY]
    return np.mean(2 * np.abs(onset - own.onset) <= frame.beat_length(own.onset))


def own_lead(fragments: Fragments, frame: Frame) -> Notes:
    """A song's lead in its own rhythm, bar for bar in `frame`."""
    slots, bars = fragments.rhythm.slots, np.arange(len(fragments.frame.bars))
    bar = fragments.frame.bar_at(slots.onset)
    warp = Warp.between(fragments.frame, frame, bars, cut=False)
    return Notes(warp(bar, slots.onset - fragments.frame.edges[bar]), 1, 60)


def upbeats(own: Notes, frame: Frame) -> Ints:
    """The notes of a tune, in its own rhythm, that start a phrase in the last two beats of a bar.

    Each is the first note or follows a pause of two beats, and leads to a note on the bar line.
    """
    beat, line = frame.beat_length(own.onset), frame.edges[frame.bar_at(own.onset) + 1]
    fresh = np.diff(own.onset, prepend=-frame.end) >= 2 * beat
    late = (line - own.onset <= 2 * beat) & (2 * (line - own.onset) <= frame.metre.bar)
    return np.flatnonzero(fresh & late & np.isin(line, own.onset))


def early_upbeats(lead: Notes, own: Notes, frame: Frame) -> tuple[int, int]:
    """How many upbeats come over a quarter of a beat before their time, and how many there are.

    A tune's first also counts as early when made-up notes start ahead of it in its pickup bar.
    """
    rows = upbeats(own, frame)
    onset = lead.onset[lead.velocity >= MELODY_VELOCITY][rows]
    if frame.first_full_bar:
        onset = np.where((rows == 0) & (own.onset[0] < frame.edges[1]), lead.onset[0], onset)
    return int((own.onset[rows] - onset > frame.beat_length(onset) // 4).sum()), len(rows)


def cadence(song: Song, frame: Frame, last_pitch: int) -> dict[str, bool]:
    """Whether the tune and the backing end at home, and whether they get there firmly."""
    tonic, backing = frame.key.tonic, backing_of(song)

    def stands_on_root(chord: music.Chord, start: int) -> bool:
        sounds = backing[(backing.end > start + music.QUARTER // 3) & (backing.onset < chord.end)]
        first = sounds[sounds.onset <= max(start, sounds.onset.min(initial=chord.end))]
        return len(first) > 0 and first.pitch.min() % 12 == chord.root

    away = [chord for chord in song.chords if chord.root != tonic]
    final = song.chords[-1]
    home = final.root == tonic and stands_on_root(final, max(final.start, frame.bars[-2].start))
    led = bool(away) and (away[-1].root - tonic) % 12 in (5, 7)
    if led:
        bar = frame.edges[frame.bar_at(np.array(away[-1].end - 1))]
        led = stands_on_root(away[-1], max(away[-1].start, bar))
    rests = song.parts[0].notes.pitch[-1] % 12 in (tonic, last_pitch % 12)
    return {
        "The tune ends on its own last note or the tonic": rests,
        "The last chord is the tonic, on its root": home,
        "Both, after V or IV on its root": rests and home and led,
    }


def out_of_range(song: Song) -> int:
    """How many parts have a note that their instrument cannot play."""
    pitched = [(part.notes.pitch, *playable(part.program)) for part in song.parts if not part.drums]
    return sum(pitch.min() < low or pitch.max() > high for pitch, low, high in pitched)


def every_note(song: Song) -> bytes:
    """Each note and drum hit in order, with its instrument and its loudness."""
    columns = [
        np.broadcast_arrays(part.drums, part.program, n.onset, n.end, n.pitch, n.velocity)
        for part in song.parts
        for n in [part.notes]
    ]
    table = np.hstack(columns)
    return table[:, np.lexsort(table)].tobytes()

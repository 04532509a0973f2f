"""Read MIDI through symusic. Times are kept as stored: nothing is shifted or quantised.

Each channel of each track is a part. Overlapping notes of one pitch end first in, first out.
"""

import re
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from music.formats import limits, pedal
from music.formats.changes import COMMON_TIME, DEFAULT_TEMPO, is_metre, tidy
from music.formats.midi import chunks, mend, texts
from music.formats.midi.mend import Score, Track
from music.formats.midi.sounds import Sounds
from music.formats.remarks import Remark, Remarks
from music.formats.upbeat import with_pickup
from music.notes import Notes
from music.pitch import KeySignature
from music.song import Part, Pedal, Song, Text, TextKind
from music.time import QUARTER, Ints, Metre, Tempo, ticks

Clock = Callable[[ArrayLike], Ints]  # from a file's times to ours

OVERFLOW = re.compile(chunks.OVERFLOW + rb"(\d{1,5})\.")
INSTANT = QUARTER // 480  # the length of a note that is released as it is struck
SLIGHT_BEND = 200  # of 8,192, which is usually two semitones


def read(data: bytes) -> Song:
    remarks = Remarks()
    division, tracks = chunks.split(data, remarks)
    if not division or (division < 0 and not division & 0xFF):
        raise ValueError("time has no unit")
    scores, played = _parse(tracks, remarks, division if division > 0 else 480)
    tempos = {t.time: _qpm(t.mspq) for score in scores for t in score.tempos if t.mspq}
    metres = [
        (m.time, m.numerator, m.denominator)
        for score in scores
        for m in score.time_signatures
        if is_metre(m.numerator, m.denominator)
    ]
    # Programs write "major" when they do not know the mode.
    keys = [
        (k.time, k.key, k.tonality)
        for score in reversed(scores)
        for k in score.key_signatures
        if abs(k.key) <= 7
    ]
    words: list[tuple[int, TextKind, str]] = []
    words += [(time, "section", text) for time, text in texts.markers(tracks, scores)]
    words += [(time, "lyric", text) for time, text in texts.lyrics(tracks)]
    clock = _clock(division, tempos)
    times = [*tempos, *(mark[0] for marks in (metres, keys, words) for mark in marks)]
    at = dict(zip(times, clock(times).tolist(), strict=True))
    song = Song(
        parts=_parts(tracks, played, clock, remarks),
        metres=tidy((Metre(at[time], *metre) for time, *metre in metres), COMMON_TIME),
        tempos=tidy((Tempo(at[time], qpm) for time, qpm in tempos.items()), DEFAULT_TEMPO),
        keys=tidy(KeySignature(at[t], key, "minor" if minor else None) for t, key, minor in keys),
        title=texts.title(tracks, played),
        texts=tuple(Text(at[time], kind, text) for time, kind, text in words),
        remarks=remarks.sentences(),
    )
    return with_pickup(song)


def _parse(
    tracks: list[bytes], remarks: Remarks, division: int
) -> tuple[list[Score], list[list[Track]]]:
    """Each track as a score, and its parts."""
    scores, played = [], []
    notes = marks = 0
    for track in tracks:
        score, parts = mend.parse(track, remarks, division)
        scores.append(score)
        played.append(parts)
        notes += score.note_num()
        marks += len(score.tempos) + len(score.time_signatures) + len(score.key_signatures)
        limits.check(notes, limits.MAX_NOTES, "notes")
        limits.check(marks, limits.MAX_NOTES, "changes of tempo, metre or key")
    return scores, played


def _qpm(microseconds: int) -> float:
    return round(60e6 / microseconds, 3 if microseconds > 100_000 else 1)


def _clock(division: int, tempos: dict[int, float]) -> Clock:
    if division > 0 and QUARTER % division == 0:
        return lambda times: np.asarray(times, dtype=np.int64) * (QUARTER // division)
    if division > 0:
        return lambda times: ticks(np.asarray(times) / division)
    # SMPTE time counts parts of a video frame, so only the tempo says where the beats fall.
    frames = -(division >> 8)
    per_minute = 60 * (29.97 if frames == 29 else frames) * (division & 0xFF)
    starts, qpms = np.array([*sorted(({0: DEFAULT_TEMPO.qpm} | tempos).items()), (2**32, 0)]).T
    quarters = np.concatenate([[0], np.cumsum(np.diff(starts) * qpms[:-1] / per_minute)])
    return lambda times: ticks(np.interp(np.asarray(times, dtype=float), starts, quarters))


def _parts(
    tracks: list[bytes], played: list[list[Track]], clock: Clock, remarks: Remarks
) -> tuple[Part, ...]:
    firsts: dict[int, int] = {}  # the number of each track's first part
    named: list[tuple[str, Track]] = []
    members: list[tuple[int, Track]] = []  # each channel of each track, and its part's number
    for number, (track, channels) in enumerate(zip(tracks, played, strict=True)):
        overflow = OVERFLOW.search(track, 0, 200)
        if overflow and int(overflow[1]) in firsts:
            members += [(firsts[int(overflow[1])], channel) for channel in channels]
            continue
        for channel in channels:
            firsts.setdefault(number, len(named))
            members.append((len(named), channel))
            # A type 0 file's only name is the song's.
            is_shared = len(tracks) == 1 < len(channels)
            named.append(("" if is_shared else texts.name(track, channel.name), channel))
    limits.check(len(named), limits.MAX_PARTS, "parts")
    sounds, parts = Sounds(tracks, played), []
    for (name, channel), notes in zip(named, _notes(members, clock), strict=True):
        program, drums, moves = sounds.of(channel)
        presses = _presses(moves, clock, notes) if moves else ()
        parts.append(Part(name, notes, program, drums, presses))
        if channel.pitch_bends and np.ptp(channel.pitch_bends.numpy()["value"]) > SLIGHT_BEND:
            remarks[Remark.BENDS] += 1
    return tuple(parts)


def _presses(moves: list[tuple[int, bool]], clock: Clock, notes: Notes) -> Pedal:
    limits.check(len(moves), limits.MAX_NOTES, "moves of the pedal")
    times, down = zip(*moves, strict=True)
    return pedal.presses(zip(clock(times).tolist(), down, strict=True), int(notes.end.max()))


def _notes(members: list[tuple[int, Track]], clock: Clock) -> Iterable[Notes]:
    """The notes of each part. All are made at once, since NumPy's calls outweigh a small file."""
    if not members:
        return ()
    tables = [channel.notes.numpy() for _, channel in members]
    time, length, pitch, velocity = (
        np.concatenate([table[column] for table in tables])
        for column in ("time", "duration", "pitch", "velocity")
    )
    part = np.array([number for number, _ in members]).repeat([len(t["time"]) for t in tables])
    onset = clock(time)
    duration = clock(time + length) - onset
    duration[duration < 1] = INSTANT
    return Notes.grouped(part, onset, duration, pitch, velocity)

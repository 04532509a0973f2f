"""Read MIDI through symusic. Times are kept as stored: nothing is shifted or quantised.

Each channel of each track is a part. Overlapping notes of one pitch end first in, first out.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from music.formats import limits
from music.formats.changes import COMMON_TIME, DEFAULT_TEMPO, is_metre, tidy
from music.formats.midi import chunks, mend
from music.formats.midi.mend import Score, Track
from music.formats.midi.sounds import Sounds
from music.formats.text import decode
from music.formats.upbeat import with_pickup
from music.notes import Notes
from music.pitch import KeySignature
from music.song import Part, Pedal, Song, Text
from music.time import QUARTER, Ints, Metre, Tempo, ticks

Clock = Callable[[ArrayLike], Ints]  # from a file's times to ours

# What sequencers call a first track when nobody has named the song.
NO_TITLE = re.compile(
    r"(untitled|unnamed|new song|(tempo|conductor|control|master)( ?track)?|track|seq(uence)?)?"
    r"[\W\d]*",
    re.IGNORECASE,
)


def read(data: bytes) -> Song:
    division, tracks = chunks.split(data)
    if not division:
        raise ValueError("time has no unit")
    scores = [mend.parse(track, division if division > 0 else 480) for track in tracks]
    limits.check(sum(score.note_num() for score in scores), limits.MAX_NOTES, "notes")
    marks = sum(len(s.tempos) + len(s.time_signatures) + len(s.key_signatures) for s in scores)
    limits.check(marks, limits.MAX_NOTES, "changes of tempo, metre or key")
    tempos = {t.time: _qpm(t.mspq) for score in scores for t in score.tempos if t.mspq}
    clock = _clock(division, tempos)
    metres = (
        Metre(int(clock(m.time)), m.numerator, m.denominator)
        for score in scores
        for m in score.time_signatures
        if is_metre(m.numerator, m.denominator)
    )
    # Programs write "major" when they do not know the mode.
    keys = (
        KeySignature(int(clock(k.time)), k.key, "minor" if k.tonality else None)
        for score in reversed(scores)
        for k in score.key_signatures
        if abs(k.key) <= 7
    )
    markers = islice((marker for score in scores for marker in score.markers), limits.MAX_BARS)
    song = Song(
        parts=_parts(tracks, scores, clock, Sounds(tracks, scores)),
        metres=tidy(metres, COMMON_TIME),
        tempos=tidy(map(Tempo, clock(list(tempos)).tolist(), tempos.values()), DEFAULT_TEMPO),
        keys=tidy(keys),
        title=_title(tracks, scores),
        texts=tuple(Text(int(clock(m.time)), "section", m.text) for m in markers),
    )
    return with_pickup(song)


def _qpm(microseconds: int) -> float:
    return round(60e6 / microseconds, 3 if microseconds > 100_000 else 1)


def _clock(division: int, tempos: dict[int, float]) -> Clock:
    if division > 0:
        return lambda times: ticks(np.asarray(times) / division)
    # SMPTE time counts parts of a video frame, so only the tempo says where the beats fall.
    frames = -(division >> 8)
    per_minute = 60 * (29.97 if frames == 29 else frames) * (division & 0xFF)
    starts, qpms = np.array([*sorted(({0: DEFAULT_TEMPO.qpm} | tempos).items()), (2**32, 0)]).T
    quarters = np.concatenate([[0], np.cumsum(np.diff(starts) * qpms[:-1] / per_minute)])
    return lambda times: ticks(np.interp(np.asarray(times, dtype=float), starts, quarters))


def _parts(
    tracks: list[bytes], scores: list[Score], clock: Clock, sounds: Sounds
) -> tuple[Part, ...]:
    parts: dict[tuple[int, int], Part] = {}  # by track, and place within it
    for number, (track, score) in enumerate(zip(tracks, scores, strict=True)):
        played = [found for found in score.tracks if len(found.notes)]
        overflow = re.search(chunks.OVERFLOW + rb"(\d{1,5})\.", track[:200])
        home = (int(overflow[1]), 0) if overflow else None
        for place, found in enumerate(played):
            notes = _notes(found, clock)
            if home in parts:
                parts[home] = replace(parts[home], notes=Notes.join([parts[home].notes, notes]))
                continue
            # A type 0 file's only name is the song's.
            name = "" if len(tracks) == 1 < len(played) else _name(track, found.name)
            parts[number, place] = Part(name, notes, *sounds.of(found), _pedal(found, clock))
    return tuple(parts.values())


def _notes(part: Track, clock: Clock) -> Notes:
    rows = part.notes.numpy()
    onset = clock(rows["time"])
    duration = clock(rows["time"].astype(np.int64) + rows["duration"]) - onset
    instant = QUARTER // 480  # for notes that are released as they are struck
    return Notes(onset, np.where(duration > 0, duration, instant), rows["pitch"], rows["velocity"])


def _pedal(part: Track, clock: Clock) -> Pedal:
    controls = part.controls.numpy()
    moves = controls["number"] == chunks.SUSTAIN
    down = np.concatenate([[False], controls["value"][moves] >= 64, [False]])
    times = np.append(controls["time"][moves], part.end())
    presses = clock(times[np.flatnonzero(np.diff(down))]).reshape(-1, 2).tolist()
    return tuple((down, up) for down, up in presses if down < up)


def _name(track: bytes, parsed: str = "\ufffd") -> str:
    """A track's name. symusic gives it only for tracks with notes, and only if it is UTF-8."""
    if "\ufffd" in parsed:
        parsed = ""
        if (at := track.find(bytes([chunks.META, chunks.TRACK_NAME]), 0, 2000)) >= 0:
            size, start = chunks.read_number(track, at + 2)
            parsed = decode(track[start : start + min(size, 1000)].strip(b"\0 "))
    return parsed.strip("\0 \r\n")


def _title(tracks: list[bytes], scores: list[Score]) -> str:
    for track in tracks[:3]:
        if karaoke := re.search(rb"\xff\x01([\x03-\x7f])@T", track[:500]):
            return decode(track[karaoke.end() :][: karaoke[1][0] - 2]).strip()
    names_the_song = tracks and (
        not scores[0].note_num() or len(tracks) == 1 < len(scores[0].tracks)
    )
    name = _name(tracks[0]) if names_the_song else ""
    return "" if NO_TITLE.fullmatch(name) else name

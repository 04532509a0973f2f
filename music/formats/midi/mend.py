"""Find and rewrite the tracks that symusic would misread.

It drops notes that are never released, splits a channel wherever its instrument changes, loses
its place at system messages, and lets time wrap round.
"""

import re
from collections import defaultdict, deque
from functools import lru_cache
from typing import Any

import numpy as np
import symusic

from music.formats import limits
from music.formats.midi import chunks
from music.formats.midi.chunks import BANK, CONTROL, META, NOTE_OFF, NOTE_ON, PROGRAM, SYSEX, Event
from music.formats.remarks import Remark, Remarks

# symusic's stubs do not describe what its classes hold.
Score = Any
Track = Any

# A probe follows a track's end. It signs each channel with an undefined controller, and a tick
# later releases every key. So a part that outlasts its signature had a note hanging, and one that
# is unsigned was split. The signature's value is the channel, which symusic does not tell.
SIGNATURE = 119
NOTHING = chunks.meta(chunks.TEXT, b"")

ESCAPE = 0xF7  # ends a sysex message, or starts an event of raw bytes
NOT_NOTE_ON = bytes(byte for byte in range(256) if byte & 0xF0 != NOTE_ON)
TOP_BIT = bytes(byte >> 7 for byte in range(256))
STATUS_RUNS_PAST_SYSEX = re.compile(rb"\xf7[\x80-\xff]{0,3}[\0-\x7f]{2}")
SYSEX_OR_TEMPO = re.compile(rb"\xf0[\x80-\xff]?[\0-\x7f]*\xf7|\xff\x51\x03...", re.DOTALL)
ALL_SOUND_OFF, ALL_NOTES_OFF = 120, 123
META_SIZES = {chunks.TEMPO: 3, chunks.METRE: 4, chunks.KEY: 2}


def parse(track: bytes, remarks: Remarks, division: int) -> tuple[Score, list[Track]]:
    """One track as a score, and a part for each channel that it plays on."""
    suspect = ESCAPE in track and (
        STATUS_RUNS_PAST_SYSEX.search(track) or ESCAPE in SYSEX_OR_TEMPO.sub(b"", track)
    )
    if track.find(chunks.END_OF_TRACK) == len(track) - 3 and not suspect and _fits_31_bits(track):
        try:
            score, parts = _score(track)
        except (RuntimeError, ValueError):
            pass
        else:
            if all(map(_is_whole, parts)):
                return score, parts
    return _score(_Mender(remarks, division).mend(track))


def channel_of(part: Track) -> int | None:
    """The channel of a part that `parse` gave, if the probe signed it."""
    controls = part.controls
    return int(last.value) if controls and (last := controls[-1]).number == SIGNATURE else None


def _score(track: bytes) -> tuple[Score, list[Track]]:
    probe = _probe(frozenset(track.translate(None, NOT_NOTE_ON)))
    file = chunks.join(480, [track.removesuffix(chunks.END_OF_TRACK) + probe])
    score: Score = symusic.Score.from_midi(file)
    limits.check(score.note_num(), limits.MAX_NOTES, "notes")
    return score, [part for part in score.tracks if part.note_num()]


@lru_cache(maxsize=256)
def _probe(note_ons: frozenset[int]) -> bytes:
    """For the channels of these status bytes. Other bytes that look like them do no harm."""
    channels = [status & 0x0F for status in note_ons]
    signatures = [bytes([0, CONTROL | channel, SIGNATURE, channel]) for channel in channels]
    keys = b"\0".join(bytes([key, 0]) for key in range(128))
    releases = [bytes([0, NOTE_OFF | channel]) + keys for channel in channels]
    return b"".join([NOTHING, *signatures, b"\1", NOTHING, *releases, b"\0", chunks.END_OF_TRACK])


def _fits_31_bits(track: bytes) -> bool:
    """Whether the track's waits surely add up to less, judging by their continuation bytes."""
    high = track.translate(TOP_BIT)
    if len(track) < 2**16 and b"\1\1" not in high:
        return True
    digits = int((np.frombuffer(track, np.uint8) & 0x7F).sum(where=np.frombuffer(high, np.bool_)))
    three, four = high.count(b"\1\1"), high.count(b"\1\1\1")
    return (len(track) << 6) + (digits << 7) + (three << 21) + (four << 28) <= chunks.MAX_TIME


def _is_whole(part: Track) -> bool:
    controls = part.controls
    return bool(controls and (last := controls[-1]).number == SIGNATURE and part.end() <= last.time)


class _Mender:
    """Rewrites a track with every note released, and each channel kept to its first instrument."""

    def __init__(self, remarks: Remarks, division: int) -> None:
        self._remarks, self._division = remarks, division
        self._kept: list[Event] = []
        # The onsets of sounding notes, by channel and key. A channel is here once it has played.
        self._held: dict[int, dict[int, deque[int]]] = {}
        self._programs: dict[int, int] = {}  # the first that each channel plays
        self._chosen: dict[int, int] = {}
        self._changing: set[int] = set()
        self._damaged = False
        # By channel and key: the last release that ended nothing, and held notes struck just then.
        self._strays: dict[tuple[int, int], int] = {}
        self._instants: dict[tuple[int, int], list[int]] = defaultdict(list)

    def mend(self, track: bytes) -> bytes:
        time, message, ended = 0, b"", False
        for time, message in chunks.events(track):
            if message[0] < SYSEX:
                self._play(time, message)
                self._damaged |= ended and message[0] & 0xF0 == NOTE_ON
            elif message == chunks.END_OF_TRACK:
                ended = True
            elif message[0] == META and _is_usable(message):
                self._kept.append((time, message))
        broken = track.endswith(chunks.END_OF_TRACK) and message != chunks.END_OF_TRACK
        self._remarks[Remark.DAMAGED_TRACKS] += self._damaged or broken
        self._remarks[Remark.INSTRUMENT_CHANGES] += len(self._changing - {chunks.DRUM_CHANNEL})
        for channel, keys in self._held.items():
            for key, onsets in keys.items():
                self._release(channel, key, list(onsets), time)
        return chunks.track(self._kept)

    def _play(self, time: int, message: bytes) -> None:
        kind, channel = message[0] & 0xF0, message[0] & 0x0F
        if not message[1:].isascii():
            self._damaged |= kind in (NOTE_ON, NOTE_OFF) and message[1] > 127
            message = bytes([message[0], *(min(byte, 127) for byte in message[1:])])
        keys = self._held.get(channel)
        if kind == NOTE_ON and message[2]:
            if keys is None:
                keys = self._held[channel] = defaultdict(deque)
            keys[message[1]].append(time)
            if self._strays.pop((channel, message[1]), None) == time:
                self._instants[channel, message[1]].append(time)
            program = self._chosen.get(channel, 0)
            if self._programs.setdefault(channel, program) != program:
                self._changing.add(channel)
        elif kind in (NOTE_ON, NOTE_OFF):
            if keys and keys.get(message[1]):
                keys[message[1]].popleft()
                del self._instants[channel, message[1]][len(keys[message[1]]) :]
            else:
                self._strays[channel, message[1]] = time
        elif kind == CONTROL and message[1] in (ALL_SOUND_OFF, ALL_NOTES_OFF):
            while keys:
                key, onsets = keys.popitem()
                self._instants.pop((channel, key), None)
                self._kept += [(time, bytes([NOTE_OFF | channel, key, 0]))] * len(onsets)
            return
        elif kind == PROGRAM or (kind == CONTROL and message[1] == BANK):
            if kind == PROGRAM:
                self._chosen[channel] = message[1]
            if keys is not None:
                return
        self._kept.append((time, message))

    def _release(self, channel: int, key: int, onsets: list[int], track_end: int) -> None:
        # Sorting releases first leaves a note without length hanging, and shifts all later ones.
        if len(instants := self._instants[channel, key]) == len(onsets):
            self._kept += [(time, bytes([NOTE_OFF | channel, key, 0])) for time in instants]
            return
        is_drum = channel == chunks.DRUM_CHANNEL  # drum machines often send no releases at all
        self._remarks[Remark.UNRELEASED] += 0 if is_drum else len(onsets)
        for onset, following in zip(onsets, [*onsets[1:], track_end], strict=False):
            end = following if following > onset else onset + self._division
            end = min(end, onset + self._division // 4) if is_drum else end
            self._kept.append((end, bytes([NOTE_OFF | channel, key, 0])))


def _is_usable(message: bytes) -> bool:
    """Whether a meta event is one that is read, and has the size that it should."""
    if message[1] in META_SIZES:
        return len(chunks.content(message)) >= META_SIZES[message[1]]
    return message[1] in (chunks.TRACK_NAME, chunks.MARKER)

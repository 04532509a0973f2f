"""Find and rewrite the tracks that symusic would misread.

It drops notes that are never released, splits a channel wherever its instrument changes, loses
its place when running status carries on after a system-exclusive message, and lets time wrap round.
"""

import re
from collections import defaultdict, deque
from typing import Any

import numpy as np
import symusic

from music.formats import limits
from music.formats.midi import chunks
from music.formats.midi.chunks import CONTROL, META, NOTE_OFF, NOTE_ON, PROGRAM, SYSEX, Event

# symusic's stubs do not describe what its classes hold.
Score = Any
Track = Any

# A probe runs one tick after a track's end. It releases every key and signs every channel with an
# undefined controller, so a note that ends there was left hanging and an unsigned part was split.
# The signature's value is the channel, which symusic does not otherwise tell.
SIGNATURE = 119
PROBE = b"\xff\x01\x00\x01\xff\x01\x00" + b"".join(
    bytes([0, CONTROL | channel, SIGNATURE, channel, 0, NOTE_OFF | channel])
    + b"\0".join(bytes([key, 0]) for key in range(128))
    for channel in range(16)
)
PROBE += b"\0" + chunks.END_OF_TRACK

STATUS_RUNS_PAST_SYSEX = re.compile(rb"\xf7[\x80-\xff]{0,3}[\0-\x7f]{2}")
BANK, ALL_SOUND_OFF, ALL_NOTES_OFF = 0, 120, 123


def parse(track: bytes, division: int) -> Score:
    """One track as a score, with a part for each channel that it plays on."""
    suspect = SYSEX in track and STATUS_RUNS_PAST_SYSEX.search(track)
    if track.endswith(chunks.END_OF_TRACK) and not suspect:
        try:
            score = _score(track, division)
        except RuntimeError:
            pass
        else:
            limits.check(score.note_num(), limits.MAX_NOTES, "notes")
            played = (part for part in score.tracks if len(part.notes))
            if all(map(_is_whole, played)) and not _may_overflow(track):
                return score
    return _score(_mended(track, division), division)


def _score(track: bytes, division: int) -> Score:
    probed = track.removesuffix(chunks.END_OF_TRACK) + PROBE
    return symusic.Score.from_midi(chunks.join(division, [probed]), sanitize_data=True)


def channel_of(part: Track) -> int | None:
    """The channel of a part that `parse` gave, if the probe signed it."""
    signed = len(part.controls) and part.controls[-1].number == SIGNATURE
    return int(part.controls[-1].value) if signed else None


def _may_overflow(track: bytes) -> bool:
    """Whether the track's waits could add up past 31 bits, judging by their continuation bytes."""
    high = np.frombuffer(track, np.uint8) >= 0x80
    pairs = high[1:] & high[:-1]
    three, four = np.count_nonzero(pairs), np.count_nonzero(pairs[1:] & pairs[:-1])
    return (len(track) // 4 << 14) + (int(three) << 21) + (int(four) << 28) > chunks.MAX_TIME


def _is_whole(part: Track) -> bool:
    if channel_of(part) is None:
        return False
    notes = part.notes.numpy()
    return bool((notes["time"] + notes["duration"]).max() < part.controls[-1].time)


def _chooses_sound(message: bytes) -> bool:
    return message[0] & 0xF0 == PROGRAM or (message[0] & 0xF0, *message[1:2]) == (CONTROL, BANK)


def _mended(track: bytes, division: int) -> bytes:
    """The track with every note released, and each channel kept to its first instrument."""
    kept: list[Event] = []
    playing: set[int] = set()
    held: dict[tuple[int, int], deque[int]] = defaultdict(deque)  # onsets by channel and key
    time = 0
    for time, message in chunks.events(track):
        kind, channel = message[0] & 0xF0, message[0] & 0x0F
        if kind == NOTE_ON and message[2]:
            playing.add(channel)
            held[channel, message[1]].append(time)
        elif kind in (NOTE_ON, NOTE_OFF):
            if held[channel, message[1]]:
                held[channel, message[1]].popleft()
        elif kind == CONTROL and message[1] in (ALL_SOUND_OFF, ALL_NOTES_OFF):
            for key in [key for on, key in held if on == channel]:
                kept += [(time, bytes([NOTE_OFF | channel, key, 0]))] * len(
                    held.pop((channel, key))
                )
            continue
        elif kind == CONTROL and message[1] == chunks.SUSTAIN:
            pass
        elif message[0] != META and (channel in playing or not _chooses_sound(message)):
            continue
        if message[:2] != chunks.END_OF_TRACK[:2]:
            kept.append((time, message))
    for (channel, key), onsets in held.items():
        for onset, following in zip(onsets, [*list(onsets)[1:], time], strict=False):
            end = following if following > onset else onset + division
            if channel == chunks.DRUM_CHANNEL:  # drum machines often send no releases at all
                end = min(end, onset + division // 4)
            kept.append((end, bytes([NOTE_OFF | channel, key, 0])))
    return chunks.track(kept)

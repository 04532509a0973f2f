"""Find and rewrite the tracks that symusic would misread.

It drops notes that are never released, splits a channel wherever its instrument changes, and
loses its place when running status carries on after a system-exclusive message.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

import symusic

from music.formats import limits
from music.formats.midi import chunks
from music.formats.midi.chunks import CONTROL, META, NOTE_OFF, NOTE_ON, PROGRAM, SYSEX, Event

# A probe runs one tick after a track's end. It releases every key and signs every channel with an
# undefined controller, so a note that ends there was left hanging and an unsigned part was split.
SIGNATURE = 119
PROBE = b"\xff\x01\x00\x01\xff\x01\x00" + b"".join(
    bytes([0, CONTROL | channel, SIGNATURE, 0, 0, NOTE_OFF | channel])
    + b"\0".join(bytes([key, 0]) for key in range(128))
    for channel in range(16)
)
PROBE += b"\0" + chunks.END_OF_TRACK

STATUS_RUNS_PAST_SYSEX = re.compile(rb"\xf7[\x80-\xff]{0,3}[\0-\x7f]{2}")
DATA_BYTES = {PROGRAM: 1, chunks.PRESSURE: 1}  # other channel messages have two
SYSTEM_DATA_BYTES = {0xF1: 1, 0xF2: 2, 0xF3: 1}


def parse(track: bytes, division: int) -> symusic.types.Score:
    """One track as a score, with a part for each channel that it plays on."""
    suspect = SYSEX in track and STATUS_RUNS_PAST_SYSEX.search(track)
    if track.endswith(chunks.END_OF_TRACK) and not suspect:
        try:
            score = _score(track.removesuffix(chunks.END_OF_TRACK) + PROBE, division)
        except RuntimeError:
            pass
        else:
            if all(_is_whole(part) for part in score.tracks if len(part.notes)):
                return score
    return _score(_mended(track, division), division)


def _score(track: bytes, division: int) -> symusic.types.Score:
    return symusic.Score.from_midi(chunks.join(division, [track]), sanitize_data=True)


def _is_whole(part: symusic.types.Track) -> bool:
    if not len(part.controls) or (last := part.controls[-1]).number != SIGNATURE:
        return False
    notes = part.notes.numpy()
    return bool((notes["time"] + notes["duration"]).max() < last.time)


def _mended(track: bytes, division: int) -> bytes:
    """The track with every note released, and each channel kept to its first instrument."""
    kept: list[Event] = []
    playing: set[int] = set()
    held: dict[tuple[int, int], deque[int]] = defaultdict(deque)  # onsets by channel and key
    time = 0
    for count, (time, message) in enumerate(_events(track)):
        limits.check(count, 8 * limits.MAX_NOTES, "events")
        kind, channel = message[0] & 0xF0, message[0] & 0x0F
        if kind == NOTE_ON and message[2]:
            playing.add(channel)
            held[channel, message[1]].append(time)
        elif kind in (NOTE_ON, NOTE_OFF):
            if held[channel, message[1]]:
                held[channel, message[1]].popleft()
        elif message[0] != META and (kind != PROGRAM or channel in playing):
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


def _events(track: bytes) -> Iterator[Event]:
    """Each event with its status spelled out."""
    at = time = running = 0
    while at < len(track):
        delta, at = chunks.read_number(track, at)
        time += delta
        status = running
        if track[at] >= 0x80:
            status, at = track[at], at + 1
        if not status:
            raise ValueError("an event has no status")
        if status == META and track[at] == chunks.END_OF_TRACK[1]:
            yield time, chunks.END_OF_TRACK
            return
        if status in (META, SYSEX, 0xF7):
            size, content = chunks.read_number(track, at + (status == META))
            end = content + size
        elif status > SYSEX:
            end = at + SYSTEM_DATA_BYTES.get(status, 0)
        else:
            running, end = status, at + DATA_BYTES.get(status & 0xF0, 2)
        if end > len(track):
            raise EOFError("an event is cut short")
        body = track[at:end] if status >= SYSEX else (min(byte, 127) for byte in track[at:end])
        yield time, bytes([status, *body])
        at = end

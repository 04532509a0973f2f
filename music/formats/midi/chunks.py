"""The bytes of a standard MIDI file: its chunks, events and variable-length numbers."""

import struct
from collections.abc import Iterable, Iterator

from music.formats import limits

NOTE_OFF, NOTE_ON, CONTROL, PROGRAM, PRESSURE = 0x80, 0x90, 0xB0, 0xC0, 0xD0
SYSEX, META = 0xF0, 0xFF
TEXT, TRACK_NAME, LYRIC, MARKER = 0x01, 0x03, 0x05, 0x06
PORT, TEMPO, METRE, KEY = 0x21, 0x51, 0x58, 0x59
END_OF_TRACK = b"\xff\x2f\x00"
BANK, SUSTAIN = 0, 64  # controllers
DRUM_CHANNEL = 9
MAX_TRACKS = 4096
MAX_TIME = 2_000_000_000  # within a signed 32-bit number

DATA_BYTES = {PROGRAM: 1, PRESSURE: 1}  # other channel messages have two
SYSTEM_DATA_BYTES = {0xF1: 1, 0xF2: 2, 0xF3: 1}

# The text that marks a track of notes which overlapped others of their pitch, and their home track.
OVERFLOW = b"Overlapping notes of track "

Event = tuple[int, bytes]  # a time and a message


def split(data: bytes) -> tuple[int, list[bytes]]:
    """A file's time division and tracks. Wrappers, foreign chunks and padding are passed over."""
    at = data.index(b"MThd\0\0\0")
    size, kind, count, division = struct.unpack_from(">IHHh", data, at + 4)
    at += 8 + size
    tracks: list[bytes] = []
    while (at := data.find(b"MTrk", at)) >= 0:
        limits.check(len(tracks) + 1, MAX_TRACKS, "tracks")
        start = at + 8
        at = start + struct.unpack_from(">I", data, at + 4)[0]
        if at > len(data) or not data.endswith(END_OF_TRACK, start, at):
            at = _true_end(data, start, at)
        tracks.append(data[start:at])
    if len(tracks) < count and not data.rstrip(b"\0\r\n\x1a").endswith(END_OF_TRACK[:2]):
        raise EOFError("a track is missing")
    return division, list(_in_turn(tracks)) if kind == 2 else tracks


def _in_turn(tracks: list[bytes]) -> Iterator[bytes]:
    """The tracks of a type 2 file, each delayed until the one before it has ended."""
    start = 0
    for content in tracks:
        yield number(start) + meta(TEXT, b"") + content
        start += max((time for time, _ in events(content)), default=0)


def _true_end(data: bytes, start: int, stated: int) -> int:
    """Where a track ends, when its stated length is wrong or it has no closing event."""
    following = data.find(b"MTrk", start)
    closing = data.rfind(END_OF_TRACK[:2], start, following if following >= 0 else len(data))
    if closing >= 0:
        return closing + len(END_OF_TRACK)
    if stated > len(data):
        raise EOFError("a track is cut short")
    return stated


def join(division: int, tracks: list[bytes]) -> bytes:
    """A type 1 file."""
    chunks = (b"MTrk" + struct.pack(">I", len(track)) + track for track in tracks)
    return b"MThd" + struct.pack(">IHHH", 6, 1, len(tracks), division) + b"".join(chunks)


def track(timed: Iterable[Event]) -> bytes:
    """Events in time order, keeping the given order within each moment."""
    result, now = bytearray(), 0
    for time, message in sorted(timed, key=lambda event: event[0]):
        result += number(time - now) + message
        now = time
    return bytes(result + b"\0" + END_OF_TRACK)


def meta(kind: int, content: bytes) -> bytes:
    return bytes([META, kind]) + number(len(content)) + content


def number(value: int) -> bytes:
    result = bytes([value & 0x7F])
    while value := value >> 7:
        result = bytes([value & 0x7F | 0x80]) + result
    return result


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """The variable-length number at a position, and the position after it."""
    value = 0
    for after, byte in enumerate(data[at : at + 4], at + 1):
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            return value, after
    raise EOFError("a number does not end")


def events(track: bytes) -> Iterator[Event]:
    """Each event with its status spelled out."""
    at = time = running = count = 0
    while at < len(track):
        limits.check(count := count + 1, 4 * limits.MAX_NOTES, "events")
        delta, at = read_number(track, at)
        limits.check(time := time + delta, MAX_TIME, "ticks")
        status = running
        if track[at] >= 0x80:
            status, at = track[at], at + 1
        if not status:
            raise ValueError("an event has no status")
        if status == META and track[at] == END_OF_TRACK[1]:
            yield time, END_OF_TRACK
            return
        if status in (META, SYSEX, 0xF7):
            size, content = read_number(track, at + (status == META))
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

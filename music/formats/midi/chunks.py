"""The bytes of a standard MIDI file: its chunks, events and variable-length numbers."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress

from music.formats import limits
from music.formats.remarks import Remark, Remarks

NOTE_OFF, NOTE_ON, CONTROL, PROGRAM, PRESSURE, BEND = 0x80, 0x90, 0xB0, 0xC0, 0xD0, 0xE0
SYSEX, META = 0xF0, 0xFF
TEXT, TRACK_NAME, LYRIC, MARKER = 0x01, 0x03, 0x05, 0x06
PORT, TEMPO, METRE, KEY = 0x21, 0x51, 0x58, 0x59
END_OF_TRACK = b"\xff\x2f\x00"
BANK, SUSTAIN = 0, 64  # controllers
DRUM_CHANNEL = 9
MAX_TRACKS = 4096
MAX_EVENTS = 4 * limits.MAX_NOTES
MAX_TIME = 2_000_000_000  # within a signed 32-bit number
MAX_WAIT = 2**28 - 1  # between two events

DATA_BYTES = {PROGRAM: 1, PRESSURE: 1}  # other channel messages have two
SYSTEM_DATA_BYTES = {0xF1: 1, 0xF2: 2, 0xF3: 1}

# The text that marks a track of notes which overlapped others of their pitch, and their home track.
OVERFLOW = b"Overlapping notes of track "

Event = tuple[int, bytes]  # a time and a message


def split(data: bytes, remarks: Remarks) -> tuple[int, list[bytes]]:
    """A file's time division and tracks. Wrappers, foreign chunks and padding are passed over."""
    at = data.index(b"MThd\0\0\0")
    size, kind, count, division = struct.unpack_from(">IHHh", data, at + 4)
    at += 8 + min(size, 6)
    tracks: list[bytes] = []
    while (found := data.find(b"MTrk", at)) >= 0:
        if 0 < count <= len(tracks) and not _is_whole_track(data, at):
            break  # a second file follows, or the remains of one that was overwritten
        limits.check(len(tracks) + 1, MAX_TRACKS, "tracks")
        at = found
        start = at + 8
        at = start + struct.unpack_from(">I", data, at + 4)[0]
        if at > len(data) or not data.endswith(END_OF_TRACK, start, at):
            stated, at = at, _true_end(data, start, at)
            # A missing last byte, or padding, loses nothing.
            disputed = data[min(at, stated) : max(at, stated)][:1000]
            remarks[Remark.DAMAGED_TRACKS] += bool(disputed.strip(b"\0"))
        tracks.append(data[start:at])
    if len(tracks) < count:
        if not data.rstrip(b"\0\r\n\x1a").endswith(END_OF_TRACK[:2]):
            raise EOFError("a track is missing")
        remarks[Remark.MISSING_TRACKS] = count - len(tracks)
    limits.check_size(sum(map(len, tracks)), limits.MAX_PLAIN_BYTES, "has MIDI tracks of")
    return division, list(_in_turn(tracks)) if kind == 2 else tracks


def _is_whole_track(data: bytes, at: int) -> bool:
    end = at + 8 + int.from_bytes(data[at + 4 : at + 8])
    return data.startswith(b"MTrk", at) and data[end - 3 : end] == END_OF_TRACK


def _in_turn(tracks: list[bytes]) -> Iterator[bytes]:
    """The tracks of a type 2 file, each delayed until the one before it has ended."""
    start = 0
    for each in tracks:
        limits.check(start, MAX_WAIT, "ticks")
        yield number(start) + meta(TEXT, b"") + each
        start += max((time for time, _ in events(each)), default=0)


def _true_end(data: bytes, start: int, stated: int) -> int:
    """Where a track ends, when its stated length is wrong or it has no closing event."""
    following = data.find(b"MTrk", start)
    most = following if following >= 0 else len(data)
    if (closing := data.rfind(END_OF_TRACK[:2], start, most)) >= 0:
        return closing + len(END_OF_TRACK)
    if following < 0 and stated > most:
        raise EOFError("a track is cut short")
    # A recorder that is switched off never goes back to fill in the length.
    return most if stated == start else min(stated, most)


def join(division: int, tracks: list[bytes]) -> bytes:
    """A type 1 file."""
    pieces = [struct.pack(">4sIHHH", b"MThd", 6, 1, len(tracks), division)]
    for each in tracks:
        pieces += b"MTrk", len(each).to_bytes(4), each
    return b"".join(pieces)


def track(timed: Iterable[Event]) -> bytes:
    """Events in time order, keeping the given order within each moment."""
    result, now = bytearray(), 0
    for time, message in sorted(timed, key=lambda event: event[0]):
        while time - now > MAX_WAIT:
            result += number(MAX_WAIT) + meta(TEXT, b"")
            now += MAX_WAIT
        result += number(time - now) + message
        now = time
    return bytes(result + b"\0" + END_OF_TRACK)


def meta(kind: int, held: bytes) -> bytes:
    return bytes([META, kind]) + number(len(held)) + held


def content(message: bytes) -> bytes:
    """What a meta event holds."""
    return message[read_number(message, 2)[1] :]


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
    """Each event with its status spelled out, up to the track's end or to where it is broken."""
    with suppress(EOFError, IndexError):
        yield from _events(track)


def _events(track: bytes) -> Iterator[Event]:
    at = time = running = count = 0
    while at < len(track):
        delta, at = (track[at], at + 1) if track[at] < 0x80 else read_number(track, at)
        time, count = time + delta, count + 1
        if time > MAX_TIME or count > MAX_EVENTS:
            limits.check(time, MAX_TIME, "ticks")
            limits.check(count, MAX_EVENTS, "events in a track")
        status = running
        if track[at] >= 0x80:
            status, at = track[at], at + 1
        if not status:
            raise EOFError("an event has no status")
        if status == META and track[at] == END_OF_TRACK[1]:
            yield time, END_OF_TRACK  # some files have more after it
            at += 2
            continue
        if status in (META, SYSEX, 0xF7):
            size, end = read_number(track, at + (status == META))
            end += size
        elif status > SYSEX:
            end = at + SYSTEM_DATA_BYTES.get(status, 0)
        else:
            running, end = status, at + DATA_BYTES.get(status & 0xF0, 2)
        if end > len(track):
            raise EOFError("an event is cut short")
        yield time, status.to_bytes() + track[at:end]
        at = end

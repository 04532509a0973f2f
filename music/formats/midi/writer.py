"""Write type 1 MIDI: a track of tempos, metres, keys and markers, then a track for each part.

A channel can sound each pitch only once, so a note that overlaps another of its pitch goes to an
extra track at the end. Past 15 pitched parts, the channels are used again on further ports.
symusic's writer can do neither.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator

from music.formats.midi import chunks
from music.formats.midi.chunks import Event, meta
from music.formats.resolution import file_tick
from music.notation import lyrics
from music.notation.bars import printed_bars
from music.song import Part, Song
from music.time import QUARTER

CHANNELS = [channel for channel in range(16) if channel != chunks.DRUM_CHANNEL]
MAX_LAYERS = 16

Row = tuple[int, int, int, int]  # onset, end, pitch and velocity


def write(song: Song) -> bytes:
    tick = file_tick(song)
    layers = [_layers(part, tick) for part in song.parts]
    jobs = [(index, layer[0], b"") for index, layer in enumerate(layers)]
    jobs += [
        (index, rows, chunks.OVERFLOW + b"%d." % (index + 1))
        for index, layer in enumerate(layers)
        for rows in layer[1:]
    ]
    outlets, singer = _Outlets(), lyrics.sung_part(song) or 0
    tracks = [chunks.track((time // tick, message) for time, message in _conductor(song))]
    for index, rows, remark in jobs:
        part = song.parts[index]
        port, channel = outlets.take(part)
        opening = [meta(chunks.TEXT, remark)] if remark else []
        opening.append(_words(chunks.TRACK_NAME, part.name))
        if len(jobs) > len(CHANNELS):
            opening.append(meta(chunks.PORT, bytes([port % 128])))
        opening.append(bytes([chunks.PROGRAM | channel, part.program]))
        # Releases are listed first, so that they come before a new note at the same moment.
        events = [(0, message) for message in opening]
        if index == singer and not remark:
            events += [(time // tick, message) for time, message in _lyrics(song)]
        for down, up in () if remark else part.pedal:
            press = bytes([chunks.CONTROL | channel, chunks.SUSTAIN])
            events += [(down // tick, press + b"\x7f"), (up // tick, press + b"\0")]
        events += [(end, bytes([chunks.NOTE_OFF | channel, key, 64])) for _, end, key, _ in rows]
        events += [(at, bytes([chunks.NOTE_ON | channel, key, v or 1])) for at, _, key, v in rows]
        tracks.append(chunks.track(events))
    return chunks.join(QUARTER // tick, tracks)


class _Outlets:
    """Hands out ports and channels. Many players ignore ports, so a channel that is used again
    goes to the same instrument where it can."""

    def __init__(self) -> None:
        self._programs: dict[int, list[int]] = {channel: [] for channel in CHANNELS}

    def take(self, part: Part) -> tuple[int, int]:
        if part.drums:
            return 0, chunks.DRUM_CHANNEL
        channel, users = min(
            self._programs.items(),
            key=lambda item: (bool(item[1]), item[1][:1] != [part.program], len(item[1])),
        )
        users.append(part.program)
        return len(users) - 1, channel


def _layers(part: Part, tick: int) -> list[list[Row]]:
    notes = part.notes
    columns = (notes.onset // tick, notes.end // tick, notes.pitch, notes.velocity)
    layers: dict[int, list[Row]] = defaultdict(list, {0: []})
    busy_until: dict[tuple[int, int], int] = {}
    for row in zip(*(column.tolist() for column in columns), strict=True):
        onset, end, pitch, _ = row
        layer = 0
        while busy_until.get((layer, pitch), 0) > onset and layer < MAX_LAYERS - 1:
            layer += 1
        busy_until[layer, pitch] = end
        layers[layer].append(row)
    return list(layers.values())


def _words(kind: int, words: str) -> bytes:
    return meta(kind, words.encode(errors="replace"))


def _lyrics(song: Song) -> Iterator[Event]:
    """A syllable to a note, and a space after each word, as karaoke players expect."""
    singer = lyrics.sung_part(song)
    onsets = [] if singer is None else sorted(set(song.parts[singer].notes.onset.tolist()))
    sung, spoken = lyrics.underlay(song, onsets)
    for time, syllable in sung.items():
        yield time, _words(chunks.LYRIC, syllable.text + " " * (not syllable.runs_on))
    for line in spoken:
        yield line.start, _words(chunks.LYRIC, f"{line.words} ")


def _conductor(song: Song) -> Iterator[Event]:
    if song.title:
        yield 0, _words(chunks.TRACK_NAME, song.title)
    for line in song.credits.splitlines():
        yield 0, _words(chunks.TEXT, line)
    for text in song.texts:
        if text.kind != "lyric":
            yield (
                text.start,
                _words(chunks.MARKER if text.kind == "section" else chunks.TEXT, text.words),
            )
    metres = song.metres
    if any(metre.denominator.bit_count() > 1 for metre in metres):  # MIDI has no 4/3
        metres = tuple(bar.metre for bar in printed_bars(song))
    for metre in metres:
        numbers = [min(metre.numerator, 255), metre.denominator.bit_length() - 1]
        clocks = min(max(24 * metre.beat // QUARTER, 1), 255)
        yield metre.start, meta(chunks.METRE, bytes([*numbers, clocks, 8]))
    for key in song.keys:
        yield key.start, meta(chunks.KEY, struct.pack("b?", key.fifths, key.mode == "minor"))
    for tempo in song.tempos:
        microseconds = min(max(round(60e6 / tempo.qpm), 1), 2**24 - 1)
        yield tempo.start, meta(chunks.TEMPO, microseconds.to_bytes(3))

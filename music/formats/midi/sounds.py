"""What each channel plays, and its pedal, where a file sets these apart from the channel's notes.

Sequencers often choose all instruments in a first track, and give two hands one pedal. Roland's GS,
Yamaha's XG and General MIDI 2 can each put drums on a channel other than the tenth.
"""

import re
from collections import defaultdict

from music.formats.midi import chunks
from music.formats.midi.chunks import BANK, SUSTAIN
from music.formats.midi.mend import Track, channel_of

GS_RHYTHM_PART = re.compile(rb"\xf0\x0a\x41.\x42\x12\x40([\x10-\x1f])\x15([\0-\x02])", re.DOTALL)
GS_CHANNELS = (9, *range(9), *range(10, 16))  # by the number of the part's block
XG_ON = re.compile(rb"\xf0\x08\x43.\x4c\0\0\x7e\0", re.DOTALL)
XG_DRUM_BANK, GM2_DRUM_BANK, GM2_PITCHED_BANK = 127, 120, 121  # under GS, bank 127 is pitched
SETS_UP = re.compile(rb"[\0-\x7f](?:[\xb0-\xbf][\0\x40]|[\xc0-\xcf])[\0-\x7f]")
PORT = re.compile(rb"\xff\x21\x01(.)", re.DOTALL)

Outlet = tuple[int, int | None]  # a port and a channel
Moves = list[tuple[int, bool]]  # when a pedal moves, and whether it is then down


class Sounds:
    def __init__(self, tracks: list[bytes], played: list[list[Track]]) -> None:
        data = b"".join(track for track in tracks if chunks.SYSEX in track)
        self._banks = {GM2_DRUM_BANK: True, GM2_PITCHED_BANK: False}  # whether each holds drums
        if XG_ON.search(data):
            self._banks[XG_DRUM_BANK] = True
        self._drums: dict[Outlet, bool] = {
            (0, GS_CHANNELS[block[0] & 0x0F]): bool(kit[0])
            for block, kit in GS_RHYTHM_PART.findall(data)
        }
        self._programs: dict[Outlet, int] = {}
        self._pedals: dict[Outlet, Moves] = {}
        ports = [found[1][0] if (found := PORT.search(t, 0, 2000)) else 0 for t in tracks]
        self._own: dict[int, tuple[Outlet, bool | None, Moves]] = {}  # by the part's id()
        for track, port, parts in zip(tracks, ports, played, strict=True):
            for part in parts:
                self._listen((port, channel_of(part)), part)
            if not parts and SETS_UP.search(track):  # symusic passes over such a track's channels
                self._set_up(port, track)

    def of(self, part: Track) -> tuple[int, bool, Moves]:
        """A part's program, whether it is drums, and the moves of its pedal."""
        outlet, drums, moves = self._own[id(part)]
        if drums is None:
            drums = self._drums.get(outlet, part.is_drum)
        program = part.program or self._programs.get(outlet, 0)
        return program, drums, [] if drums else moves or self._pedals.get(outlet, [])

    def _listen(self, outlet: Outlet, part: Track) -> None:
        drums, moves = None, []
        if len(part.controls) > 1:  # besides the probe's
            controls = part.controls.numpy()
            number, value = controls["number"], controls["value"]
            banks = value[number == BANK]
            drums = self._banks.get(int(banks[-1])) if len(banks) else None
            pedal = number == SUSTAIN
            times, down = controls["time"][pedal].tolist(), (value[pedal] >= 64).tolist()
            moves = list(zip(times, down, strict=True)) if any(down) else []
        if moves:
            self._pedals.setdefault(outlet, moves)
        self._own[id(part)] = outlet, drums, moves

    def _set_up(self, port: int, track: bytes) -> None:
        pedals: dict[Outlet, Moves] = defaultdict(list)
        for time, message in chunks.events(track):
            kind, outlet = message[0] & 0xF0, (port, message[0] & 0x0F)
            if kind == chunks.PROGRAM:
                self._programs.setdefault(outlet, message[1] & 0x7F)
            elif kind == chunks.CONTROL and message[1] == BANK and message[2] in self._banks:
                self._drums[outlet] = self._banks[message[2]]
            elif kind == chunks.CONTROL and message[1] == SUSTAIN:
                pedals[outlet].append((time, message[2] >= 64))
        self._pedals |= {at: moves for at, moves in pedals.items() if any(d for _, d in moves)}

"""What each channel plays, where a file sets that up apart from the channel's notes.

Sequencers often choose all instruments in a first track. Roland's GS, Yamaha's XG and General
MIDI 2 can each put drums on a channel other than the tenth.
"""

import re
from itertools import islice

from music.formats.midi import chunks
from music.formats.midi.mend import BANK, Score, Track, channel_of

GS_RHYTHM_PART = re.compile(rb"\xf0\x0a\x41.\x42\x12\x40([\x10-\x1f])\x15([\0-\x02])", re.DOTALL)
GS_CHANNELS = (9, *range(9), *range(10, 16))  # by the number of the part's block
XG_ON = re.compile(rb"\xf0\x08\x43.\x4c\0\0\x7e\0", re.DOTALL)
XG_DRUM_BANK, GM2_DRUM_BANK = 127, 120  # under GS, bank 127 holds pitched sounds
SET_UP_EVENTS = 300  # how far into a track without notes to look


class Sounds:
    def __init__(self, tracks: list[bytes], scores: list[Score]) -> None:
        data = b"".join(tracks)
        self._drum_banks = {GM2_DRUM_BANK, XG_DRUM_BANK} if XG_ON.search(data) else {GM2_DRUM_BANK}
        self._drums: set[int | None] = {
            GS_CHANNELS[block[0] & 0x0F] for block, kit in GS_RHYTHM_PART.findall(data) if kit[0]
        }
        self._programs: dict[int | None, int] = {}
        for track, score in zip(tracks, scores, strict=True):
            if not score.note_num():  # symusic passes over such a track's channels
                self._set_up(track)

    def _set_up(self, track: bytes) -> None:
        for _, message in islice(chunks.events(track), SET_UP_EVENTS):
            kind, channel = message[0] & 0xF0, message[0] & 0x0F
            if kind == chunks.PROGRAM:
                self._programs.setdefault(channel, message[1])
            elif kind == chunks.CONTROL and message[1] == BANK and message[2] in self._drum_banks:
                self._drums.add(channel)

    def of(self, part: Track) -> tuple[int, bool]:
        """A part's program, and whether it is drums."""
        channel = channel_of(part)
        drums = part.is_drum or channel in self._drums or self._has_drum_bank(part)
        return part.program or self._programs.get(channel, 0), drums

    def _has_drum_bank(self, part: Track) -> bool:
        if len(part.controls) < 2:  # only the probe's
            return False
        controls = part.controls.numpy()
        banks = controls["value"][controls["number"] == BANK]
        return bool(len(banks)) and int(banks[-1]) in self._drum_banks

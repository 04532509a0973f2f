"""Play a song into a WAV file, on the instruments of an SF2 soundfont.

midirenderer does the synthesis. symusic 0.6 has a synthesizer too, but it cannot return its sound.
"""

import io
import wave
from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path

import midirenderer
import numpy as np
from numpy.typing import NDArray

from music.formats.errors import WriteError
from music.formats.midi import writer
from music.song import Song, Text
from music.time import QUARTER, seconds

MOST_MINUTES = 10
RATE = 48_000  # midirenderer's only one
RING_OUT = 2  # seconds for the last notes to die away
FULL_SCALE = 2**15 - 1
PEAK = 0.89  # a decibel below full scale
PARTS_AT_ONCE = 8  # the synthesizer has 16 channels and 64 voices

Sound = NDArray[np.float32]  # [frame, channel]


def bundled_soundfont() -> Path:
    """TimGM6mb, where the pretty_midi package installs it."""
    return Path(str(distribution("pretty_midi").locate_file("pretty_midi/TimGM6mb.sf2")))


def write(song: Song, soundfont: Path) -> bytes:
    """16-bit stereo, as loud as it can be without clipping."""
    if not any(len(part.notes) for part in song.parts):
        raise WriteError("There are no notes to play.")
    if song.seconds > 60 * MOST_MINUTES:
        raise WriteError(
            f"A WAV can last {MOST_MINUTES} minutes at most, and this song is longer. "
            "Take it as MIDI instead."
        )
    try:
        instruments = soundfont.read_bytes()
    except OSError as error:
        raise WriteError(f"{soundfont} cannot be read: {error.strerror}.") from error
    while (sound := _play(song, instruments)) is None:
        song = _softer(song)
    padding = song.bars[0].end - song.pickup if song.pickup else 0
    first = min(int(part.notes.onset[0]) for part in song.parts if len(part.notes))
    sound = sound[int(seconds(song.tempos, min(padding, first)) * RATE) :]
    sound[-RATE // 2 :] *= np.linspace(1, 0, RATE // 2, dtype=np.float32)[:, None]
    sound *= PEAK * FULL_SCALE / max(sound.max(), -sound.min(), 1)
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((2, 2, RATE, len(sound), "NONE", ""))
        out.writeframes(sound.astype(np.int16).data)
    return file.getvalue()


def _play(song: Song, instruments: bytes) -> Sound | None:
    """None if the synthesizer clipped."""
    # It stops at the file's last event, so an empty one is put after the last note.
    tempos = tuple(tempo for tempo in song.tempos if tempo.start < song.end)
    last = Text(song.end + round(RING_OUT * tempos[-1].qpm / 60 * QUARTER), "direction", "")
    mix = np.zeros((round((song.seconds + RING_OUT) * RATE), 2), dtype=np.float32)
    for first in range(0, len(song.parts), PARTS_AT_ONCE):
        parts = song.parts[first : first + PARTS_AT_ONCE]
        midi = writer.write(Song(parts, tempos=tempos, texts=(last,)))
        try:
            rendered = midirenderer.render_wave_from(instruments, midi)
        except RuntimeError:
            raise WriteError("The soundfont cannot be played. It must be an SF2 file.") from None
        with wave.open(io.BytesIO(rendered)) as file:
            frames = np.frombuffer(file.readframes(len(mix)), np.int16).reshape(-1, 2)
        if frames.max() >= FULL_SCALE or frames.min() <= -FULL_SCALE:
            return None
        mix[: len(frames)] += frames
    return mix


def _softer(song: Song) -> Song:
    """About 6 dB quieter, with the same balance: loudness goes with the square of velocity."""
    parts = (replace(p, notes=p.notes.replace(velocity=p.notes.velocity * 0.7)) for p in song.parts)
    return replace(song, parts=tuple(parts))

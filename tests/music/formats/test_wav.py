import io
import wave
from dataclasses import replace

import numpy as np
import pytest

import music
from music import QUARTER, Notes, Part, Song, Tempo
from tests.support.scores import HAT, KICK, line

RATE = 48_000
FLUTE = 73


def heard(*parts, **details):
    """The recording in mono, where 1 is full scale. A quarter note lasts half a second."""
    with wave.open(io.BytesIO(music.encode(Song(parts, **details), "wav"))) as file:
        assert file.getparams()[:3] == (2, 2, RATE)
        return np.frombuffer(file.readframes(file.getnframes()), np.int16)[::2] / 2**15


def during(sound, start, end):
    return sound[int(start * RATE) : int(end * RATE)]


def hertz(sound):
    return np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound)


def level(sound):
    return np.sqrt(np.mean(sound**2))


def test_notes_sound_at_their_pitch_and_time_through_a_change_of_tempo():
    tempos = Tempo(0, 120), Tempo(QUARTER, 60)
    sound = heard(Part("", line("- A5 E6"), FLUTE), tempos=tempos)
    assert level(during(sound, 0, 0.45)) == 0
    assert hertz(during(sound, 0.6, 1.4)) == pytest.approx(880, rel=0.01)
    assert hertz(during(sound, 1.7, 2.4)) == pytest.approx(1319, rel=0.01)


def test_drums_are_played_on_a_kit():
    sound = heard(Part("", Notes([0, 2 * QUARTER], QUARTER, [KICK, HAT]), drums=True))
    assert hertz(during(sound, 0, 0.2)) < 150
    assert hertz(during(sound, 1, 1.1)) > 3000


def test_each_of_many_parts_keeps_its_instrument():
    others = [Part("", line("-:8 C4"), program) for program in range(20)]

    def sustain(program):
        sound = heard(*others, Part("", line("A4:4"), program))
        return level(during(sound, 1.5, 1.9)) / level(during(sound, 0.1, 0.5))

    xylophone = 13
    assert sustain(FLUTE) > 0.7 > 0.2 > sustain(xylophone)


def test_a_louder_note_is_louder():
    sound = heard(Part("", line("A4 - A4").replace(velocity=[50, 100]), FLUTE))
    assert level(during(sound, 1.1, 1.4)) > 2.5 * level(during(sound, 0.1, 0.4))


def test_a_wall_of_sound_does_not_clip():
    chord = line("C2+C3+G3+C4+E4+G4+C5:2").replace(velocity=127)
    sound = np.abs(heard(*[Part("", chord, 61)] * 8))
    assert 0.6 < sound.max() < 0.9
    assert (sound > 0.999 * sound.max()).sum() < 5


def test_it_starts_with_its_pickup_and_dies_away():
    sound = heard(Part("", line("-:3 A4 A4"), FLUTE), pickup=QUARTER)
    assert len(sound) == pytest.approx(3 * RATE, abs=2)
    assert level(during(sound, 0.05, 0.3)) > 0.1
    assert level(during(sound, 2.9, 3)) < 0.001


def test_what_cannot_be_recorded_is_refused(tmp_path):
    song = Song((Part("", line("A4")),))
    with pytest.raises(music.WriteError, match="10 minutes"):
        music.encode(replace(song, until=1201 * QUARTER), "wav")
    with pytest.raises(music.WriteError, match="no notes"):
        music.encode(Song(), "wav")
    (tmp_path / "font.sf2").write_text("not a soundfont")
    with pytest.raises(music.WriteError, match="SF2"):
        music.write(song, tmp_path / "song.wav", tmp_path / "font.sf2")

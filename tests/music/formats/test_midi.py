"""Tracks are written in hexadecimal, at 96 (0x60) ticks to a quarter note."""

import struct

import pytest

import music
from music import QUARTER
from tests.support.files import rows

C = "00 90 3c 40  60 80 3c 00 "
C_ON_CHANNEL_2 = "00 91 3c 40  60 81 3c 00 "


def midi(*tracks, kind=1, division=96, between=b""):
    contents = [bytes.fromhex(track + "00 ff 2f 00") for track in tracks]
    chunks = [between + b"MTrk" + struct.pack(">I", len(each)) + each for each in contents]
    return b"MThd" + struct.pack(">IHHh", 6, kind, len(tracks), division) + b"".join(chunks)


def read(*tracks, **header):
    return music.read_bytes(midi(*tracks, **header))


@pytest.mark.parametrize(
    ("track", "notes"),
    [
        pytest.param(
            "00 90 3c 40  60 3c 40  60 3c 00  60 3c 00",
            [(0, 2, 60), (1, 2, 60)],
            id="overlaps end first in, first out",
        ),
        pytest.param("00 80 3e 00 " + C, [(0, 1, 60)], id="a stray release"),
        pytest.param(
            "00 90 3c 40  00 f0 03 7e 7f f7  60 3c 00", [(0, 1, 60)], id="status past sysex"
        ),
        pytest.param("00 90 3c 40  00 ff 01 01 41  60 3c 00", [(0, 1, 60)], id="status past text"),
        pytest.param(
            "00 90 3c 40  60 b0 7b 00  60 90 3e 40  60 3e 00",
            [(0, 1, 60), (2, 1, 62)],
            id="all notes off",
        ),
        pytest.param("00 b0 40 7f " + C + "60 b0 40 00", [(0, 1, 60)], id="the pedal adds nothing"),
        pytest.param(C + "00 c0 28 " + C, [(0, 1, 60), (1, 1, 60)], id="a change of instrument"),
    ],
)
def test_a_track_gives_one_part_with_its_stored_notes(track, notes):
    assert [rows(part.notes) for part in read(track).parts] == [notes]


def test_smpte_time_becomes_beats_by_the_tempo():
    one_second = "00 ff 51 03 07 a1 20  00 90 3c 40  87 68 80 3c 00"
    assert rows(read(one_second, division=-25 * 256 + 40).pitched) == [(0, 2, 60)]


def test_the_tracks_of_a_type_2_file_follow_one_another():
    assert rows(read(C, C, kind=2).pitched) == [(0, 1, 60), (1, 1, 60)]


def test_a_foreign_chunk_is_passed_over():
    assert rows(read(C, between=b"XFIH\0\0\0\2ab").pitched) == [(0, 1, 60)]


def test_a_wrong_track_length_is_forgiven():
    data = midi(C, C).replace(b"MTrk\0\0\0\x0c", b"MTrk\0\0\0\x07", 1)
    assert len(music.read_bytes(data).parts) == 2


def test_an_instrument_may_be_chosen_in_another_track():
    assert [part.program for part in read("00 c1 28", C, C_ON_CHANNEL_2).parts] == [0, 40]


@pytest.mark.parametrize(
    ("setup", "drums"),
    [
        pytest.param("00 f0 0a 41 10 42 12 40 12 15 02 17 f7 ", True, id="GS"),
        pytest.param("00 f0 08 43 10 4c 00 00 7e 00 f7  00 b1 00 7f  00 c1 00 ", True, id="XG"),
        pytest.param("00 b1 00 78  00 c1 00 ", True, id="General MIDI 2"),
        pytest.param("00 b1 00 7f  00 c1 00 ", False, id="bank 127 without XG"),
    ],
)
def test_drums_may_be_on_any_channel(setup, drums):
    for tracks in ([setup, C_ON_CHANNEL_2], [setup + C_ON_CHANNEL_2]):
        assert [part.drums for part in read(C, *tracks).parts] == [False, drums]


def test_time_does_not_wrap_round_after_an_absurd_wait():
    with pytest.raises(music.ReadError, match="ticks"):
        read(C + "ff ff ff 7f 80 3e 00 " * 16 + C)


def test_a_late_first_note_is_an_upbeat():
    assert read("82 20 90 3c 40  60 80 3c 00 " + C).pickup == QUARTER

"""Tracks are written in hexadecimal, at 96 (0x60) ticks to a quarter note."""

import random
import struct
from collections import defaultdict
from io import BytesIO

import mido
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
        pytest.param("00 f7 02 f3 01 " + C, [(0, 1, 60)], id="an escaped message"),
        pytest.param("00 f0 02 43 12  00 f7 02 00 f7 " + C, [(0, 1, 60)], id="sysex in packets"),
        pytest.param(
            "00 90 3c 40  00 f0 02 43 12  60 3c 00", [(0, 1, 60)], id="sysex that does not end"
        ),
        pytest.param("00 90 3c 40  30 f8  00 fe  30 3c 00", [(0, 1, 60)], id="a keyboard's clock"),
        pytest.param("00 90 3c 40  30 f2 01 02  30 80 3c 00", [(0, 1, 60)], id="a song position"),
        pytest.param("00 90 3c 90  80 60 80 3c ff", [(0, 1, 60)], id="too loud, and a padded wait"),
        pytest.param("00 d0 10  00 ff 01 00  60 20 " + C, [(1, 1, 60)], id="pressure past text"),
        pytest.param(
            "00 ff 00 00  00 ff 59 01 00  00 ff 58 02 03 02 " + C,
            [(0, 1, 60)],
            id="short meta events",
        ),
        pytest.param(
            "00 90 3c 40  00 3c 00  60 3c 40  60 3c 00",
            [(0, 0.002, 60), (1, 1, 60)],
            id="a note without length",
        ),
        pytest.param(
            "00 80 3c 00  00 90 3c 40  60 3c 40  60 3c 00  60 3c 40  60 3c 00",
            [(0, 0.002, 60), (1, 1, 60), (3, 1, 60)],
            id="a note without length, sorted after its release",
        ),
        pytest.param(
            "00 80 3c 00  00 90 3c 40  60 3c 00  00 3c 40  60 ff 01 00",
            [(0, 1, 60), (1, 1, 60)],
            id="a release before every note",
        ),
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


@pytest.mark.parametrize("stated", [0, 8, 12])
def test_a_track_with_no_closing_event_ends_where_the_next_begins(stated):
    header, last = midi(C, C_ON_CHANNEL_2)[:14], midi(C_ON_CHANNEL_2)[14:]
    song = music.read_bytes(header + b"MTrk" + stated.to_bytes(4) + bytes.fromhex(C) + last)
    assert [rows(part.notes) for part in song.parts] == [[(0, 1, 60)]] * 2


def test_a_recording_that_was_never_closed_is_read():
    assert rows(music.read_bytes(midi("")[:18] + bytes(4) + bytes.fromhex(C)).pitched) == [
        (0, 1, 60)
    ]


def test_a_macbinary_wrapper_is_passed_over():
    wrapped = b"\0\4Tune".ljust(65, b"\0") + b"MidiTVOD".ljust(63, b"\0") + midi(C) + bytes(90)
    assert rows(music.read_bytes(wrapped).pitched) == [(0, 1, 60)]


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


PEDAL = "00 b0 40 7f  81 40 40 00 "


@pytest.mark.parametrize(
    "tracks",
    [["00 b0 40 7f " + C + "60 b0 40 00 "], [C, PEDAL], [C, C.replace("60", "00") + PEDAL]],
)
def test_the_pedal_holds_its_channel_whichever_track_it_is_in(tracks):
    part = read(*tracks).parts[0]
    assert (rows(part.notes), rows(part.sustained)) == ([(0, 1, 60)], [(0, 2, 60)])
    assert read(C_ON_CHANNEL_2, *tracks).parts[0].pedal == ()


def test_gs_can_make_the_tenth_channel_pitched():
    on_ten = "00 99 3c 40  60 89 3c 00 "
    assert not read("00 f0 0a 41 10 42 12 40 10 15 00 1b f7 ", on_ten).parts[0].drums


def meta(kind, words, wait=0, encoding="cp1252"):
    content = words.encode(encoding)
    return bytes([wait, 0xFF, kind, len(content), *content]).hex()


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Flûte"), ("utf-8", "Flûte"), ("cp932", "ピアノ")]
)
def test_names_and_markers_may_be_in_an_old_encoding(encoding, name):
    song = read(meta(3, name, 0, encoding) + meta(6, name, 0, encoding) + C)
    assert (song.parts[0].name, song.texts[0].words) == (name, name)


@pytest.mark.parametrize(
    ("kind", "syllables"),
    [(1, ["\\Hé", "lo", " you"]), (5, ["Hé", "lo ", "you\r"]), (5, ["Hé-", "lo", "you"])],
)
def test_lyrics_are_read_however_their_words_are_divided(kind, syllables):
    words = "".join(meta(kind, text, 0x5F * bool(n)) for n, text in enumerate(syllables))
    song = read(meta(1, "@KMIDI KARAOKE FILE"), meta(1, "@THello") + words, C * 3)
    assert [(text.start / QUARTER, text.words) for text in song.texts] == [
        (0, "Hé-"),
        (1, "lo"),
        (2, "you"),
    ]


@pytest.mark.parametrize(
    ("track", "remark"),
    [
        (C + "00 e0 00 40  10 e0 00 70", "Pitch bends were left out of 1 part."),
        (C + "00 c0 28 " + C, "1 part changes instrument, and keeps its first."),
        (C + "00 ff 01 7f 41", "1 track was damaged and has been mended, so check its notes."),
        (C + "00 ff 2f 00 " + C, "1 track was damaged and has been mended, so check its notes."),
        (C + meta(5, "la", 0x70), "1 syllable of lyrics was left out"),
    ],
)
def test_what_is_left_out_is_remarked_on(track, remark):
    (said,) = read(track).remarks
    assert said.startswith(remark)


def random_track(chance):
    """Legal events in any order, under running status, with every note released in the end."""
    track, held = mido.MidiTrack(), []
    for _ in range(chance.randint(1, 40)):
        key = {"channel": chance.choice([0, 1, 15]), "note": chance.choice([0, 47, 60, 127])}
        message = chance.choice(
            [
                *[mido.Message("note_on", velocity=chance.randint(1, 127), **key)] * 4,
                mido.Message("note_on", velocity=0, **key),
                mido.Message("note_off", **key),
                mido.Message("program_change", channel=key["channel"], program=key["note"]),
                mido.Message(
                    "control_change", channel=key["channel"], control=chance.randrange(120)
                ),
                mido.Message("aftertouch", channel=key["channel"]),
                mido.Message("sysex", data=[1, 2]),
                mido.MetaMessage("sequencer_specific", data=(0xFF, 0x2F, 0, 0x90)),
            ]
        )
        track.append(message.copy(time=chance.choice([0, 1, 96, 2400, 20_000])))
        held += [key] * (message.type == "note_on" and message.velocity > 0)
    track += [mido.Message("note_off", time=1, **key) for key in held]
    return track


@pytest.mark.parametrize("seed", range(5))
def test_mido_gives_the_same_notes_when_they_are_paired_first_in_first_out(seed):
    chance = random.Random(seed)
    for _ in range(20):
        file, buffer = mido.MidiFile(ticks_per_beat=480), BytesIO()
        file.tracks = [random_track(chance) for _ in range(3)]
        file.save(file=buffer)
        theirs = []
        for track in file.tracks:
            now, held = 0, defaultdict(list)
            for message in track:
                now += message.time * (QUARTER // 480)
                if message.type == "note_on" and message.velocity:
                    held[message.channel, message.note].append(now)
                elif "note" in message.type and (onsets := held[message.channel, message.note]):
                    onset = onsets.pop(0)
                    theirs.append((onset, max(now - onset, QUARTER // 480), message.note))
        song = music.read_bytes(buffer.getvalue())
        assert song.pitched.replace(velocity=80) == music.Notes(*zip(*theirs, strict=True))
        assert not any("damaged" in remark for remark in song.remarks)


@pytest.mark.parametrize("after", [midi(C_ON_CHANNEL_2), midi(C_ON_CHANNEL_2)[14:-6]])
def test_what_follows_a_complete_file_is_not_part_of_it(after):
    assert rows(music.read_bytes(midi(C) + after).pitched) == [(0, 1, 60)]


def test_a_header_may_count_too_few_tracks():
    assert len(music.read_bytes(midi(C) + midi(C_ON_CHANNEL_2)[14:]).parts) == 2


def test_a_riff_wrapper_may_hold_much_before_the_music():
    data = b"RIFF\0\0\0\0RMIDDISP" + struct.pack("<I", 5000) + bytes(5000) + b"data\0\0\0\0"
    assert rows(music.read_bytes(data + midi(C)).pitched) == [(0, 1, 60)]

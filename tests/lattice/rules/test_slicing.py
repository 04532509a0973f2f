from dataclasses import replace

import numpy as np
import pytest

from lattice.rules import Collection, TooLittleError, collect, slice_song
from music import QUARTER, Key, Notes, Part, Song
from tests.lattice.rules.pieces import in_c, keyboard, line, song_of

CADENCE = [(72, 67, 64, 48), (72, 69, 65, 53), (71, 67, 62, 55), (72, 67, 64, 48)]


def moved(chords, semitones):
    return [[pitch + semitones for pitch in chord] for chord in chords]


def test_every_onset_starts_a_slice_and_held_notes_carry_on():
    music = in_c(Song((line([48, 55], length=2 * QUARTER), line([72, 74, 76, 77]))))
    assert music.pitch.tolist() == [[72, 48], [74, 48], [76, 55], [77, 55]]
    assert music.beat.tolist() == [2, 1, 1, 1]


def test_a_rest_drops_the_slice_and_restarts_the_context():
    music = in_c(Song((line([72, 74, None, 77, 79]), line([48] * 5))))
    assert music.pitch[:, 0].tolist() == [72, 74, 77, 79]
    assert music.history.tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize("semitones", [-5, 3, 6])
def test_any_key_is_moved_to_c(semitones):
    music = slice_song(song_of(moved(CADENCE, semitones)))
    assert music.pitch.tolist() == moved(CADENCE, 0)
    assert music.pieces[0].shift == -semitones


def test_a_chorale_with_a_phrygian_ending_is_in_the_minor_key_a_fourth_above():
    music = slice_song(song_of([(69, 64, 60, 57), (69, 65, 62, 53), (68, 64, 59, 52)]))
    assert (music.pieces[0].mode, music.pieces[0].shift) == ("minor", 0)


def test_thick_music_is_reduced_to_the_voices_asked_for():
    song = keyboard([(72, 48), (74, 55), (76, 67, 48)])
    assert slice_song(song, tonality=Key(0)).voices == "SB"
    assert slice_song(song, tonality=Key(0), voices=3).pitch.tolist() == [[76, 67, 48]]


@pytest.mark.parametrize(
    "ending",
    [[(72, 67, 60, 52)], [(71, 65, 62, 55)], [(None, None, None, 43)]],
    ids=["an inversion", "a seventh chord", "a lone bass note"],
)
def test_four_parts_that_do_not_close_as_a_chorale_are_not_judged_by_their_last_bass(ending):
    assert slice_song(song_of(CADENCE * 6 + ending)).pieces[0].shift == 0


def test_named_voices_are_used_whatever_else_plays():
    choir = song_of(CADENCE, ("Soprano", "Alto", "Tenor", "Bass"))
    music = slice_song(replace(choir, parts=(line([84] * 4, "Trumpet"), *choir.parts)))
    assert music.pitch.tolist() == moved(CADENCE, 0)
    assert not music.pieces[0].reduced


def test_thick_chords_keep_their_outer_notes_and_then_new_note_names():
    music = in_c(keyboard([(79, 72, 70, 67, 64, 48)] * 2))
    assert music.pitch.tolist() == [[79, 70, 64, 48]] * 2
    assert music.pieces[0].reduced


def test_a_players_spread_chord_is_one_slice():
    assert len(in_c(Song((Part("Piano", Notes([0, 200, 400], QUARTER, [48, 64, 67])),)))) == 1


def test_drums_alone_are_no_music_to_learn_from():
    drums = Song((replace(line([36, 38] * 8), drums=True),))
    with pytest.raises(TooLittleError, match="pitched notes"):
        collect([slice_song(drums), slice_song(Song())])


def test_a_collection_thins_thick_pieces_and_names_those_too_thin():
    songs = [song_of(CADENCE), *[song_of([(72, 48), (71, 55)])] * 3, song_of([(72,)])]
    music = collect(slice_song(song, str(at), Key(0)) for at, song in enumerate(songs))
    assert (music.voices, music.left_out) == ("SB", ("4",))
    assert music.pitch[:4].tolist() == [[chord[0], chord[3]] for chord in CADENCE]


def test_a_collection_survives_storage(duets):
    stored = Collection.from_bytes(duets.to_bytes())
    assert stored == duets
    assert np.array_equal(stored.onset, duets.onset)


@pytest.mark.parametrize("keep", [0, 10, 2000])
def test_a_damaged_collection_is_refused(duets, keep):
    with pytest.raises(ValueError, match="not a stored collection"):
        Collection.from_bytes(duets.to_bytes()[:keep])

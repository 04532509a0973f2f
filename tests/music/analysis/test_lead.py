from dataclasses import replace
from itertools import permutations

import pytest

from music import Notes, Part, Song, analyse
from music.analysis.lead import top_line
from tests.support.scores import beat, line

TUNE = line("E4 E4 F4 G4 | G4 F4 E4 D4 | C4 C4 D4 E4 | E4:1.5 D4:0.5 D4:2")
HIGH_CHORDS = line("C5+E5+G5:4 | B4+D5+G5:4 | C5+E5+G5:4 | B4+D5+G5:4")
BASS = line("C2:2 G2:2 | G2:2 D2:2 | C2:2 G2:2 | G2:2 G1:2")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_tune_is_found_by_its_notes_though_chords_lie_above_it(order):
    parts = [Part("", notes) for notes in (TUNE, HIGH_CHORDS, BASS)]
    assert analyse(Song(tuple(parts[index] for index in order))).lead == order.index(0)


def test_a_name_decides_between_two_likely_parts():
    song = Song((Part("Flute", TUNE.transposed(12)), Part("Cello", TUNE)))
    assert analyse(song).lead == 0
    assert analyse(replace(song, parts=(song.parts[0], Part("Melody", TUNE)))).lead == 1


def test_drums_and_empty_parts_never_lead():
    silent = (replace(beat(4), name="Melody"), Part("Voice", Notes()))
    assert analyse(Song((*silent, Part("Bass", BASS)))).lead == 2
    assert analyse(Song(silent)).lead is None


def test_the_top_line_leaves_out_notes_under_a_held_one():
    notes = Notes.join([line("C5:2 E5 G5"), line("C4 G4 E4 G4 C4 G4 E4 G4", 0.5)])
    assert notes.pitch[top_line(notes, accompanies_itself=True)].tolist() == [72, 76, 79]


def test_the_top_line_leaves_out_a_left_hand_that_plays_on_through_a_rest():
    notes = Notes.join([line("C5:2 E5 G5 | C5 -:3"), line("C3 G3 E3 G3 " * 4, 0.5)])
    assert notes.pitch[top_line(notes, accompanies_itself=True)].tolist() == [72, 76, 79, 72]


def test_the_top_line_keeps_legato_notes_that_overlap_a_little():
    legato = TUNE.replace(duration=TUNE.duration * 6 // 5)
    assert top_line(legato, accompanies_itself=True).all()

import numpy as np

from music import Notes
from music.ranges import fold_into_range, fold_strays, playable
from tests.support.scores import line

PIANO, BASS, FLUTE = 0, 33, 73


def test_every_program_can_play_any_notes_once_they_are_folded():
    notes = Notes(np.arange(128), 1, np.arange(128))
    for program in range(128):
        (low, high), pitch = playable(program), fold_into_range(notes, program).pitch
        assert low <= pitch.min() <= pitch.max() <= high
        assert (pitch % 12).tolist() == (notes.pitch % 12).tolist()


def test_notes_in_range_are_left_alone():
    assert fold_into_range(line("C2 E4 G6"), PIANO) == line("C2 E4 G6")


def test_a_tune_moves_whole_to_keep_its_shape():
    assert fold_into_range(line("G3 C4 E4"), FLUTE) == line("G4 C5 E5")


def test_strays_can_move_alone_and_the_longer_of_two_on_one_key_stays():
    assert fold_strays(Notes.join([line("C4 E2"), line("C5:2")]), BASS) == Notes.join(
        [line("C4:2"), line("- E2")]
    )

"""Whichever of two fragments is ranked lower gives way, and says so on its bar."""

import numpy as np
import pytest

from lattice.fragments import Concession, decompose, recompose
from music import Analysis, Key, Part
from tests.support.scores import chord_symbols, line, score, slots, symbols, written


def in_c(text, chords, *backing):
    song = score(line(text), *backing, chords=symbols(chords))
    return decompose(song, Analysis(0, Key(0), song.chords))


def tune(text):
    return slots(in_c(text, "C C"), "melody rhythm")


def harmony(chords):
    return in_c("C6:4 C6:4", chords).harmony


def over(text, chords, **options):
    return recompose(**tune(text), harmony=harmony(chords), ending=False, **options)


@pytest.mark.parametrize(
    ("note", "chord", "stand_in"),
    [("F5", "C", "Csus4"), ("F5", "D", "Dm"), ("F5", "Am", "F/A"), ("C5", "G7", "Gsus4")],
)
def test_a_chord_gives_way_to_a_long_note_that_grinds(note, chord, stand_in):
    mix = over(f"E5:4 {note}:4", f"Em {chord}")
    assert (written(mix.song, 0, bar=2), chord_symbols(mix)) == (note, f"Em {stand_in}")
    assert mix.concessions == (
        Concession(2, f"{chord} became {stand_in} to fit the tune", "harmony"),
    )


def test_no_chord_gives_way_to_a_passing_note():
    assert over("E5 F5 G5 E5 | D5:4", "C G").concessions == ()


def test_with_the_harmony_first_the_tune_is_bent_and_the_chords_stand():
    mix = over("F5:2 G5:2 | A5 G5:0.5 F5:0.5 D5:2", "C D", priority=["harmony"])
    assert chord_symbols(mix) == "C D"
    assert [written(mix.song, 0, bar) for bar in (1, 2)] == ["E5 G5", "A5 G5 F♯5 D5"]
    assert mix.concessions == tuple(
        Concession(bar, "1 melody note was bent to fit the chord", "melody") for bar in (1, 2)
    )


@pytest.mark.parametrize("first", ["melody", "harmony"])
def test_a_songs_own_clashes_are_left_alone_even_in_part_of_it(first):
    song = score(line("F5:4 | C5:4"), chords=symbols("C G"))
    own, opening = decompose(song), decompose(song, bars=(1, 1))
    mix = recompose(**slots(own, "melody rhythm"), harmony=opening.harmony, priority=[first])
    assert (written(mix.song, 0, bar=1), chord_symbols(mix)) == ("F5", "C")


def test_with_the_bass_first_the_chord_gives_way():
    donor = in_c("C6:4 C6:4", "C F", Part("Cello", line("C3 F3", 4)))
    mix = over("G5:4 A5:4", "C Am", bass=donor.bass, priority=["bass"])
    assert (written(mix.song, 2, bar=2), chord_symbols(mix)) == ("F3", "C F")
    assert mix.concessions == (Concession(2, "Am became F to fit the bass", "harmony"),)


RISING = tune("C5 D5 E5 F5 | G5 A5 B5 C6")
ZIGZAG = decompose(score(line("G4 E4 G4 E4 | E4 C5 G4 C5"))).contour


def moves(mix):
    return np.sign(np.diff(mix.song.parts[0].notes.pitch)).tolist()


def test_a_contour_holds_directions_but_no_distances():
    assert ZIGZAG.notes.direction.tolist() == [0, -1, 1, -1, 0, 1, -1, 1]
    assert ZIGZAG.notes == decompose(score(line("D4 C4 D4 C4 | C4 D4 C4 D4"))).contour.notes


@pytest.mark.parametrize("others", [{}, RISING, {"harmony": harmony("F G")}])
def test_a_tune_takes_a_contours_shape(others):
    mix = recompose(**others, contour=ZIGZAG, ending=False)
    assert moves(mix) == [-1, 1, -1, 0, 1, -1, 1]
    assert {each.kind for each in mix.concessions} == ({"melody"} if "melody" in others else set())


def test_with_the_melody_first_the_contour_gives_way():
    mix = recompose(**RISING, contour=ZIGZAG, priority=["melody"])
    assert moves(mix) == [1] * 7
    assert mix.concessions == tuple(
        Concession(bar, "2 moves were not made as the contour asks", "contour") for bar in (1, 2)
    )

"""Each law, by its faults and its near misses."""

import pytest

from benchmarks.feedback import PLANTS, caught, marked
from lattice.teaching.textbook import ERRORS
from tests.lattice.teaching.writing import faults, phrase

EXAMPLES = [
    ("range", "A5 D5 A4 D4, C4 G3 C3 D2", []),
    ("range", "B5 D5 A4 E4, C4 F3 B2 D2", [(1, "S"), (2, "A"), (2, "T"), (1, "B")]),
    ("crossing", "C5 E4 G4 C3", [(1, "AT")]),
    ("crossing", "C5 E4 E4 C3", []),
    ("crossing", "C4 - - E4", [(1, "SB")]),
    ("crossing", "C5 G4 E4 C3, C5 E4 G4 C3, C5 E4 G4 E3", [(2, "AT")]),
    ("fifths", "C5 E4 G3 C3, A4 F4 A3 D3", [(2, "TB")]),
    ("fifths", "G4 - - C3, A4 - - D3", [(2, "SB")]),  # an octave wider, and not yet finished
    ("fifths", "C5 E4 G3 C3, E5 G4 G3 C3", []),  # repeated
    ("fifths", "E5 G4 C4 C3, D5 F4 B3 G3", []),  # perfect to diminished
    ("fifths", "C5 G4 E4 C4, D5 A4 F4 D3", []),  # fourths, and fifths by contrary motion
    ("fifths", "G4 - - C3, - - - D3, B4 - - E3", []),  # not across a blank
    ("octaves", "C5 G4 E4 C3, D5 F4 A3 D3", [(2, "SB")]),
    ("octaves", "E4 E4 G3 C3, F4 F4 A3 A2", [(2, "SA")]),
    ("octaves", "C5 G4 E4 C3, B4 G4 D4 G3", []),
    ("seventh", "B4 F4 D4 G3, C5 E4 C4 C3", []),
    ("seventh", "B4 F4 D4 G3, C5 G4 E4 C3", [(2, "A")]),
    ("seventh", "B4 F4 D4 G3, D5 F4 B3 G2, C5 G4 E4 C3", [(3, "A")]),  # held first
    ("seventh", "B4 F4 D4 G3, F5 B4 D4 G3", []),  # handed to the soprano
    ("seventh", "F5 B4 G4 D3, G5 C5 G4 E3", []),  # V4/3 to I6
    ("seventh", "C5 A4 D4 F3, D5 B4 D4 G3", [(2, "S")]),  # in ii6/5
    ("chord", "C5 G4 D4 F3, C5 G4 E4 C3", [(1, "SATB")]),
    ("chord", "C5 G4 E4 C3, C5 G4 D4 G3, B4 G4 D4 G3", []),  # a suspension
    ("chord", "C5 G4 E4 C3, C5 G4 D4 G3, E5 G4 C4 C3", [(2, "SATB")]),  # that leaps away
    ("chord", "C5 G4 E4 C3, C5 G4 D4 G3, B4 - - -", []),  # that may yet resolve
    ("spacing", "E5 C4 G3 C2", [(1, "SA")]),
    ("spacing", "C5 C4 E3 C2", []),
    ("third", "C5 G4 C4 C3, C5 E4 C4 C3", [(1, "SATB")]),
    ("doubling", "B4 G4 D4 B2, B4 G4 E4 B2", [(1, "SB")]),
    ("leading-note", "B4 G4 D4 G3, G4 E4 C4 C3", [(2, "S")]),
    ("leading-note", "D5 B4 G4 G3, C5 G4 E4 C3", []),
    ("leaps", "C5 F4 A3 F3, D5 B4 G3 B2", [(2, "A")]),
]


@pytest.mark.parametrize(("id", "chords", "expected"), EXAMPLES)
def test_a_law_marks_its_faults_and_no_near_miss(id, chords, expected):
    assert faults(id, phrase(chords)) == expected


def test_the_leading_note_is_that_of_the_key():
    chords = "G#4 E4 B3 E3, E4 C4 A3 A2"
    assert faults("leading-note", phrase(chords, mode="minor")) == [(2, "S")]
    assert faults("leading-note", phrase(chords)) == []


def test_only_a_phrase_that_closes_needs_a_cadence():
    inverted = "D5 B4 G4 G3, C5 G4 C4 E3"
    assert faults("cadence", phrase(inverted, closes=True)) == [(2, "SATB")]
    assert faults("cadence", phrase(inverted)) == []


def test_held_out_bach_passes(held_out):
    assert marked(held_out, ERRORS) < 0.02


@pytest.mark.parametrize("kind", PLANTS)
def test_planted_errors_are_caught(held_out, kind):
    hits, planted = caught(held_out, *PLANTS[kind], count=400)
    assert planted == 400
    assert hits / planted >= 0.95

import pytest

from lattice import explore
from tests.lattice.names.samples import some_chorales, written

PARALLELS = "SB.relative_given_SB.diff.mod12.back1"
STEPWISE = ["G5", "F5", "E5", "D5", "C5", "D5", "E5", "F5"]
ANGULAR = ["C5", "B5", "C5", "F#5", "C5", "B5", "C5", "F#5"]


def pieces(found):
    return [passage.piece for passage in found.items]


def test_a_stepwise_tune_follows_the_chorales_soprano_and_an_angular_one_breaks_it():
    library = written(ANGULAR, STEPWISE)
    assert pieces(explore.search(some_chorales(), "S.semitones", library)) == ["1"]
    assert pieces(explore.search(some_chorales(), "S.semitones", library, "break")) == ["0", "0"]


def test_the_most_typical_passage_comes_first():
    thirds = ["C5", "E5", "C5", "A4"] * 2
    found = explore.search(some_chorales(), "S.steps", written(thirds, STEPWISE))
    assert pieces(found) == ["1", "0"]
    assert len(found.items[0].marked) == 8


def test_repeating_the_commonest_note_does_not_come_first():
    assert pieces(explore.search(some_chorales(), "S", written(["C5"] * 8, STEPWISE)))[0] == "1"


def test_parallel_fifths_in_a_duet_break_the_chorales_rule():
    library = written(["E5 C4", "D5 G3", "E5 A3", "C5 C4"], ["E5 C4", "D5 G3", "C5 C4"])
    (found,) = explore.search(some_chorales(), PARALLELS, library, "break").items
    assert (found.piece, found.caption) == ("0", "P5 → parallel")
    assert found.share < 0.01


@pytest.mark.parametrize(("id", "voices"), [("S", 1), (PARALLELS, 2), ("S_given_A", 3), ("T", 4)])
def test_a_rule_says_how_many_voices_it_needs(id, voices):
    assert explore.fewest_voices(id) == voices


def test_a_library_of_melodies_cannot_be_searched_for_chords():
    with pytest.raises(ValueError, match="needs four voices, and the music has one"):
        explore.search(some_chorales(), "SATB.quality", written(STEPWISE))

import pytest

from lattice.rules import Counts, parse
from tests.lattice.rules.pieces import in_c, song_of


@pytest.mark.parametrize(
    "id", ["SB.diff.mod12", "SATB.figured-bass~S.mod12", "S.steps_given_S.steps.back1~beat"]
)
def test_an_id_survives_parsing(id):
    assert parse(id).id == id


@pytest.mark.parametrize(
    ("id", "cause"),
    [
        ("", "must start with voices"),
        ("BS.diff", "must start with voices"),
        ("S.diff", "not a feature of S"),
        ("SAT.relative", "not a feature of SAT"),
        ("S_given_S.back4", "more than 3 chords back"),
        ("S.back1", "after '_given_'"),
        ("S~S", "twice"),
    ],
)
def test_a_wrong_id_is_explained(id, cause):
    with pytest.raises(ValueError, match=cause):
        parse(id)


def test_a_sequence_is_counted_by_context_and_never_across_a_rest():
    music = in_c(song_of([(note, 48) for note in (71, 72, 71, 69, 71, None, 72)]))
    counts = Counts.of(music, parse("S.semitones_given_S.mod12.back1"))
    after_b = dict(zip(counts.cells.keys(), counts.histogram("11").tolist(), strict=True))
    assert after_b == {"-2": 1, "-1": 0, "1": 1, "2": 0}


def test_two_voices_have_five_kinds_of_motion():
    chords = [(67, 60), (67, 60), (69, 60), (67, 62), (72, 64), (74, 66)]
    counts = Counts.of(in_c(song_of(chords)), parse("SB.relative"))
    assert [counts.cells.keys()[at] for at in counts.cells.index] == list("01234")

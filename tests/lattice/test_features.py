import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lattice import Feature, Space
from lattice.features import features
from lattice.maps import FORMS, pack, unpack
from tests.lattice.rules.reference import reader

chords = st.tuples(*[st.integers(24, 100)] * 4)
quickly = settings(max_examples=25, derandomize=True, deadline=None)
CHORDS = np.random.default_rng(0).integers(36, 84, (200, 4))

SYMMETRIES = {
    "octave": lambda x: x + np.array([12, -12, 0, 24]),
    "permutation": lambda x: x[:, [2, 3, 1, 0]],
    "transposition": lambda x: x + 5,
    "inversion": lambda x: 127 - x,
}
IGNORED = {
    "mod12": {"octave"},
    "sort": {"permutation"},
    "diff": {"transposition"},
    "pitch-class-set": {"octave", "permutation"},
    "figured-bass": {"octave", "transposition"},
    "figured-soprano": {"octave", "transposition"},
    "quality": {"octave", "permutation", "transposition"},
    "quality-doubled": {"octave", "permutation", "transposition"},
    "set-class": set(SYMMETRIES),
}


def value(feature, chord):
    return unpack(int(pack(feature.of(np.array([chord]), "SATB"))[0]))


@quickly
@given(chords)
def test_every_feature_agrees_with_its_plain_definition(chord):
    for feature in features(Space()):
        assert value(feature, chord) == reader(feature, "SATB")(chord), feature


@pytest.mark.parametrize("name", IGNORED)
def test_a_map_ignores_its_own_symmetries_and_no_others(name):
    def values(chords):
        return Feature("SATB", (name,)).of(chords, "SATB")

    ignored = {
        how for how, move in SYMMETRIES.items() if (values(move(CHORDS)) == values(CHORDS)).all()
    }
    assert ignored == IGNORED[name]


def test_a_first_inversion_reads_as_a_textbook_has_it():
    read = {form: value(Feature("SATB", (form,)), (72, 67, 60, 52)) for form in FORMS}
    assert read["pitch-class-set"] == read["quality"] == (0, 4, 7)
    assert read["figured-bass"] == (0, 3, 8)
    assert read["set-class"] == (0, 3, 7)


def test_a_space_for_wide_music_stays_within_the_limit_and_folds_by_octaves():
    wide = np.random.default_rng(0).integers(0, 128, (500, 4))
    space = Space.around(wide)
    folded = space.places(wide) + space.lowest
    assert space.size <= 2_000_000
    assert all(
        set(line) <= set(pitches) for line, pitches in zip(folded.T, space.ranges, strict=True)
    )
    assert ((folded - wide) % 12 == 0).all()

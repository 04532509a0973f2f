"""Happy Birthday's melody and harmony in the rhythm and texture of Mozart's K545."""

import pytest

from lattice.fragments import decompose, recompose
from music.starters import STARTERS
from tests.support.scores import quarters, written


@pytest.fixture(scope="module")
def song():
    tune = decompose(STARTERS["happy-birthday"].load())
    mozart = decompose(STARTERS["k545"].load(), bars=(1, 4))
    return recompose(
        melody=tune.melody, harmony=tune.harmony, rhythm=mozart.rhythm, texture=mozart.texture
    ).song


def test_the_tune_is_plain_where_mozarts_rhythm_is(song):
    bars = [written(song, 0, bar) for bar in (0, 1, 3, 5, 7, 8)]
    assert bars == ["G4 G4", "A4 G4 C5", "A4 G4 D5", "G5 E5 C5", "E5 C5 D5", "C5"]


@pytest.mark.parametrize(("bar", "note"), [(0, "G4"), (2, "G4"), (4, "G4"), (6, "F5")])
def test_each_pickup_waits_for_the_last_beat(song, bar, note):
    assert written(song, 0, bar).endswith(f"{note} {note}")
    notes = song.parts[0].notes.cut(song.bars[bar].start, song.bars[bar].end)
    assert quarters(notes.onset[-2:]) == [3, 3.5]


@pytest.mark.parametrize(
    ("bars", "figure"),
    [
        ((1, 4, 5), "C4 G4 E4 G4"),
        ((2,), "G3 F4 B3 F4"),
        ((3,), "B3 G4 F4 G4"),
        ((6,), "A3 F4 C4 F4"),
    ],
)
def test_the_left_hand_is_an_alberti_bass(song, bars, figure):
    assert {written(song, 1, bar) for bar in bars} == {f"{figure} {figure}"}


def test_it_ends_with_the_dominant_and_tonic_in_root_position(song):
    assert written(song, 1, bar=7).endswith("G3 B3")
    assert written(song, 1, bar=8) == "C3+C4+E4+G4"

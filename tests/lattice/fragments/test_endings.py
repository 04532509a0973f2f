"""Upbeats and final cadences, under other songs' rhythms and chords."""

import pytest

from lattice.fragments import Concession, decompose, recompose
from music import Part
from tests.support.scores import chord_symbols, line, quarters, score, slots, symbols, written

TUNE = decompose(score(line("E5:4 | G5:4 | E5:2 D5:2 | C5:4"), chords=symbols("C C G C")))
LOOP = decompose(
    score(
        line("G5 G5 G5 G5 " * 4),
        Part("Piano", line("E3 C4 G3 C4 | E3 C4 G3 C4 | C3 A3 E3 A3 | A2 F3 C3 F3")),
        chords=symbols("C C Am F"),
    )
)


def closed(kinds, **options):
    return recompose(melody=TUNE.melody, **slots(LOOP, kinds), **options)


@pytest.mark.parametrize("kinds", ["harmony", "harmony texture", "harmony bass texture"])
def test_a_tune_that_closes_is_led_home_by_chords_on_their_roots(kinds):
    mix = closed(f"rhythm {kinds}")
    assert chord_symbols(mix) == "C Am G C"
    assert Concession(4, "1 chord was changed to bring the tune home", "harmony") in mix.concessions
    backing = mix.song.only(*range(1, len(mix.roles))).pitched
    for chord in mix.song.chords[-2:]:
        assert backing.cut(chord.start, chord.end).pitch.min() % 12 == chord.root
    assert written(mix.song, 0, bar=4) == "C5"


@pytest.mark.parametrize("options", [{"priority": ["harmony"]}, {"ending": False}])
def test_the_chords_run_on_if_they_win_or_there_is_no_ending(options):
    assert chord_symbols(closed("harmony", **options)) == "C Am F"


def test_a_made_up_tune_ends_on_the_tonic():
    mix = recompose(harmony=TUNE.harmony, rhythm=LOOP.rhythm)
    assert written(mix.song, 0, bar=4) == "C5"


def test_an_upbeat_waits_though_the_rhythm_has_a_slot_just_before_it():
    tune = decompose(score(line("C5:2 G4:2 | E5:4"))).melody
    rhythm = decompose(score(line("C5:1.5 C5:2.5 | C5:4"))).rhythm
    notes = recompose(melody=tune, rhythm=rhythm).song.parts[0].notes
    assert quarters(notes.onset[notes.pitch == 67])[-1] == 2


def test_a_longer_pickup_in_the_rhythm_does_not_start_the_tune_early():
    tune = decompose(score(line("-:3 G4 | C5:4"), pickup=1)).melody
    rhythm = decompose(score(line("- C5 C5 C5 | C5:4"), pickup=3)).rhythm
    mix = recompose(melody=tune, rhythm=rhythm)
    assert (written(mix.song, 0, bar=0), quarters(mix.song.parts[0].notes.onset)) == ("G4", [3, 4])
    assert [(each.bar, each.kind) for each in mix.concessions] == [(0, "rhythm")]

from itertools import pairwise

import pytest

from music import QUARTER, Part, Song, analyse
from tests.support.random_songs import random_song
from tests.support.scores import beat, line, score, symbols
from tests.support.songs import waltz

TUNE = line("E5 D5 C5 E5 | C5 B4 A4 C5 | D5 C5 B4 D5 | C5:4")


def heard(song):
    analysis = analyse(song)
    return " ".join(chord.symbol(analysis.key) for chord in analysis.chords)


@pytest.mark.parametrize(
    "backing",
    [
        line("C3+E3+G3 A2+C3+E3 G2+B2+D3+F3 C3+E3+G3", 4),
        line(" ".join(f"{x} {x}" for x in ["C3 G3 E3 G3", "A2 E3 C3 E3", "G2 F3 B2 F3"]), 0.5),
    ],
    ids=["block", "broken"],
)
def test_chords_are_heard_through_a_tunes_passing_notes(backing):
    assert heard(score(TUNE, Part("Piano", backing))).startswith("C Am G7 C")


def test_an_inversion_keeps_its_root():
    backing = line("E3+G3+C4 C3+F3+A3 B2+D3+G3 C3+E3+G3", 4)
    assert heard(score(TUNE, Part("Piano", backing))) == "C F G C"


def test_a_lone_tune_gets_its_keys_usual_chords():
    twinkle = line("C5 C5 G5 G5 | A5 A5 G5:2 | F5 F5 E5 E5 | D5 D5 C5:2")
    assert heard(score(twinkle)) == "C F C F C G C"


def test_written_symbols_win_and_a_long_gap_between_them_is_filled():
    backing = line("C3+E3+G3 A2+C3+E3 G2+B2+D3 C3+E3+G3", 4)
    assert heard(score(TUNE, Part("Piano", backing), chords=symbols("Cmaj7 F"))) == "Cmaj7 F G C"


def test_chords_start_with_the_first_note():
    assert analyse(score(line("-:3 G4 | C5:4"), pickup=1)).chords[0].start == 3 * QUARTER


def test_drums_have_no_chords():
    assert analyse(Song((beat(2),))).chords == ()


@pytest.mark.parametrize("seed", range(40))
def test_chords_come_in_order_and_never_overlap(seed):
    times = [time for c in analyse(random_song(seed)).chords for time in (c.start, c.end)]
    assert all(before <= after for before, after in pairwise(times))
    assert all(start < end for start, end in zip(times[::2], times[1::2], strict=True))


def test_the_bass_of_an_oom_pah_pah_is_heard_through_its_bar():
    assert heard(waltz()).startswith("G D C D G")

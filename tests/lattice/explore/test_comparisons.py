import json
import re
from dataclasses import asdict, replace

import numpy as np
import pytest

from lattice import explore
from lattice.rules import TooLittleError
from tests.lattice.names.samples import some_chorales, thick, written

SCALE = [f"{letter}{octave}" for octave in (4, 5) for letter in "CDEFGAB"]


def wandering(moves, pieces, seed, name=""):
    """Tunes that take random moves along two octaves of a scale."""
    steps = np.random.default_rng(seed).choice(moves, (pieces, 60)).cumsum(axis=1)
    places = np.abs(steps % 26 - 13)
    return written(*([SCALE[place] for place in tune] for tune in places), name=name)


def test_the_planted_difference_is_found_and_told_once():
    stepping, leaping = (
        wandering([-1, 1], 20, 0, "Steps"),
        wandering([-3, -1, 1, 3], 20, 1, "Leaps"),
    )
    found = explore.compare(stepping, leaping).differences
    (best,) = (difference for difference in found if difference.id in ("S.steps", "S.semitones"))
    assert best == found[0]
    assert best.sentence.startswith("The melody leaps far more often in “Leaps”.")
    assert "in “Leaps”, but never in “Steps”" in best.sentence
    assert [sum(bar.shares[side] for bar in best.bars) for side in (0, 1)] == pytest.approx([1, 1])


@pytest.mark.parametrize("pieces", [3, 10, 100])
def test_two_samples_of_one_style_do_not_differ_whatever_their_size(pieces):
    moves = [-3, -2, -1, 1, 2, 3]
    compared = explore.compare(wandering(moves, 40, 2), wandering(moves, pieces, 3))
    assert compared.differences == ()
    assert compared.note.startswith("No rule differs")


def test_two_halves_of_the_chorales_do_not_differ():
    halves = (some_chorales().only(range(first, 40, 2)) for first in (0, 1))
    assert explore.compare(*halves).differences == ()


def test_chorales_are_compared_with_melodies_by_their_top_line():
    compared = explore.compare(some_chorales(), wandering([-4, -2, 2, 4], 20, 4))
    assert (compared.voices, "top line alone" in compared.note) == ("S", True)
    assert compared.differences[0].title == "Steps and leaps"
    assert json.loads(json.dumps(asdict(compared)))["differences"][0]["bits"] > 0.3


def test_held_notes_have_no_bar_and_every_figure_has_one():
    found = explore.compare(some_chorales(), thick()).differences
    assert {"S.steps", "B.steps", "SB.relative"} & {difference.id for difference in found}
    for difference in found:
        assert not {bar.label.text for bar in difference.bars} & {"no move", "no motion"}
        (bar,) = (bar for bar in difference.bars if bar.notable)
        figures = re.findall(r"([\d.]+)%", difference.sentence)
        shares = sorted(filter(None, bar.shares), reverse=True)
        assert [float(figure) / 100 for figure in figures] == pytest.approx(shares, abs=0.005)


def test_what_a_reduction_makes_is_left_out_and_what_it_colours_comes_last():
    found = explore.compare(some_chorales(), thick(), count=12).differences
    warned = ["reduction" in difference.sentence for difference in found]
    assert (warned[0], warned[-1], warned) == (False, True, sorted(warned))
    assert not [d.id for d in found if re.match(r"(?!SATB)S?[AT]|SATB.order|.*doubled", d.id)]


def test_a_renamed_collection_is_compared_under_its_new_name():
    explore.compare(some_chorales(), thick())
    compared = explore.compare(replace(some_chorales(), name="Hymns"), thick())
    assert compared.names == ("Hymns", "Thick")
    assert "“Hymns”" in compared.differences[0].sentence


def test_a_scrap_of_music_is_too_little_to_compare():
    with pytest.raises(TooLittleError, match="too little music to compare in “Scrap”"):
        explore.compare(some_chorales(), written(SCALE, name="Scrap"))

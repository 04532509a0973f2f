import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import scoring
from music import QUARTER, Metre, Notes, Song, Tempo
from scoring import FLOOR, flow
from tests.support.duets import (
    BAR,
    changed,
    delayed,
    drums,
    duet,
    joined,
    line,
    song,
    transposed,
)


def scattered(rng):
    """Notes anywhere, off the grid and over the whole range, in some metre."""
    count = rng.integers(30, 200)
    notes = Notes(
        rng.integers(0, 8 * BAR, count), rng.integers(1, BAR, count), rng.integers(6, 122, count)
    )
    metre = Metre(0, int(rng.choice([1, 3, 4, 7, 31])), int(rng.choice([2, 4, 8, 64])))
    return replace(song(notes), metres=(metre,))


@pytest.fixture(params=range(12))
def any_pair(request):
    rng = np.random.default_rng(request.param)
    return scattered(rng), scattered(rng)


def test_a_tune_scores_higher_with_its_own_backing_than_with_any_other(pair):
    tune, backing = pair
    others = [flow(tune, duet(seed)[1]).total for seed in range(10, 16)]
    assert flow(tune, backing).total > max(others) + 2
    assert np.median(others) < 0


def test_any_notes_get_a_finite_score_above_the_floor(any_pair):
    result = flow(*any_pair)
    assert result.reason is None
    assert all(FLOOR < value < -FLOOR for value in (result.total, *result.bars))
    assert result.bits_per_beat == pytest.approx(result.a_to_b + result.b_to_a)


def test_swapping_the_songs_only_swaps_the_directions(any_pair):
    a, b = any_pair
    swapped = flow(b, a)
    assert flow(a, b) == replace(swapped, a_to_b=swapped.b_to_a, b_to_a=swapped.a_to_b)


@pytest.mark.parametrize("semitones", [-6, 1, 5])
def test_transposing_both_changes_nothing(any_pair, semitones):
    assert flow(*(transposed(side, semitones) for side in any_pair)) == flow(*any_pair)


def test_drums_loudness_and_tempo_are_not_heard(pair):
    tune, backing = pair
    louder = changed(backing, lambda notes: notes.replace(velocity=120))
    faster = replace(joined(louder, drums()), tempos=(Tempo(0, 200),))
    assert flow(tune, faster) == flow(tune, backing)


def test_it_does_not_matter_how_a_side_is_split_into_parts(pair):
    tune, backing = pair
    notes = backing.pitched
    assert flow(tune, song(notes[::2], notes[1::2])) == flow(tune, backing)


def test_the_total_is_the_mean_of_the_bars(pair):
    result = flow(*pair)
    assert len(result.bars) == 16
    assert result.total == pytest.approx(np.mean(result.bars))


def test_silence_before_both_does_not_dilute_the_score(pair):
    late = flow(*(delayed(side, 40 * BAR) for side in pair))
    assert late.total == pytest.approx(flow(*pair).total, rel=0.15)


def test_the_lowest_bar_is_the_one_that_clashes(pair):
    tune, backing = pair
    spoiled = changed(backing, lambda n: n.replace(pitch=n.pitch + (n.onset // BAR == 9)))
    assert np.argmin(flow(tune, spoiled).bars) == 9


def test_a_bar_of_a_long_piece_scores_as_it_does_in_an_excerpt():
    whole = duet(0, bars=300)
    excerpt = flow(*(side.excerpt(201, 240) for side in whole))
    assert flow(*whole).bars[210:230] == pytest.approx(excerpt.bars[10:30], abs=1e-2)


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (Song(), "silent"),
        (drums(), "drums"),
        (line([60, 62, 64]), "too few notes"),
        (line([48, 60] * 30), "single note"),
        (duet(1, bars=1)[1], "long enough"),
        (delayed(duet(1)[1], 20 * BAR), "long enough"),
        (delayed(duet(1)[1], 10**6 * QUARTER), "too long"),
    ],
)
def test_what_cannot_be_judged_gets_the_floor_and_a_reason(other, cause):
    tune, _ = duet(0)
    result = flow(tune, other)
    assert cause in result.reason
    assert (result.total, result.bits_per_beat) == (FLOOR, 0)
    assert flow(other, tune) == result
    assert scoring.standing(result.total).words == "Not enough to judge"


@pytest.mark.parametrize(
    ("semitones", "delay"), [(0, 0), (-12, 0), (7, 3 * QUARTER), (-2, 3 * BAR)]
)
def test_a_copy_is_not_judged_in_any_key_or_at_any_delay(pair, semitones, delay):
    tune, _ = pair
    echo = delayed(transposed(tune, semitones), delay).excerpt(1, 16)
    assert "copies" in flow(tune, echo).reason


def test_a_loosely_played_copy_is_still_a_copy(pair):
    tune, _ = pair
    late = np.random.default_rng(0).integers(0, QUARTER // 12, len(tune.pitched))
    assert "copies" in flow(tune, delayed(tune, late)).reason


def test_a_backing_that_also_doubles_the_tune_is_judged(pair):
    tune, backing = pair
    assert flow(tune, joined(backing, tune)).total > 0


@pytest.mark.parametrize(
    "trick",
    [
        lambda tune, backing: song(tune.pitched[::2].transposed(-12)),
        lambda tune, backing: joined(tune, line([36] * 16, BAR)),
        lambda tune, backing: joined(transposed(tune, -12), transposed(tune, -5)),
        lambda tune, backing: joined(*(line([pitch] * 64) for pitch in (48, 52, 55))),
        lambda tune, backing: song(backing.pitched[::19]),
    ],
    ids=["outline", "copy over a pedal", "parallel fifths", "one chord", "a few right notes"],
)
def test_a_part_with_nothing_of_its_own_to_say_loses_to_a_real_one(pair, trick):
    tune, backing = pair
    assert flow(tune, trick(tune, backing)).total < flow(tune, backing).total


def test_importing_scoring_does_not_import_torch():
    code = "import sys, scoring; scoring.landmarks(); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_pairs_scored_together_get_what_each_gets_alone():
    pairs = [duet(seed, bars) for seed, bars in enumerate([4, 200, 16, 8, 120, 16, 64])]
    pairs[2:2] = [pairs[0][::-1], (pairs[0][0], drums()), (transposed(pairs[3][0], 5), pairs[1][1])]
    together = scoring.flow_of_each(pairs)
    assert [each.reason is None for each in together].count(False) == 1
    for found, alone in zip(together, (flow(*pair) for pair in pairs), strict=True):
        assert found.reason == alone.reason
        assert (found.total, found.a_to_b, *found.bars) == pytest.approx(
            (alone.total, alone.a_to_b, *alone.bars), abs=1e-3
        )

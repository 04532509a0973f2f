import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lattice.curriculum.lift import SHUFFLES, measure, shuffles_passed, tabulate


def planted(with_condition, without, tunes=60, cases=100, seed=0):
    """A third of the cases have the condition, and the event comes at these two rates."""
    random = np.random.default_rng(seed)
    tune = np.repeat(np.arange(tunes), cases)
    condition = random.random(len(tune)) < 1 / 3
    return tune, condition, random.random(len(tune)) < np.where(condition, with_condition, without)


def test_a_planted_effect_passes_with_its_true_lift_inside_the_interval():
    found = measure(tabulate(*planted(0.4, 0.2)), more=True)
    assert not found.failure
    assert 1 < found.low < 2 < found.high < 2.5


def test_a_planted_prohibition_passes_on_its_expected_events():
    found = measure(tabulate(*planted(0, 0.2)), more=False)
    assert (found.observed, found.failure) == (0, "")


def test_lift_compares_with_the_rate_without_the_condition():
    found = measure(np.array([[[90, 10], [20, 30]]]), more=True)
    assert (found.cases, found.observed, found.expected) == (50, 30, 5)
    assert found.lift == pytest.approx(30.5 / 5.5)


@pytest.mark.parametrize(
    ("cases", "why"),
    [
        (planted(0.1, 0.4), "other way"),
        (planted(0.5, 0.4), "too weakly"),
        (planted(0.9, 0.05, tunes=6, cases=8), "too rare"),
    ],
)
def test_a_failure_says_why(cases, why):
    assert why in measure(tabulate(*cases), more=True).failure


def test_an_effect_that_lives_in_one_tune_fails_on_its_interval():
    table = np.tile([[9, 1], [9, 1]], (30, 1, 1))
    table[0, 1] = 0, 200
    found = measure(table, more=True)
    assert found.lift > 4
    assert "from tune to tune" in found.failure


def test_a_condition_that_always_holds_shows_nothing():
    assert "no cases without" in measure(np.tile([[0, 0], [0, 9]], (30, 1, 1)), more=True).failure


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.booleans())
def test_a_shuffled_condition_fails(seed, more):
    tune, condition, event = planted(0.6, 0.1, seed=seed)
    shuffled = np.random.default_rng(seed).permutation(condition)
    assert measure(tabulate(tune, shuffled, event), more).failure


def test_the_control_passes_no_shuffle_of_a_planted_effect():
    assert shuffles_passed(tabulate(*planted(0.6, 0.1)), more=True) == 0


def test_the_control_catches_a_test_that_chance_can_pass():
    # One tune gives an interval of no width, and the rate without the condition rests on 3 cases.
    assert 0 < shuffles_passed(np.array([[[3, 0], [150, 50]]]), more=True) < SHUFFLES

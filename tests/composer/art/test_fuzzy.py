"""Fuzzy ART, against artlib's."""

import copy

import numpy as np
import pytest
from artlib import FuzzyART as Reference

from composer.art import FuzzyART


@pytest.mark.parametrize(("vigilance", "rate"), [(0.3, 1.0), (0.5, 0.4), (0.8, 0.4), (0.9, 0.7)])
def test_it_agrees_with_artlib_in_categories_and_weights(vigilance, rate):
    inputs = np.random.default_rng(0).random((200, 6))
    theirs = Reference(vigilance, 0.001, rate).fit(np.hstack([inputs, 1 - inputs]))
    ours = FuzzyART(6, vigilance, rate, complement=True)
    assert [ours.learn(each) for each in inputs] == theirs.labels_.tolist()
    np.testing.assert_allclose(ours.weights, theirs.W, atol=1e-12)


@pytest.mark.parametrize("complement", [False, True])
def test_a_probe_tells_what_learning_would_do_and_learns_nothing(complement):
    random, memory = np.random.default_rng(1), FuzzyART(5, 0.75, 0.4, complement=complement)
    for pattern in random.random((30, 5)) ** 2:
        before, trials = memory.weights, np.maximum(pattern, np.eye(5))
        probe = memory.probe_each(pattern)
        np.testing.assert_allclose(probe, memory.probe(trials), atol=1e-12)
        np.testing.assert_array_equal(memory.weights, before)
        for trial, node, change in zip(trials, probe.node, probe.change, strict=True):
            taught = copy.deepcopy(memory)
            if (found := taught.learn(trial)) == len(before):
                assert (node, change) == (-1, 1)
            else:
                lost = 1 - taught.weights[found].sum() / before[found].sum()
                assert (node, change) == (found, pytest.approx(lost))
        memory.learn(pattern)


def test_a_full_memory_forgets_the_node_unused_for_longest():
    memory, (a, b, c) = FuzzyART(3, 0.9, capacity=2), np.eye(3)
    assert [memory.learn(each) for each in (a, b, a, c)] == [0, 1, 0, 1]
    np.testing.assert_array_equal(memory.weights, [a, c])


@pytest.mark.parametrize("pattern", [[0.5], [0, 2], [-1, 0], [np.nan, 0]])
def test_a_bad_input_is_refused(pattern):
    with pytest.raises(ValueError, match="2 numbers from 0 to 1"):
        FuzzyART(2, 0.5).learn(pattern)

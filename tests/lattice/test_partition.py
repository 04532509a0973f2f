"""The lattice laws, on partitions drawn from the features of a small space."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lattice import Feature, Lattice, Partition, Space
from lattice.features import features
from tests.lattice.rules.reference import reader

SPACE = Space((range(60, 74), range(55, 68), range(48, 63)))
LATTICE = Lattice(SPACE)
EVERY_CHORD = np.indices(SPACE.shape).reshape(3, -1).T + SPACE.lowest
SOME_CHORDS = EVERY_CHORD[np.random.default_rng(0).integers(len(EVERY_CHORD) // 3, size=300)]

any_feature = st.sampled_from(list(features(SPACE)))
plain = any_feature.map(LATTICE.__getitem__)
partitions = plain | st.builds(Partition.join, plain, plain)
quickly = settings(max_examples=60, derandomize=True, deadline=None)
either_operation = pytest.mark.parametrize("combine", [Partition.join, Partition.meet])


@either_operation
@quickly
@given(partitions, partitions, partitions)
def test_join_and_meet_are_idempotent_commutative_and_associative(combine, p, q, r):
    assert combine(p, p).same(p)
    assert combine(p, q).same(combine(q, p))
    assert combine(combine(p, q), r).same(combine(p, combine(q, r)))


@quickly
@given(partitions, partitions)
def test_join_and_meet_absorb_each_other(p, q):
    assert p.join(p.meet(q)).same(p)
    assert p.meet(p.join(q)).same(p)


@quickly
@given(partitions, partitions)
def test_the_order_agrees_with_join_and_meet(p, q):
    assert p.meet(q) <= p <= p.join(q)
    assert (p <= q) == p.join(q).same(q) == p.meet(q).same(p)


@quickly
@given(partitions, partitions, partitions)
def test_the_join_is_the_least_bound_and_the_meet_the_greatest(p, q, r):
    assert (p <= r and q <= r) == (p.join(q) <= r)
    assert (r <= p and r <= q) == (r <= p.meet(q))


@quickly
@given(any_feature, any_feature)
def test_a_feature_is_below_those_that_determine_it(coarse, fine):
    low, high = reader(coarse, SPACE.voices), reader(fine, SPACE.voices)
    pairs = {(high(chord), low(chord)) for chord in EVERY_CHORD.tolist()}
    determined = len(pairs) == len(dict(pairs))
    assert LATTICE.below(coarse, fine) == (LATTICE[coarse] <= LATTICE[fine]) == determined


@quickly
@given(partitions, partitions, partitions)
def test_the_entropy_distance_is_a_metric(p, q, r):
    def far(a, b):
        return a.distance(b, SOME_CHORDS)

    assert far(p, p) == pytest.approx(0, abs=1e-9)
    assert far(p, q) == pytest.approx(far(q, p))
    assert far(p, r) <= far(p, q) + far(q, r) + 1e-9


@quickly
@given(partitions, partitions)
def test_a_finer_partition_is_as_far_away_as_the_entropy_it_adds(p, q):
    added = p.join(q).entropy(SOME_CHORDS) - p.entropy(SOME_CHORDS)
    assert p.distance(p.join(q), SOME_CHORDS) == pytest.approx(added, abs=1e-9)


def test_partitions_of_different_spaces_do_not_combine():
    with pytest.raises(ValueError, match="different spaces"):
        LATTICE[Feature("S")].join(Partition.of(Feature("S"), Space()))


def test_a_voice_that_the_space_lacks_is_named():
    with pytest.raises(ValueError, match="needs the voices T"):
        LATTICE[Feature("T")]

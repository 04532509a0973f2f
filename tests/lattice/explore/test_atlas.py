import pytest

from lattice import Feature, Lattice, explore
from tests.lattice.names.samples import some_chorales, starters


def ids(nodes):
    return {node.id for node in nodes}


def test_each_partition_is_listed_once_with_the_readable_ones_first():
    nodes = explore.partitions(some_chorales())
    assert len({node.title for node in nodes}) == len(nodes) == 334
    assert [node.readable for node in nodes] == [True] * 152 + [False] * 182


def test_figured_bass_lies_between_chord_types_and_roman_numerals():
    around = explore.neighbours(some_chorales(), "SATB.figured-bass")
    assert ids(around.coarser) == {"SATB.quality"}
    assert ids(around.finer) == {"SATB.set-and-bottom", "SATB.figured-bass-doubled"}
    assert max(n.entropy for n in around.coarser) < around.node.entropy
    assert min(n.entropy for n in around.finer) > around.node.entropy


def test_a_rule_knows_its_other_names():
    assert "SB.figured-bass" in ids(explore.neighbours(starters(2), "SB.diff.mod12").other_names)
    assert "SB.diff.mod12" in ids(explore.neighbours(starters(2), "SB.figured-bass").other_names)


def test_a_join_lies_just_above_its_parts():
    around = explore.neighbours(starters(2), "S.mod12~SB.order")
    assert ids(around.coarser) == {"S.mod12", "SB.order"}


def test_a_sequence_rule_has_neighbours_with_less_and_more_context():
    around = explore.neighbours(starters(1), "S.steps_given_S.steps.back1")
    assert ids(around.coarser) == {"S.steps", "S.direction_given_S.direction.back1"}
    assert ids(around.finer) > {
        "S.steps_given_S.steps.back2~S.steps.back1",
        "S.steps_given_S.steps.back1~beat",
        "S.semitones_given_S.semitones.back1",
    }


def test_a_join_or_meet_that_is_a_known_feature_gets_its_name():
    music = some_chorales()
    join = explore.combine(music, "SATB.figured-bass", "B.mod12").join
    meet = explore.combine(music, "SATB.figured-bass", "SATB.figured-soprano").meet
    assert (join.title, join.known) == ("Roman numerals", True)
    assert (meet.id, meet.known) == ("SATB.quality", True)


def test_the_distance_is_the_lattices():
    music, (a, b) = some_chorales(), (Feature("SB", (name,)) for name in ("mod12", "diff"))
    lattice = Lattice.of(music.space)
    wanted = lattice[a].distance(lattice[b], music.pitch)
    assert explore.combine(music, a.id, b.id).distance == pytest.approx(wanted)


def test_a_join_with_no_name_can_still_be_seen():
    both = explore.combine(starters(2), "S.mod12", "SB.diff")
    assert not both.join.known
    assert explore.histogram(starters(2), both.join.id).entropy == pytest.approx(both.join.entropy)


def test_so_can_a_meet_with_no_name():
    music = starters(3)
    both = explore.combine(music, "SB.sort", "SAB.sort")
    shown = explore.histogram(music, both.meet.id)
    assert not both.meet.known
    assert 0 < shown.entropy == pytest.approx(both.meet.entropy)
    assert shown.entropy < min(both.a.entropy, both.b.entropy)
    assert explore.passages(music, both.meet.id, shown.bars[0].label.key).items
    assert explore.neighbours(music, both.meet.id, every=True).finer


def test_rules_of_different_voices_have_nothing_in_common():
    assert explore.combine(starters(2), "S", "B").meet.id is None


def test_a_sequence_rule_has_no_join():
    with pytest.raises(ValueError, match="only rules about single chords"):
        explore.combine(starters(2), "S", "S.steps")


def test_each_of_the_papers_novelties_leads_to_passages():
    found = explore.novelties(some_chorales())
    assert [novelty.name for novelty in found] == [
        "Figured soprano",
        "Intervals of intervals",
        "Tritones that do not resolve",
    ]
    for novelty in found:
        context = novelty.context or explore.ALL
        assert explore.passages(some_chorales(), novelty.id, novelty.cell, context).items


def test_melodies_have_none_of_them():
    assert explore.novelties(starters(1)) == ()

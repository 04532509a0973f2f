"""The chorales give the figures that an independent prototype found in them."""

import numpy as np
import pytest

from lattice import Feature, Lattice
from lattice.rules import Settings, Student, chorale, collect, learn_trace, slice_song, tunes
from music import QUARTER, Key
from tests.lattice.rules import facts


def test_the_collection_is_whole(bach):
    assert (len(bach.pieces), len(bach), bach.space.size) == (350, 28_602, 1_211_232)
    assert sum(piece.mode == "minor" for piece in bach.pieces) == 168
    assert facts.ranges(bach) == facts.RANGES


def test_known_facts_hold(bach):
    for fact, found in facts.facts(bach, QUARTER).items():
        within = facts.tolerance(fact)
        if fact == "S leading tone rises":  # of only 165 cases, so one case is worth 0.006
            within = 0.006
        assert found == pytest.approx(facts.FACTS[fact], abs=within), fact


def test_no_tune_is_both_learned_and_held_out(bach, training, held_out):
    tune = dict(zip(bach.pieces, tunes(bach), strict=True))
    assert len(training) + len(held_out) == len(bach)
    assert not {tune[p] for p in training.pieces} & {tune[p] for p in held_out.pieces}
    assert len(set(tune.values())) < len(tune)


def test_an_unknown_chorale_is_refused():
    with pytest.raises(ValueError, match="no chorale called"):
        chorale("bwv0")


def test_figured_bass_and_figured_soprano_are_a_known_distance_apart(training):
    lattice = Lattice.of(training.space)
    bass, soprano = (lattice[Feature("SATB", (f"figured-{v}",))] for v in ("bass", "soprano"))
    assert bass.distance(soprano, training.pitch) == pytest.approx(2.386, abs=0.02)


def test_the_single_chord_trace_is_the_known_one(training, held_out, chord_trace):
    assert [rule.id for rule in chord_trace.rules[:11]] == facts.FIRST_RULES
    assert [rule.kl for rule in chord_trace.rules] == pytest.approx(facts.KL[1:], abs=0.02)
    assert Student.of(training, chord_trace).bits(held_out) == pytest.approx(11.35, abs=0.02)


def test_only_late_refinements_are_faint(chord_trace):
    faint = [rule.faint for rule in chord_trace.rules]
    assert not any(faint[:10])
    assert faint[-1]


def test_shuffled_voices_teach_only_their_ranges(training):
    trace = learn_trace(facts.shuffled(training), Settings(tolerance=0.02))
    assert sorted(rule.id for rule in trace.rules) == ["A", "B", "S", "T"]


def test_the_papers_teacher_comes_to_the_scale_third(training):
    trace = learn_trace(training, Settings(teacher="staircase", tolerance=0.05, rules=4))
    stairs = [np.ceil(rule.entropy) for rule in trace.rules]
    assert trace.rules[2].id == "S.mod12"
    assert stairs == sorted(stairs)


def test_sequence_rules_predict_tunes_that_they_have_not_met(training, held_out, sequence_trace):
    assert Student.of(training, sequence_trace).bits(held_out) <= 5.85


def test_prohibitions_stop_the_student_writing_parallel_fifths(training, sequence_trace):
    def fifths(upto):
        student = Student.of(training, sequence_trace, upto)
        songs = (student.write(bars=32, seed=seed) for seed in range(4))
        return facts.parallels(collect(slice_song(song, tonality=Key(0)) for song in songs), 7)

    assert [rule.prohibition for rule in sequence_trace.rules[-7:]] == [False] + [True] * 6
    assert fifths(None) <= 0.01 < fifths(len(sequence_trace.rules) - 6)

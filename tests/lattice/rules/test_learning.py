import numpy as np
import pytest

from lattice import Space
from lattice.features import features
from lattice.rules import (
    Pattern,
    Settings,
    Student,
    Term,
    TooLittleError,
    Trace,
    learn,
    learn_trace,
)
from lattice.rules.chords.lifting import Distribution
from lattice.rules.chords.targets import Target
from lattice.rules.chords.teacher import scan
from music import QUARTER, Song
from tests.lattice.rules import reference
from tests.lattice.rules.pieces import in_c, keyboard, line, noise, song_of


def test_the_scan_agrees_with_the_dictionary_version():
    music = noise(300, lowest=(64, 60, 57, 52))
    space = Space(tuple(range(low, low + 12 + at % 2) for at, low in enumerate((64, 60, 57, 52))))
    student = Distribution(space)
    student.mass[:] = np.random.default_rng(0).dirichlet([1] * space.size).reshape(space.shape)
    # Each way to project: on one to three voices, over octaves, and over transposition.
    ids = ["T", "SB.diff.mod12", "ATB.sort", "SATB.figured-bass", "SATB.order", "SATB.sort.diff"]
    chosen = [feature for feature in features(space) if feature.id in ids]
    rules = [Target.of(Pattern((Term(f.voices, f.maps),)), music, space) for f in chosen]

    data, plain = (
        reference.smoothed(space, music.pitch),
        reference.as_dictionary(space, student.mass),
    )
    expected = [reference.gap(feature, "SATB", data, plain) for feature in chosen]
    assert len(chosen) == len(ids)
    assert [gap for gap, _ in scan(student, rules).values()] == pytest.approx(expected, abs=1e-4)


def test_the_loop_agrees_with_the_dictionary_version(duets):
    data, taught = reference.smoothed(duets.space, duets.pitch), []
    for rule in learn(duets, Settings(rules=3)):
        student = reference.lift(taught, "SB", data, sweeps=20)
        taught.append(rule.pattern.target[0].feature)
        assert rule.gap == pytest.approx(reference.gap(taught[-1], "SB", data, student), abs=2e-3)
    assert len(taught) == 3


@pytest.mark.parametrize("lifting", ["shannon", "least-squares"])
def test_a_lifted_student_keeps_every_rule(duets, lifting):
    student = Student.of(duets, learn_trace(duets, Settings(rules=4, lifting=lifting)))
    assert student.relaxed == ()
    assert student.bits(duets) < np.log2(duets.space.size) - 2


def test_least_squares_gives_some_real_chords_almost_no_chance(duets):
    def worst(lifting):
        trace = learn_trace(duets, Settings(rules=3, lifting=lifting))
        return np.sort(Student.of(duets, trace).surprise(duets).sum(axis=1))[-20]

    assert worst("least-squares") > worst("shannon") + 4


def test_a_finer_rule_retires_those_that_it_implies(chord_trace):
    assert chord_trace.rules[3].retires == ("SATB.set-class",)


@pytest.mark.parametrize("n", [1, 2])
@pytest.mark.parametrize("count", [250, 2500])
def test_noise_teaches_nothing_but_its_ranges(n, count):
    trace = learn_trace(noise(count, lowest=(72, 48)), Settings(n=n, transitions=False))
    ranges = {"S", "B", "SB.diff", "SB.order", "SB.sort.diff"}  # the ranges show in each of these
    assert trace.rules
    assert {rule.id for rule in trace.rules} <= ranges


def test_one_pieces_habit_is_not_a_rule_of_the_collection():
    """A twentieth of the chords are octaves: more than luck, wherever they stand."""

    def learned(octaves):
        chords = np.random.default_rng(0).integers((52, 31), (85, 68), (8000, 2))
        chords[octaves, 1] = chords[octaves, 0] % 12 + 36 + 12 * (chords[octaves, 1] % 2)
        return [rule.id for rule in learn(in_c(song_of(chords.tolist())))]

    assert learned(slice(None, None, 20)) == ["SB.quality"]
    assert learned(slice(400)) == []


@pytest.mark.parametrize("n", [1, 2])
def test_the_order_that_a_reduction_makes_is_known_from_the_start(n):
    random = np.random.default_rng(0)
    music = in_c(keyboard([random.choice(30, 3, replace=False) + 50 for _ in range(2000)]))
    trace = learn_trace(music, Settings(n=n, rules=4, cues=False))
    song = Student.of(music, trace, upto=0).write()
    assert not any("order" in rule.id for rule in trace.rules)
    assert [part.name for part in song.parts] == ["Top line", "Middle line", "Bass line"]
    assert (np.diff(in_c(song).pitch) < 0).mean() > 0.95


def test_too_little_music_is_refused_with_the_amount_needed():
    with pytest.raises(TooLittleError, match="150 chords, where at least 200"):
        learn(noise(150))


def test_a_loop_counts_once_however_long_it_plays():
    with pytest.raises(TooLittleError, match="without its repeats"):
        learn(in_c(song_of(noise(16).pitch.tolist() * 100)))


def test_only_a_small_collection_comes_with_a_caution(bach):
    assert "in 4 pieces" in bach.only(range(4)).caution
    assert bach.caution == ""


@pytest.mark.parametrize("n", [2, 3, 4])
def test_a_rule_is_found_as_far_back_as_n_allows(n):
    """Each note is mostly a fixed function of the one n − 1 before it."""
    random, tune = np.random.default_rng(n), [0, 1, 2]
    while len(tune) < 4000:
        tune.append((tune[1 - n] + 1) % 5 if random.random() < 0.7 else int(random.integers(5)))
    music = in_c(Song((line([60 + 2 * note for note in tune]),)))

    def bits(n):
        return learn_trace(music, Settings(n=n)).rules[-1].bits

    assert bits(n) < bits(n - 1) - 0.5


def test_the_beat_is_an_input_only_when_cues_are_allowed():
    random = np.random.default_rng(0)
    tune = random.choice([60, 64, 67], 2000) + np.arange(2000) % 2 * random.choice([0, 2], 2000)
    music = in_c(Song((line(tune.tolist(), length=QUARTER // 2),)))
    cued, plain = (learn_trace(music, Settings(n=2, cues=cues)).rules for cues in (True, False))
    assert any("beat" in rule.id for rule in cued)
    assert not any("beat" in rule.id for rule in plain)


@pytest.mark.parametrize(
    "settings",
    [Settings(rules=6), Settings(rules=2, lifting="least-squares"), Settings(n=2, rules=3)],
)
def test_pytorch_finds_what_numpy_does(bach, settings):
    """The device "cpu:0" runs the code that CUDA would."""
    trio = bach.only(range(25)).thinned("SAB")
    here, there = (learn_trace(trio, settings, d).rules for d in ("cpu", "cpu:0"))
    assert [rule.id for rule in there] == [rule.id for rule in here]
    assert [rule.bits for rule in there] == pytest.approx([rule.bits for rule in here], abs=0.01)


def test_a_device_that_is_not_there_is_named(duets):
    with pytest.raises(ValueError, match="no cuda:99 device"):
        learn(duets, device="cuda:99")


@pytest.mark.parametrize(
    "wrong",
    [{"rules": 0}, {"rules": 2.5}, {"n": 5}, {"deviation": float("nan")}, {"teacher": "kind"}],
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Settings(**wrong)


def test_a_trace_survives_storage(chord_trace):
    assert Trace.from_json(chord_trace.to_json()) == chord_trace


@pytest.mark.parametrize(
    ("text", "cause"), [("[", "not a stored trace"), ('{"version": 99}', "newer Motet")]
)
def test_an_unreadable_trace_is_explained(text, cause):
    with pytest.raises(ValueError, match=cause):
        Trace.from_json(text)

"""Whole tunes: their variety, their form, and the settings that they keep to."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from composer.art import DEFAULTS, PRESETS, Component, Nomination, compose, respond, tune_of, typed
from composer.art.components.rules import MelodicRules
from composer.art.scale import scale_under
from composer.art.spelling import parse_metre
from lattice.rules import Rule, collect, slice_song
from music import Key
from music.starters import STARTERS

SEEDS = [typed(" ".join(map(str, s))) for s in np.random.default_rng(0).integers(60, 72, (8, 3))]
TRIAD = typed("C4 E4 G4")


def pitches(made):
    return [step.pitch for step in made.steps]


def patterns(seed, settings):
    late = pitches(compose(seed, settings, notes=400))[200:]
    return len({tuple(late[at : at + 4]) for at in range(len(late) - 3)})


def test_the_same_seed_and_settings_give_the_same_notes_and_another_take_does_not():
    assert compose(TRIAD).song == compose(TRIAD).song
    assert compose(TRIAD).song != compose(TRIAD, DEFAULTS.but(take=1)).song


def test_tunes_stay_varied_and_novelty_rises_with_the_knob():
    counts = [[patterns(seed, DEFAULTS.but(adventure=a)) for seed in SEEDS] for a in (0, 0.5, 1)]
    cautious, usual, adventurous = np.mean(counts, axis=1)
    assert np.min(counts) >= 60
    assert cautious + 10 < usual < adventurous - 10


def test_tuning_rescues_settings_that_loop_and_settings_that_are_noise():
    looping = PRESETS["paper"].settings.but(components=("pitch",))
    assert patterns(TRIAD, looping) < 20
    assert patterns(TRIAD, looping.but(tuning=True)) >= 60
    noisy = PRESETS["figure-6"].settings
    assert patterns(TRIAD, noisy) > 180
    assert 60 <= patterns(TRIAD, noisy.but(tuning=True)) < patterns(TRIAD, noisy) - 25


@pytest.mark.parametrize("seed", SEEDS)
def test_the_seed_opens_the_tune_and_returns_and_phrases_end(seed):
    made = compose(seed, bars=16)
    bars, tonic = made.measures, made.key.tonic
    assert bars[0].pitches[:3] == bars[4].pitches[:3] == seed.pitched.pitch.tolist()
    assert (bars[1].rhythm, bars[1].pitches[0]) == (bars[5].rhythm, bars[5].pitches[0])
    assert [bar.pitches[-1] % 12 == tonic for bar in bars[3::4]] == [False, True, False, True]
    assert all(bar.rhythm[-1][1] > bar.bar.metre.beat for bar in bars[3::4])


@pytest.mark.parametrize("seed", SEEDS)
def test_new_notes_keep_to_the_key_and_accents_to_the_chord(seed):
    made = compose(seed, bars=32)
    own = [step for step in made.steps if step.slot.motif is None]
    assert all(step.pitch % 12 in scale_under(made.key, step.slot.chord) for step in own)
    accents = [s.pitch % 12 in s.slot.chord.pitch_classes for s in own if s.slot.accented]
    assert np.mean(accents) > 0.85


def test_a_seed_is_moved_into_a_chosen_key_unless_it_lies_there():
    for key, opening in (("F", [60, 64, 67]), ("A", [57, 61, 64]), ("C minor", [60, 63, 67])):
        assert pitches(compose(TRIAD, DEFAULTS.but(key=key)))[:3] == opening


def test_a_song_gives_its_metre_key_and_upbeat():
    seed = tune_of(STARTERS["happy-birthday"].load())
    made = compose(seed, bars=8)
    assert (str(made.song.main_metre), made.song.pickup) == ("3/4", seed.pickup)
    assert pitches(made)[:6] == seed.pitched.pitch[:6].tolist()


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    words=st.lists(
        st.tuples(st.integers(0, 127), st.sampled_from(["1", "1/3", "1/16", "3/2", "7"])),
        min_size=1,
        max_size=6,
    ),
    metre=st.sampled_from(["4/4", "3/4", "6/8", "7/8", "1/4", "3/8", "5/16", "2/2", "12/8"]),
    notes=st.integers(1, 50),
    low=st.integers(0, 127),
    width=st.integers(0, 40),
    components=st.sets(st.sampled_from(DEFAULTS.components), min_size=1),
    rhythm=st.booleans(),
    adventure=st.sampled_from([0, 0.5, 1]),
)
def test_any_settings_give_exactly_so_many_notes_in_one_line_within_the_range(
    words, metre, notes, low, width, components, rhythm, adventure
):
    seed = typed(" ".join(f"{pitch}:{length}" for pitch, length in words), parse_metre(metre))
    high, others = min(low + width, 127), {"rhythm": rhythm, "adventure": adventure}
    free = DEFAULTS.but(components=tuple(components), **others)
    for chosen in (free, free.but(low=low, high=high)):
        line = compose(seed, chosen, notes=notes).song.pitched
        assert len(line) == notes
        assert (line.end[:-1] <= line.onset[1:]).all()
        assert len(respond([seed], chosen).steps) > 0
    assert low <= line.pitch.min() <= line.pitch.max() <= high


def test_a_new_component_is_one_class():
    class Summit(Component):
        name = "summit"

        def nominate(self, moment):
            return Nomination(max(moment.allowed), "As high as may be")

    made = compose(TRIAD, PRESETS["paper"].settings, notes=60, extra=[Summit])
    assert {step.pitch for step in made.steps if step.winner.component == "summit"} == {71}


def test_it_follows_a_learned_rule():
    def leaps(*extra):
        lines = (pitches(compose(seed, bars=16, extra=extra)) for seed in SEEDS[:4])
        return np.mean(np.concatenate([abs(np.diff(line)) > 2 for line in lines]))

    def style(text):
        rule = Rule("S.steps", entropy=1, gap=1, explains=1, bits=1)
        return MelodicRules.of(collect([slice_song(typed(text * 30), tonality=Key(0))]), [rule])

    assert leaps(style("C4 D E F G F E D ")) + 0.05 < leaps() < leaps(style("C4 E G E ")) - 0.1


def test_an_answer_comes_to_rest_and_depends_on_earlier_calls():
    call = typed("C4 D4 E4 G4 A4 G4 E4 D4")
    answer = respond([call])
    assert len(answer.measures) == 2
    assert answer.steps[-1].pitch % 12 == answer.key.tonic == 0
    later = respond([typed("C4 A4 F4 B4 D4 G4 C5 E4"), answer.song, call])
    assert later.steps[0].nodes["interval"] > answer.steps[0].nodes["interval"]

"""What the paper reports of its Figures 3 to 7."""

import numpy as np

from composer.art import PRESETS, compose, typed

SEED = typed("C#4 D#4 G4")
C_SHARP, D, D_SHARP, G = 61, 62, 63, 67
SEEDS = [typed(" ".join(map(str, s))) for s in np.random.default_rng(0).integers(60, 72, (6, 3))]


def steps(preset, notes, seed=SEED):
    return compose(seed, PRESETS[preset].settings, notes=notes).steps


def nominees(steps, component):
    return [n.pitch for step in steps for n in step.nominees if n.component == component]


def test_figure_3_opens_on_d_from_continuity_and_stays_in_one_octave_of_even_notes():
    made = steps("paper", 60)
    assert (made[0].pitch, made[0].winner.component) == (D, "continuity")
    assert {step.pitch for step in made} <= set(range(60, 72))
    assert len({step.slot.duration for step in made}) == 1


def test_figure_3_has_the_interval_memory_ask_for_the_seeds_own_intervals():
    made = steps("paper", 2)
    assert nominees(made, "interval")[0] - G in (2, 4)
    assert nominees(made, "interval")[1] - D in (2, 4)


def test_figure_4_has_pitch_nominate_the_seeds_g_and_give_up_the_d():
    nominal, raised = (nominees(steps(name, 4), "pitch") for name in ("paper", "figure-4"))
    assert G not in nominal
    assert raised[0] == G
    assert raised.count(D) < nominal.count(D)


def test_figure_4_keeps_more_patterns_and_stays_truer_to_the_latest_notes():
    def recent(preset):
        hits = []
        for seed in SEEDS:
            made = steps(preset, 60, seed)
            line = [step.pitch for step in made]
            hits += [p in line[at - 2 : at] for at, p in enumerate(nominees(made, "pitch"))]
        return np.mean(hits)

    assert recent("figure-4") > recent("paper") + 0.1
    assert steps("figure-4", 60)[-1].nodes["pitch"] > steps("paper", 60)[-1].nodes["pitch"]


def test_figure_5_trades_semitones_for_whole_steps():
    def moves(preset):
        lines = ([step.pitch for step in steps(preset, 100, seed)] for seed in [SEED, *SEEDS])
        return np.bincount(np.concatenate([abs(np.diff(line)) for line in lines]))

    nominal, wider = moves("paper"), moves("figure-5")
    assert nominal[1] > 2 * nominal[2]
    assert wider[2] > 2 * wider[1]


def test_figures_6_and_7_show_creative_vigilance_making_more_and_fewer_categories():
    made = [steps(name, 100) for name in ("figure-7", "paper", "figure-6")]
    lowered, nominal, raised = (each[-1].nodes["creative"] for each in made)
    assert lowered < nominal < raised
    assert len({tuple(step.pitch for step in each) for each in made}) == 3


def test_the_winner_is_the_nominee_that_changes_the_creative_layer_most():
    for step in steps("paper", 100):
        assert step.winner.change == max(nominee.change for nominee in step.nominees)

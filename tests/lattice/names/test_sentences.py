import re

import numpy as np
import pytest

from lattice import explore, names
from lattice.features import features
from tests.lattice.names.samples import C_MAJOR, G7_OVER_B, some_chorales, starters, thick, written

PARALLELS = "SB.relative_given_SB.diff.mod12.back1"
PROGRESSIONS = "SATB.pitch-class-set_given_SATB.pitch-class-set.back1"


def said(music, id):
    return names.describe(music, id).sentence


def percentages(sentence):
    return [float(figure) / 100 for figure in re.findall(r"([\d.]+)%", sentence)]


def test_the_figures_of_a_single_chord_rule_are_those_of_the_notes():
    music = some_chorales()
    apart = music.pitch[:, 0] - music.pitch[:, 3]
    consonant = np.isin(apart % 12, [0, 3, 4, 7, 8, 9])
    wanted = [(apart > 12).mean(), consonant.mean(), np.bincount(apart).max() / len(apart)]
    assert percentages(said(music, "SB.diff"))[:3] == pytest.approx(wanted, abs=0.005)


def test_the_figures_of_a_sequence_rule_count_held_notes_too():
    music = some_chorales()
    rule = names.describe(music, "B.mod12_given_B.mod12.back1")
    now = music.pitch[:, 3] % 12
    before = np.roll(now, 1)
    arrives, there = (now == int(rule.cell)) & (now != before), before == int(rule.context)
    wanted = [arrives[(music.history > 0) & side].mean() for side in (there, ~there)]
    assert percentages(rule.sentence)[:2] == pytest.approx(wanted, abs=0.005)


def test_an_earlier_note_is_judged_with_the_last_one_held_fixed():
    music = some_chorales()
    rule = names.describe(music, "S_given_S.back2~S.back1")
    first, second = map(int, rule.context.split("~"))
    now, last, earlier = (np.roll(music.pitch[:, 0], back) for back in range(3))
    cases = (music.history > 1) & (last == second)
    sides = earlier == first, earlier != first
    wanted = [(now[cases & side] == int(rule.cell)).mean() for side in sides]
    assert percentages(rule.sentence)[:2] == pytest.approx(wanted, abs=0.005)


def test_inversions_are_counted_among_triads_only():
    music = written([C_MAJOR] * 30 + ["C5 G4 C4 E3"] * 9 + ["C5 G4 E4 G3"] + [G7_OVER_B] * 60)
    assert said(music, "SATB.figured-bass") == (
        "Of the major and minor triads, 75% are in root position, 23% in first inversion and 3% in "
        "second inversion."
    )


def test_a_rare_event_is_not_rounded_away():
    music = written([C_MAJOR] * 1999 + ["C5 E4 G4 C3"])
    assert "in over 99.9% of chords" in said(music, "SATB.order")


def test_the_chorales_are_said_to_avoid_parallels():
    rule = names.describe(some_chorales(), PARALLELS)
    assert rule.sentence.startswith("The outer voices avoid parallel fifths and octaves.")
    assert names.label(some_chorales(), PARALLELS, rule.cell).text == "parallel"


def test_music_in_parallel_fifths_is_not():
    sentence = said(written(["G4 C4", "A4 D4", "B4 E4", "C5 A3", "D5 B3"] * 20), PARALLELS)
    assert "avoid" not in sentence
    assert "40 of 60 times from a fifth (67%)" in sentence


def test_parallels_in_a_reduction_come_with_a_warning():
    assert "no one part plays" in said(thick(), PARALLELS)
    assert "no one part plays" not in said(some_chorales(), PARALLELS)


@pytest.mark.parametrize(
    ("id", "warning"),
    [
        ("SATB.order", "This comes from the reduction"),
        ("T.steps", "Nobody plays an inner line"),
        ("AB.diff", "Nobody plays an inner line"),
        ("B.steps_given_TB.diff.back1", "Nobody plays an inner line"),
        ("SATB.figured-bass-doubled", "drops doubled notes first"),
        ("S.steps", "just the highest note"),
        ("B_given_B.back1", "just the lowest note"),
    ],
)
def test_what_a_reduction_shapes_says_so_over_its_chart_too(id, warning):
    assert warning in said(thick(), id)
    assert warning in explore.histogram(thick(), id).sentence
    assert "reduction" not in said(some_chorales(), id)


@pytest.mark.parametrize("id", ["S", "SB.diff", "SATB.quality"])
def test_what_a_reduction_keeps_needs_no_warning(id):
    assert "reduction" not in said(thick(), id)


def test_written_lines_need_none_when_others_were_dropped():
    assert "reduction" not in said(some_chorales().thinned("SAB"), "A.steps")


def test_held_chords_do_not_hide_a_progression():
    phrase = [C_MAJOR] * 4 + ["C5 A4 F4 F3"] * 4 + [G7_OVER_B] * 4 + [C_MAJOR, "C5 A4 E4 A2"]
    rule = names.describe(written(phrase * 40), PROGRESSIONS)
    assert rule.context != rule.cell
    assert "the harmony goes to" in rule.sentence


def test_a_progression_comes_with_its_roman_numerals():
    sentence = said(some_chorales(), PROGRESSIONS)
    assert re.match(r"After [GE]7 \(V⁷ in \w+\), the harmony goes to \w \w+ \([Ii]\)", sentence)


def test_a_cue_is_set_against_its_absence():
    sentence = said(some_chorales(), "SATB.quality_given_beat")
    on, off, *_ = percentages(sentence)
    assert sentence.startswith("On the beat, the chord is a major or minor triad")
    assert on > 2 * off


def test_no_dependence_is_claimed_for_notes_drawn_at_random():
    notes = np.random.default_rng(0).choice(["C5", "D5", "E5", "G5", "A5"], 2000).tolist()
    assert said(written(notes), "S.mod12_given_S.mod12.back2").endswith(
        "No one case depends clearly on the context."
    )


def test_a_few_cases_are_counted_out():
    assert re.search(
        r"\((\d+) of \1 cases\)", said(written(["C5", "E5", "G5"] * 12), "S_given_S.back1")
    )


def test_a_rule_longer_than_the_music_says_so():
    assert "never has three notes in a row" in said(written(["C5", "D5"]), "S_given_S.back2")


@pytest.mark.parametrize("voices", [1, 2, 3, 4])
def test_every_feature_has_a_title_of_its_own(voices):
    music = starters(voices)
    titles = [names.title(music, feature.id) for feature in features(music.space)]
    assert len(set(titles)) == len(titles)


@pytest.mark.parametrize(
    ("id", "cause"), [("SB.diff", "voices SB"), ("S.nothing", "not a feature")]
)
def test_a_rule_that_cannot_be_counted_is_refused(id, cause):
    with pytest.raises(ValueError, match=cause):
        names.describe(starters(1), id)

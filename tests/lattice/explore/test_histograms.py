import json
import re
from dataclasses import asdict
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from lattice import Space, explore
from lattice.features import features
from lattice.names.words import percent
from lattice.rules import Counts, bend_shares, parse
from tests.lattice.names.samples import some_chorales, starters, written

PARALLELS = "SB.relative_given_SB.diff.mod12.back1"

adapter = cache(TypeAdapter)


def test_pitches_come_in_order_with_the_gaps_between_them():
    shown = explore.histogram(written(["E5", "C5", "E5", "D5"]), "S")
    assert shown.ordered
    assert [(bar.label.text, bar.count) for bar in shown.bars] == [
        ("C5", 1),
        ("C♯5", 0),
        ("D5", 1),
        ("E♭5", 0),
        ("E5", 2),
    ]


def test_chords_come_tallest_first_and_the_tail_is_summed():
    shown = explore.histogram(some_chorales(), "SATB.pitch-class-set", most=5)
    counts = [bar.count for bar in shown.bars]
    assert (len(counts), counts) == (5, sorted(counts, reverse=True))
    assert sum(counts) + shown.rest.count == len(some_chorales())
    assert (
        shown.rest.cells == len({frozenset(c) for c in (some_chorales().pitch % 12).tolist()}) - 5
    )


def test_a_sequence_rule_opens_on_what_its_sentence_is_about():
    shown = explore.histogram(some_chorales(), PARALLELS)
    parallel = shown.bars[-1]
    assert shown.context.text == "P5"
    assert shown.context in [context.label for context in shown.contexts]
    assert (parallel.label.text, parallel.notable) == ("parallel", True)
    assert parallel.share < parallel.usual / 5


def test_the_sentence_counts_held_notes_as_the_bars_do():
    music = written(["F5", "E5", "F5", "E5", "F5", "F5", "G5"] * 20)
    shown = explore.histogram(music, "S.semitones_given_S.mod12.back1", "5")
    assert sorted(bar.share for bar in shown.bars if bar.count) == [0.25, 0.25, 0.5]
    assert shown.sentence == (
        "After F, the melody falls a semitone 50% of the time. The runners-up are a repeated note "
        "(25%) and a rise of a tone (25%)."
    )


def test_the_sentence_for_all_contexts_is_about_those_bars():
    shown = explore.histogram(some_chorales(), "S.steps_given_S.mod12.back1", explore.ALL)
    tallest = sorted((bar.share for bar in shown.bars), reverse=True)[:3]
    assert re.findall(r"[\d.]+%", shown.sentence) == [percent(share) for share in tallest]


def test_one_last_cell_is_drawn_rather_than_summed():
    music = written(["C5 C3", "D5 C3", "E5 C3"])
    assert explore.histogram(music, "SB.mod12", most=2).rest is None


def test_a_bar_says_whether_it_is_an_exception():
    bars = explore.histogram(written(["C5"] * 30 + ["D5"] * 9 + ["E5"]), "S").bars
    assert [bar.label.text for bar in bars if bar.rare] == ["E5"]


def test_a_cell_that_is_avoided_altogether_keeps_its_empty_bar():
    tonic, f, g, a = "C5 G4 E4 C3", "C5 A4 F4 F3", "B4 G4 D4 G3", "C5 A4 E4 A2"
    music = written([tonic, f, g, tonic, f, a, f, g, a, f] * 30)
    id = "SATB.pitch-class-set_given_SATB.pitch-class-set.back1"
    contexts = explore.histogram(music, id).contexts
    bars = (bar for c in contexts for bar in explore.histogram(music, id, c.label.key).bars)
    assert [bar.notable for bar in bars if not bar.count] == [True]


def test_all_contexts_together_are_the_sum_of_each():
    whole = explore.histogram(some_chorales(), PARALLELS, explore.ALL)
    each = [explore.histogram(some_chorales(), PARALLELS, c.label.key) for c in whole.contexts]
    assert whole.context is None
    assert np.sum([[bar.count for bar in one.bars] for one in each], axis=0).tolist() == [
        bar.count for bar in whole.bars
    ]


def test_bars_are_bent_as_the_engine_bends_them():
    music, id = some_chorales(), "SB.diff.mod12"
    cells = Counts.of(music, parse(id)).cells
    wanted = bend_shares(cells.counts / len(music), cells.codes, id, 0.7, 5)
    bars = explore.histogram(music, id, deviation=0.7, seed=5).bars
    assert [bar.bent for bar in bars] == pytest.approx(wanted)
    assert all(bar.bent == bar.share for bar in explore.histogram(music, id, seed=5).bars)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"context": "99"}, "no context"), ({"deviation": 2}, "deviation"), ({"most": 0}, "one bar")],
)
def test_a_bad_choice_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        explore.histogram(some_chorales(), PARALLELS, **options)


@pytest.mark.parametrize("voices", [1, 2, 3, 4])
def test_no_two_bars_of_any_feature_have_one_label(voices):
    for feature in features(starters(voices).space):
        bars = explore.histogram(starters(voices), feature.id, most=60).bars
        assert len({bar.label.text for bar in bars}) == len(bars), feature.id


@st.composite
def music_and_rule(draw):
    """A number of voices, a few chords or None for real music, and any rule of those voices."""
    voices = draw(st.integers(1, 4))
    note = st.sampled_from(["C1", "G2", "C4", "Eb4", "E4", "F#4", "G4", "B4", "C8"])
    chords = st.lists(st.lists(note, min_size=voices, max_size=voices).map(" ".join), min_size=1)
    space = Space(Space().ranges[:voices])
    windows = space.windows
    moves = [
        f"{window}.{kind}" for window in windows for kind in ("semitones", "steps", "direction")
    ]
    moves += [f"{window}.relative" for window in windows if len(window) == 2]
    every = list(features(space))
    choices = [f.id for f in every], [f.id for f in every if f.readable], moves
    term = st.one_of(*map(st.sampled_from, choices))
    cue = st.sampled_from(["beat", "fermata", "mode"])
    target = draw(st.lists(term | term | cue, min_size=1, max_size=2, unique=True))
    own = term if target[0].islower() else st.just(target[0])
    past = st.tuples(own | term, st.sampled_from([".back1", ".back1", ".back2", ""])).map("".join)
    context = draw(
        st.lists((past | cue).filter(lambda t: t not in target), max_size=3, unique=True)
    )
    id = "_given_".join("~".join(side) for side in (target, context) if side)
    return voices, draw(st.none() | chords), id


@settings(max_examples=300, deadline=None, derandomize=True)
@given(music_and_rule())
def test_any_rule_of_any_music_can_be_shown_as_json(case):
    voices, chords, id = case
    music = written(chords) if chords else starters(voices)
    shown = explore.histogram(music, id, deviation=0.5)
    assert (
        sum(bar.count for bar in shown.bars) + (shown.rest.count if shown.rest else 0)
        == shown.total
    )
    assert shown.rule.sentence.endswith(".")
    drawn = {percent(share) for bar in shown.bars for share in (bar.share, bar.bent)}
    assert set(re.findall(r"(?:under |over )?[\d.]+%", shown.sentence)) <= drawn
    results = [shown, explore.exceptions(music, id), explore.search(music, id, music)]
    for bar in shown.bars[:1]:
        context = shown.context.key if shown.context else explore.ALL
        results.append(explore.passages(music, id, bar.label.key, context))
        assert bool(results[-1].items) == bool(bar.count)
    for result in results:
        assert (
            adapter(type(result)).validate_json(json.dumps(asdict(result), allow_nan=False))
            == result
        )


@pytest.mark.parametrize("id", ["SATB.pitch-class-set", "SB.diff"])
def test_a_cell_in_the_long_tail_has_a_bar_when_it_is_asked_for(id):
    occurring = [
        bar for bar in explore.histogram(some_chorales(), id, most=10_000).bars if bar.count
    ]
    shown = {bar.label.key for bar in explore.histogram(some_chorales(), id).bars}
    hidden = next(bar for bar in occurring if bar.label.key not in shown)
    asked = explore.histogram(some_chorales(), id, cell=hidden.label.key)
    assert hidden in asked.bars
    assert sum(bar.count for bar in asked.bars) + asked.rest.count == asked.total


def test_asking_for_a_cell_that_does_not_occur_changes_nothing():
    assert explore.histogram(some_chorales(), "SB.diff", cell="no such") == explore.histogram(
        some_chorales(), "SB.diff"
    )

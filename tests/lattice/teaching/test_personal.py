"""Pupils who write like held-out Bach, but for one habit."""

from itertools import islice

import numpy as np
import pytest

from lattice.rules import Settings, collect, parse
from lattice.teaching import personal
from lattice.teaching.gaps import gap
from lattice.teaching.repertoire import sound_phrases

RULES = ["A", "T", "B", "SA.diff", "SATB.order", "SATB.quality", "B.steps", "A.steps", "S"]
PACE = Settings(difficulty=6, satisfaction=0.9)


def low_bass(pitch):
    return pitch - [0, 0, 0, 12]


def crossed(pitch):
    return pitch[:, [0, 2, 1, 3]]


def drone(pitch):
    return np.column_stack([pitch[:, :3], np.full(len(pitch), 48)])


@pytest.fixture(scope="module")
def phrases(held_out):
    return [phrase for phrase, _ in islice(sound_phrases(held_out, [], seed=0), 30)]


def writing(phrases, habit=np.asarray):
    return collect(phrase.sung(habit(np.array(phrase.pitch))).collection() for phrase in phrases)


@pytest.mark.parametrize(
    ("habit", "rules"), [(low_bass, {"B"}), (crossed, {"SATB.order"}), (drone, {"B", "B.steps"})]
)
def test_the_next_rule_is_the_one_that_the_habit_breaks(training, phrases, habit, rules):
    assert personal.next_rule(training, writing(phrases[:3], habit), RULES, PACE) in rules


def test_bach_himself_nearly_always_satisfies_the_teacher(training, phrases):
    found = [
        personal.next_rule(training, writing(phrases[at::10]), RULES, PACE) for at in range(10)
    ]
    assert found.count(None) >= 9


def test_each_knob_paces_the_lesson(training, phrases):
    low = writing(phrases[:3], low_bass)
    assert personal.next_rule(training, low, ["B"], Settings(difficulty=4.5)) == "B"
    assert personal.next_rule(training, low, ["B"], Settings(difficulty=3)) is None
    still = writing(phrases[:3], drone)
    chosen = [
        personal.next_rule(training, still, ["B.steps"], Settings(satisfaction=s)) for s in (0, 1)
    ]
    assert chosen == [None, "B.steps"]
    strict, bent = (
        np.array([gap(training, low, parse(rule), Settings(deviation=d)) for rule in RULES])
        for d in (0, 1)
    )
    assert (bent <= strict).all()
    assert (bent < strict).any()


def test_a_lesson_says_how_the_two_differ_and_moves_on(training, phrases):
    habit = [phrase.sung(crossed(np.array(phrase.pitch))) for phrase in phrases[:3]]
    lesson = personal.begin(training, seed=0)
    for _ in range(2):
        lesson = personal.carry_on(training, lesson, habit, RULES, PACE)
    _, first, second = lesson.steps
    usual = next(bar for bar in first.contrast.bars if bar.text == "usual order")
    assert usual.shares[0] < 0.1 < 0.8 < usual.shares[1]
    assert first.rule == "SATB.order" != second.rule


def test_one_good_phrase_is_not_enough_to_finish(training, phrases):
    lesson = personal.begin(training, seed=0)
    assert personal.carry_on(training, lesson, phrases[:1], ["S"], PACE).steps[1].task
    assert personal.carry_on(training, lesson, phrases[:3], ["S"], PACE) is None

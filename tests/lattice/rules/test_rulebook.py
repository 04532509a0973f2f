from dataclasses import replace

import pytest

from lattice.rules import Rulebook, Settings, Student, learn_trace, study


@pytest.fixture(
    scope="module", params=[Settings(), Settings(n=2, rules=6)], ids=["chords", "sequences"]
)
def steps(request, duets):
    return list(study(duets, Rulebook.start(duets, request.param)))


@pytest.fixture
def book(steps):
    return steps[-1]


def ids(trace):
    return [rule.id for rule in trace.rules]


def test_the_trace_asked_for_comes_first_and_is_the_one_learned_directly(duets, steps):
    first = next(book for book in steps if book.ready)
    assert first.trace == learn_trace(duets, first.trace.settings)
    assert not first.done


def test_progress_rises_to_one(steps):
    progress = [book.progress for book in steps]
    assert progress == sorted(progress)
    assert progress[-2] < progress[-1] == 1


def test_stopping_and_storing_after_every_step_changes_nothing(duets, book):
    resumed = Rulebook.start(duets, book.trace.settings)
    while not resumed.done:
        resumed = Rulebook.from_json(next(study(duets, resumed)).to_json())
    assert resumed == book


def test_a_book_is_not_continued_on_other_music(duets, steps):
    with pytest.raises(ValueError, match="another collection"):
        next(study(duets.only(range(20)), steps[0]))


def test_an_easier_teacher_finds_easier_rules_of_its_own(duets, book):
    easy = book.turned(difficulty=3)
    assert easy == learn_trace(duets, replace(book.trace.settings, difficulty=3))
    assert max(rule.entropy for rule in easy.rules) <= 3
    assert set(ids(easy)) - set(ids(book.trace))


def test_less_satisfaction_stops_sooner(book):
    lengths = [len(book.turned(satisfaction=level).rules) for level in (0, 0.5, 1)]
    assert lengths[0] < lengths[1] < lengths[2] == len(book.trace.rules)
    assert book.turned(satisfaction=0.5).rules == book.trace.rules[: lengths[1]]


@pytest.mark.parametrize("knob", [{"difficulty": 2}, {"satisfaction": 0.1}, {"deviation": 0.5}])
def test_each_knob_changes_what_the_student_writes(duets, book, knob):
    turned, untouched = (Student.of(duets, t).write() for t in (book.turned(**knob), book.turned()))
    assert turned.parts != untouched.parts


@pytest.mark.parametrize("knob", ["difficulty", "satisfaction", "deviation"])
def test_a_knob_cannot_be_turned_past_its_end(book, knob):
    with pytest.raises(ValueError, match=f"{knob} must"):
        book.turned(**{knob: -1})

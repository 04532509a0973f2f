import numpy as np
import pytest

from benchmarks.feedback import slips
from lattice.teaching import review, task_for
from lattice.teaching.traces import usual_marking
from tests.lattice.teaching.writing import phrase, under_the_tune

TASK = under_the_tune(phrase("C5 A4 F4 F3, B4 G4 D4 G3, C5 G4 E4 C3"))
FIFTHS = phrase("C5 A4 C4 F3, B4 G4 D4 G3, C5 G4 E4 C3").pitch


def test_a_fault_has_its_notes_its_rule_its_rarity_and_a_fix(bach):
    (fault,) = review(bach, TASK, FIFTHS, usual_marking(bach)).faults
    assert (fault.name, fault.notes, fault.given) == (
        "Parallel fifths",
        ((1, 2), (1, 3)),
        ((0, 2), (0, 3)),
    )
    assert fault.text == "The tenor and bass move in parallel fifths, from C4 and F3 to D4 and G3."
    assert "44 of 8,192 times that two voices leave a fifth together (0.5%)" in fault.corpus
    assert review(bach, TASK, fault.fix.pitch, usual_marking(bach)).faults == ()
    assert (np.array(fault.fix.pitch) != FIFTHS).sum() == 1


@pytest.mark.parametrize(("marking", "passed"), [("error", False), ("advice", True)])
def test_only_errors_hold_a_pupil_back(bach, marking, passed):
    feedback = review(bach, TASK, FIFTHS, {"fifths": marking})
    assert (len(feedback.faults), feedback.passed) == (1, passed)


def test_unfinished_writing_has_not_passed_and_given_notes_are_never_faults(bach):
    task = under_the_tune(phrase("C6 G4 E4 C3, F#5 A4 D4 D3"))
    feedback = review(bach, task, task.start, usual_marking(bach))
    assert (feedback.faults, feedback.blanks, feedback.passed) == ((), 6, False)


def test_a_learned_rule_marks_what_the_style_seldom_does(bach):
    leap = phrase("C5 A4 F4 F3, B4 G4 D4 G4, C5 G4 E4 C3").pitch
    faults = review(bach, TASK, leap, {"B.semitones": "error"}).faults
    assert [fault.notes for fault in faults] == [((1, 3),), ((2, 3),)]
    assert review(bach, TASK, TASK.original.pitch, {"B.semitones": "error"}).passed


@pytest.mark.parametrize("seed", range(8))
def test_following_the_fixes_mends_any_mess_and_spares_the_given_notes(bach, seed):
    marking, task = usual_marking(bach), task_for(bach, [], "harmonise", seed)
    pitch = slips(task, 3 * seed + 1, np.random.default_rng(seed))
    for _ in range(30):
        feedback = review(bach, task, pitch, marking, fixes=1)  # it refuses a changed given note
        if feedback.passed:
            break
        pitch = feedback.faults[0].fix.pitch
    assert feedback.passed

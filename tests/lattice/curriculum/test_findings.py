import json
from dataclasses import asdict
from itertools import permutations

import numpy as np
import pytest

from lattice.curriculum import TOPICS, examine, tally
from lattice.curriculum.chance import scrambled
from lattice.curriculum.topics import DEFINITIONS
from lattice.rules import Counts, Rule, collect, parse, split, tunes
from music import QUARTER
from tests.lattice.curriculum.passages import CHORDS, harmony, melody

STEPWISE, DOMINANT = 6, 34
NEXT_CHORD = "SATB.pitch-class-set_given_SATB.pitch-class-set.back1"


def rule(id, prohibition=False):
    return Rule(id, entropy=1, gap=1, explains=1, bits=1, prohibition=prohibition)


def progressions(resolves):
    """Pieces of random chords. In those for which `resolves` holds, V always goes to I."""
    random, names = np.random.default_rng(0), ["I", "ii", "iii", "IV", "V", "vi"]
    openings = [("C6", *rest) for rest in permutations(["G4", "C5", "E5", "G5", "E6"])]
    pieces = []
    for index in range(50):
        # Each opens in its own way, so that it counts as a tune of its own.
        chords = [f"C3 G3 E4 {top}" for top in openings[index]]
        for _ in range(80):
            free = random.choice([name for name in names if name != chords[-1]])
            chords.append("I" if chords[-1] == "V" and resolves(index) else free)
        pieces.append(harmony(", ".join(chords), f"piece {index}"))
    return collect(pieces)


@pytest.fixture(scope="module")
def tonal():
    return progressions(lambda index: True)


def test_there_are_seventy_five_topics_and_the_paper_has_forty_five():
    assert [topic.number for topic in TOPICS] == list(range(1, 76))
    assert sum(topic.in_paper for topic in TOPICS) == 45


def test_no_two_topics_share_a_definition():
    assert len({topic.definition for topic in TOPICS}) == len(TOPICS)


def test_a_habit_planted_in_music_is_confirmed(tonal):
    finding = examine(DOMINANT, tonal)
    assert finding.verdict == "confirmed"
    cases = finding.measure.cases
    assert finding.evidence.startswith(f"The tonic comes next after {cases} of {cases} V and vii°")


def test_the_evidence_against_a_fault_says_that_the_fault_was_counted():
    finding = examine(7, harmony("I, I, I, C3 G3 E4 D5"))
    assert finding.evidence.startswith(
        "Counting the exceptions: soprano and bass are dissonant in 1 of 4 chords on a beat (25%)"
    )


def test_every_topic_says_in_its_own_words_what_was_counted():
    clauses = [definition.counted for definition in DEFINITIONS]
    assert len(set(clauses)) == len(TOPICS)
    assert all(clause.count("{}") == 1 for clause in clauses)


def test_music_without_the_habit_does_not_confirm_it():
    assert examine(DOMINANT, progressions(lambda index: False)).verdict == "not recovered"


def test_scrambling_the_pitches_destroys_the_habit(tonal):
    assert examine(DOMINANT, scrambled(tonal)).verdict == "not recovered"


def test_a_rule_that_holds_the_topic_makes_it_discovered(tonal):
    finding = examine(DOMINANT, tonal, [rule("SATB.order"), rule(NEXT_CHORD)])
    assert (finding.verdict, finding.taught_by) == ("discovered", NEXT_CHORD)


@pytest.mark.parametrize(
    "other",
    [
        rule("SATB.pitch-class-set"),
        rule("SATB.quality_given_SATB.quality.back1"),
        rule(NEXT_CHORD, prohibition=True),
    ],
    ids=["too short", "too coarse", "not the teacher's choice"],
)
def test_other_rules_do_not(tonal, other):
    assert examine(DOMINANT, tonal, [other]).verdict == "confirmed"


def test_a_habit_that_held_out_tunes_lack_is_not_discovered():
    music = progressions(lambda index: index % 5 != 4)
    assert split(music)[1].pieces == music.pieces[4::5]
    finding = examine(DOMINANT, music, [rule(NEXT_CHORD)])
    assert finding.verdict == "confirmed"
    assert finding.held_out.failure


def test_against_chance_a_rule_need_only_tell_the_event():
    random, scale = np.random.default_rng(0), ["C5", "D5", "E5", "F5", "G5", "A5", "B5"]
    moves = random.choice([-1, 1, -1, 1, 3], (40, 60)).cumsum(axis=1) % len(scale)
    lines = (", ".join(f"C3 G3 E4 {scale[at]}" for at in line) for line in moves)
    music = collect(harmony(line, str(index)) for index, line in enumerate(lines))
    assert examine(STEPWISE, music, [rule("S.direction"), rule("S.steps")]).taught_by == "S.steps"


def test_the_pointer_names_the_cell_where_the_events_are(tonal):
    finding = examine(DOMINANT, tonal)
    counts = Counts.of(tonal, parse(finding.pointer.rule))
    cell = counts.cells.keys().index(finding.pointer.cell)
    assert counts.histogram(finding.pointer.context)[cell] == finding.measure.observed


def test_examples_come_from_different_tunes(tonal):
    tune = dict(zip((piece.key for piece in tonal.pieces), tunes(tonal), strict=True))
    assert len({tune[example.key] for example in examine(DOMINANT, tonal).examples}) == 3


def test_an_example_marks_its_notes_from_the_bar_where_a_held_one_began():
    (example,) = examine(28, harmony("I, IV, V, I, G2 G3 D4 -, +- - - B4")).examples
    assert (example.first_bar, example.last_bar) == (1, 2)
    assert example.marks == ((3 * QUARTER, 72), (9 * QUARTER // 2, 71))


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
def test_one_chord_recovers_nothing_and_still_makes_json(topic):
    music = harmony(CHORDS["I"]) if topic.source == "chorales" else melody("C4")
    finding = examine(topic.number, music)
    assert json.loads(json.dumps(asdict(finding), allow_nan=False))["verdict"] == "not recovered"


def test_the_tally_counts_the_discovered_among_the_confirmed(tonal):
    total = tally(examine(number, tonal, [rule(NEXT_CHORD)]) for number in (DOMINANT, 70))
    assert asdict(total) == {"topics": 2, "confirmed": 1, "discovered": 1, "in_paper": 1, "both": 0}


@pytest.mark.parametrize(("number", "why"), [(0, "from 1 to 75"), (DOMINANT, "voices SATB")])
def test_a_wrong_number_or_music_is_refused(number, why):
    with pytest.raises(ValueError, match=why):
        examine(number, melody("CDEF G4"))

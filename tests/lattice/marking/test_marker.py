import random

import pytest

from lattice.marking import Idea, Rubric, read_keyword, suggest


def rubric(*keywords, given=(), shown=()):
    return Rubric(tuple(Idea("", (keyword,)) for keyword in keywords), given, shown)


FIFTHS = rubric(
    "no parallel fifths", "contrary motion", given=("fifth",), shown=("contrary", "parallel")
)
CADENCE = rubric(
    "to the tonic or C",
    "sometimes interrupted cadence",
    given=("G7", "dominant"),
    shown=("C", "Am"),
)


def earned(rubric, answer):
    return "".join("ab"[match.idea] for match in suggest(rubric, answer).matches)


def flags(rubric, answer):
    return {doubt.flag for doubt in suggest(rubric, answer).doubts}


@pytest.mark.parametrize(
    "answer",
    [
        "No parallel P5s",
        "parallel 5ths are banned",
        "He avoids consecutive perfect fifths.",
        "paralel fiths are forbiden",
        "NO PARALLEL FIFTHS",
        "A fifth is hardly ever followed by another fifth.",
        "Parallel motion can happen, but it’s extremely rare.",
        "He never lets the soprano and bass move in parallel.",
        "This agrees with the rule against parallel fifths, which is not surprising.",
    ],
)
def test_an_idea_is_found_however_it_is_put(answer):
    assert earned(FIFTHS, answer) == "a"


@pytest.mark.parametrize(
    ("answer", "ideas"),
    [
        ("Parallel fifths are everywhere.", ""),
        ("Parallel fifths are not forbidden.", ""),
        ("Bach doesn't avoid parallel fifths.", ""),
        ("This contradicts the rule that parallel fifths are forbidden.", ""),
        ("Parallel octaves are forbidden.", ""),
        ("He uses neither parallel nor contrary motion.", "a"),
        ("He avoids parallel fifths and prefers contrary motion.", "ab"),
        ("Contrary motion rather than parallel.", "ab"),
        ("Contrary motion is common and the rest are rare.", "b"),
        ("Contrary motion is common. I had not seen that.", "b"),
    ],
)
def test_a_denial_reaches_just_as_far_as_it_should(answer, ideas):
    assert earned(FIFTHS, answer) == ideas


def test_what_sometimes_happens_may_be_called_rare_but_not_absent():
    assert earned(CADENCE, "Deceptive cadences are less common.") == "b"
    assert earned(CADENCE, "There are no deceptive cadences.") == ""


@pytest.mark.parametrize(
    "answer",
    [
        "V7–I",
        "G7 → C",
        "C comes after G7",
        "The tonic is usually preceded by the dominant.",
        "If the previous chord is G7, then it's mostly C major.",
        "G7 usually resolves to C (55%).",
    ],
)
def test_a_two_gram_read_forwards_earns_its_point(answer):
    assert (earned(CADENCE, answer), flags(CADENCE, answer)) == ("a", set())


@pytest.mark.parametrize(
    "answer",
    [
        "I–V7",
        "C goes to G7",
        "G7 comes after C",
        "Most G7 chords are preceded by the tonic.",
        "The chord before G7 is usually C.",
        "The previous chord was probably C major.",
    ],
)
def test_a_two_gram_read_backwards_is_flagged_and_earns_nothing(answer):
    assert (earned(CADENCE, answer), flags(CADENCE, answer)) == ("", {"backwards"})


@pytest.mark.parametrize(
    ("answer", "flag"),
    [
        ("G7 goes to C 55% of the time.", "recited"),
        ("The likeliest is C (55%), then Am (8%).", "recited"),
        ("tonic, dominant, deceptive cadence, resolution", "listed"),
        ("tonic\ninterrupted cadence\ndominant", "listed"),
        ("It is about the tonic, the dominant, resolution and deceptive cadences.", "listed"),
    ],
)
def test_reciting_and_listing_earn_nothing(answer, flag):
    assert (earned(CADENCE, answer), flags(CADENCE, answer)) == ("", {flag})


def test_case_tells_major_from_minor_and_notes_from_articles():
    thirds = rubric("major third", "A minor")
    assert [earned(thirds, text) for text in ("M3", "m3", "a minor third", "in a minor")] == [
        "a",
        "",
        "",
        "b",
    ]


def test_a_teachers_own_words_are_inflected_mended_and_denied_like_any_other():
    own = rubric("syncopation", "expands")
    assert earned(own, "Very sincopated, and the gap is expanding.") == "ab"
    assert earned(own, "It is not syncopated.") == ""
    with pytest.raises(ValueError, match="too general"):
        read_keyword("the music")


def test_a_real_word_is_not_taken_for_a_slip():
    assert earned(FIFTHS, "Contrary motion is present, with an accent.") == "b"


def test_any_text_gets_a_mark_in_range_with_spans_inside_it():
    parts = "not G7 to , . and or a A I - – ( 5% 🎵 ß \n than before it rare C 4/2 # of é ' m3"
    rng = random.Random(0)
    for _ in range(1500):
        answer = rng.choice(["", " "]).join(rng.choices(parts.split(" "), k=rng.randrange(12)))
        found = suggest(rng.choice([FIFTHS, CADENCE]), answer)
        assert 0 <= found.points <= 2
        spans = [span for each in (*found.matches, *found.doubts) for span in each.spans]
        assert all(0 <= start < end <= len(answer) for start, end in spans), answer

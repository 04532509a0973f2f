import pytest

from composer.pairing import backing_of, melody_of
from composer.progressions import accompany, parse_progression
from lattice.fragments import decompose
from music import QUARTER
from music.starters import STARTERS
from tests.support.songs import notes_of, waltz

CLEAN = [[(0, "major", None)], [(9, "minor", None)], [(10, "major", None)], [(7, "dominant", 11)]]


@pytest.mark.parametrize(
    "text",
    [
        "C | Am | Bb | G7/B",
        "C Am Bb G7/B",
        "||C|Am|B♭|G7/B||",
        "C, Am, Bb, G7/B,",
        "C - Am - Bb - G7/B",
        "C-Am-Bb-G7/B",
        "C – Amin → Bbmaj -> G7/b",
        "c am bb g7/b",
        "Ｃ\u00a0|\tA- |\r\nBb | G7/B\n",
        "\ufeffC Am\nBb G7/B",
    ],
)
def test_chords_mean_the_same_however_they_are_typed(text):
    assert parse_progression(text) == CLEAN


def test_a_repeat_sign_gives_the_chord_before():
    assert parse_progression("C | % | Am / / C") == [CLEAN[0], CLEAN[0], 3 * CLEAN[1] + CLEAN[0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" | ", "Type some"),
        ("I IV V", "“I”"),
        ("C a F", "A or Am"),
        ("% C", "“%”"),
        ("CGAm", "CGAm"),
    ],
)
def test_what_is_not_chords_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_progression(text)


def test_the_chords_loop_from_the_first_bar_and_change_on_beats():
    texture = decompose(waltz()).texture
    song = accompany(melody_of(waltz(), 0), parse_progression("Em | C D"), texture, first_bar=3)
    allowed = [{4, 7, 11}] * 3 + [{0, 4, 7}] * 2 + [{2, 6, 9}]
    notes = [(onset // QUARTER - 6, pitch % 12) for onset, _, pitch in notes_of(song)]
    assert {beat for beat, _ in notes if beat >= 0} >= set(range(15))
    assert all(pitch in allowed[beat % 6] for beat, pitch in notes if beat >= 0)


@pytest.mark.parametrize("slug", ["k545", "happy-birthday", "night-bus"])
def test_a_melody_and_its_backing_make_up_the_song(slug):
    song = STARTERS[slug].load()
    assert sorted(notes_of(melody_of(song, 0)) + notes_of(backing_of(song, 0))) == notes_of(song)

import pytest

from composer.pairing import backing_of, melody_of
from composer.progressions import accompany, lay_chords, parse_bar, parse_progression
from lattice.fragments import decompose
from music import QUARTER, Chord, Key, Metre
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


def named(text, key):
    return " ".join(Chord(0, 1, *symbol).symbol(key) for symbol in parse_bar(text, key))


@pytest.mark.parametrize(
    ("text", "chords"),
    [
        ("I ii iii IV V7 vi vii°", "C Dm Em F G7 Am Bdim"),
        ("I-V-vi-IV", "C G Am F"),
        ("1-5-6-4", "C G Am F"),
        ("Vi, Ii7, Iv", "Am Dm7 Fm"),
        ("Ⅰ ⅵ V⁷ viiº", "C Am G7 Bdim"),
        ("bVII BIII ♭7 #iv°", "B♭ E♭ B♭ F♯dim"),
        ("IVm IIm7 Imaj7 viiø7 I+ Vsus4 iadd9", "Fm Dm7 Cmaj7 Bm7♭5 Caug Gsus4 Cm"),
        ("V/V V7/ii vii°7/vi IV/IV", "D A7 G♯dim7 B♭"),
        ("I6 I6/4 V65 V42 ii°6 1/3 V65/V", "C/E C/G G7/B G7/F Ddim/F C/E D7/F♯"),
        ("|Am F|", "Am F"),
        ("I g/b Bb B7 /", "C G/B B♭ B7 B7"),
        (" % ", ""),
        ("", ""),
    ],
)
def test_a_bar_is_read_as_people_type_it(text, chords):
    assert named(text, Key(0)) == chords


def test_numerals_follow_the_key():
    assert named("I vi V/V", Key(-3)) == "E♭ Cm F"
    assert named("i III iv V VI VII bVII vii°", Key(0, "minor")) == "Am C Dm E F G G G♯dim"
    assert named("1 2 5 7", Key(0, "minor")) == "Am Bdim Em G"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("VIII", "“VIII” is not a chord.*numerals"),
        ("V/", "“V/”"),
        ("V/H", "“V/H”"),
        ("8", "“8”"),
        ("1564", "“1564”"),
        ("16", "“16”"),
        ("video", "“video”"),
        ("I | V", "its own box"),
        ("C " * 9, "room for 8"),
    ],
)
def test_a_bar_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_bar(text, Key(0))


@pytest.mark.parametrize(
    ("typed", "bars", "heard"),
    [
        ({1: "I"}, 3, "C C C"),
        ({1: "I", 2: "V"}, 5, "C G C G C"),
        ({1: "I", 2: "IV", 3: "V"}, 8, "C F G G C F G G"),
        ({1: "I", 2: "IV", 3: "V"}, 6, "C F G C F G"),
        ({1: "I", 5: "IV"}, 8, "C C C C F F F F"),
        ({1: "I", 2: "V", 4: "%"}, 8, "C G G G C G G G"),
        ({1: "I", 2: "IV V", 4: " "}, 4, "C F G C F G"),
        ({2: "IV", 4: "V"}, 4, "G F F G"),
        ({1: "I", 9: "V"}, 2, "C C"),
    ],
)
def test_typed_bars_fill_their_section(typed, bars, heard):
    metre = Metre(0, 3, 4)
    chords = lay_chords(typed, Key(0), metre, bars)
    assert " ".join(chord.symbol(Key(0)) for chord in chords) == heard
    assert [0, *(c.end for c in chords)] == [*(c.start for c in chords), bars * metre.bar]


def test_a_section_with_nothing_typed_has_no_chords():
    assert lay_chords({1: "", 2: "%"}, Key(0), Metre(0, 4, 4), 4) == ()

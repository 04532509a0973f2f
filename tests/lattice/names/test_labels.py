import pytest

from lattice import explore, names
from tests.lattice.names.samples import C_MAJOR, G7_OVER_B, starters, written


def label_of(chord, id, mode="major"):
    bars = explore.histogram(written([chord], mode=mode), id).bars
    return next(bar.label for bar in bars if bar.count)


@pytest.mark.parametrize(
    ("id", "text", "detail", "raw"),
    [
        ("S", "D5", "D5: the supertonic in major", "74"),
        ("B.mod12", "B", "B: the leading note in major", "11"),
        ("SA.diff", "P5", "A perfect fifth, 7 semitones", "7"),
        ("SB.diff", "2 octaves + m3", "Two octaves plus a minor third, 27 semitones", "27"),
        ("TB.diff.mod12", "tritone", "A tritone, give or take octaves", "6"),
        ("SAT.diff", "P5 over M2", "A perfect fifth over a major second", "(7, 2)"),
        ("SAT.sort.diff", "P5 over M2", "A perfect fifth over a major second", "(−2, −7)"),
        ("SAT.diff.diff", "+5", "An upper gap five semitones wider than the lower", "5"),
        ("SATB.order", "usual order", "The usual order", "(1, 1, 1, 1, 1, 1)"),
        ("SATB.quality", "dom7", "A dominant seventh", "(0, 3, 6, 8)"),
        ("SATB.pitch-class-set", "G7", "G7 (G B D F): V⁷ in major", "(2, 5, 7, 11)"),
        ("SATB.set-and-bottom", "G7/B", "G7 over B (G B D F): V⁶₅ in major", "(11, 2, 5, 7, 11)"),
        (
            "SATB.figured-bass",
            "dom7 6/5",
            "A dominant seventh in first inversion: m3, tritone, m6 above the bass",
            "(0, 3, 6, 8)",
        ),
        (
            "SATB.figured-soprano",
            "dom7, 5th on top",
            "A dominant seventh with its fifth on top: m3, P5, M6 below the soprano",
            "(0, 3, 5, 9)",
        ),
        (
            "SATB.set-class",
            "dom7 or half-dim7",
            "A dominant or half-diminished seventh: set class [0 2 5 8]",
            "(0, 2, 5, 8)",
        ),
    ],
)
def test_one_chord_is_named_by_each_rule_in_its_own_way(id, text, detail, raw):
    label = label_of(G7_OVER_B, id)
    assert (label.text, label.detail, label.raw) == (text, detail, raw)


@pytest.mark.parametrize(
    ("chord", "mode", "symbol", "numeral"),
    [
        ("E5 C5 G4 G3", "major", "C/G", "I⁶₄"),
        ("D5 A4 C4 F3", "major", "Dm7/F", "ii⁶₅"),
        ("B4 F4 D4 D3", "major", "Bdim/D", "vii°⁶"),
        ("D5 A4 C4 F#3", "major", "D7/F♯", "V⁶₅/V"),
        ("E5 B4 G#4 E3", "major", "E", "V/vi"),
        ("C5 Ab4 Eb4 Ab2", "major", "A♭", "♭VI"),
        ("E5 B4 G#4 E3", "minor", "E", "V"),
        ("B4 F#4 D#4 D#3", "minor", "B/D♯", "V⁶/V"),
        ("D5 B4 F4 G#3", "minor", "G♯dim7", "vii°⁷"),
        ("B4 A4 F4 D3", "minor", "Bm7♭5/D", "iiø⁶₅"),
        ("Bb4 F4 D4 D3", "minor", "B♭/D", "♭II⁶"),
        ("A4 E4 C#4 A2", "minor", "A", "I"),
    ],
)
def test_chords_get_their_symbols_and_roman_numerals(chord, mode, symbol, numeral):
    label = label_of(chord, "SATB.set-and-bottom", mode)
    assert label.text == symbol
    assert label.detail.endswith(f": {numeral} in {mode}")


def test_a_doubled_note_is_named_by_its_place_in_the_chord():
    assert label_of("E5 G4 E4 C3", "SATB.figured-bass-doubled").text == "major 5/3, 3rd doubled"


@pytest.mark.parametrize(
    ("chord", "id", "text", "detail"),
    [
        ("F#4 C3", "SB.diff", "octave + tritone", "An octave plus a tritone, 18 semitones"),
        ("C5 E4 G4 C3", "AT.diff", "m3 crossed", "A minor third (crossed), 3 semitones"),
        ("G4 C4 G3 C3", "SATB.set-and-bottom", "bare P5 on C", "A bare perfect fifth on C"),
        ("G4 C4 F3", "SAB.figured-bass", "sus4, 4th at the bottom", "A suspended-fourth chord"),
        ("E4 C3", "SB.mod12", "E over C", "E over C"),
    ],
)
def test_a_label_is_in_words_that_a_beginner_has_met(chord, id, text, detail):
    label = label_of(chord, id)
    assert label.text == text
    assert label.detail.startswith(detail)


def test_crossed_voices_are_named():
    assert label_of("C5 E4 G4 C3", "SATB.order").detail == "The tenor above the alto"


@pytest.mark.parametrize(
    ("id", "detail"),
    [
        ("S.semitones", "The soprano rises a tone"),
        (
            "SATB.steps",
            "The soprano and tenor step up, the bass steps down, and the alto stays put",
        ),
        ("SB.relative", "Contrary motion: they move in opposite directions"),
    ],
)
def test_motion_is_told_voice_by_voice(id, detail):
    bars = explore.histogram(written([C_MAJOR, G7_OVER_B]), id).bars
    assert [bar.label.detail for bar in bars if bar.count] == [detail]


def test_a_context_is_labelled_in_order_of_time_with_its_cue_last():
    music = written(["C5", "D5", "E5"])
    label = explore.histogram(music, "S_given_beat~S.back1~S.back2", "1~74~72").context
    assert (label.text, label.parts) == (
        "C5 → D5 · beat 2 or later",
        ("C5", "D5", "beat 2 or later"),
    )


def test_a_cell_that_never_occurs_has_a_label_but_a_malformed_one_does_not():
    music = written(["C5", "E5"])
    assert names.label(music, "S", "74").text == "D5"
    assert names.label(written([C_MAJOR]), "SATB.pitch-class-set", "2.5.9").text == "Dm"
    with pytest.raises(ValueError, match="no cell"):
        names.label(music, "S", "7.4")


def test_only_four_part_writing_has_a_soprano():
    assert list(names.voice_names(written([C_MAJOR])).values())[::3] == ["soprano", "bass"]
    assert names.voice_names(starters(2)) == {"S": "top line", "B": "bass line"}
    assert names.voice_names(starters(1)) == {"S": "melody"}
    assert "soprano" not in repr(names.describe(starters(4), "SA.diff"))


def test_the_papers_notation_numbers_the_voices_that_the_music_has():
    id = "SB.diff.mod12_given_B.back1~beat"
    assert names.describe(written([C_MAJOR]), id).notation.startswith("mod₁₂ ∘ diff ∘ w{1,4} |")
    notation = names.describe(written(["C5 C3"]), id).notation
    assert notation == "mod₁₂ ∘ diff ∘ w{1,2} | w{2} [t−1], beat"

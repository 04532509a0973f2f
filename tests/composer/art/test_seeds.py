import numpy as np
import pytest

from composer.art import DEFAULTS, played, spell, typed


@pytest.mark.parametrize(
    "text",
    [
        "C#4 D#4:1/2 G4",
        " c♯4,  d♯4:0.5;g4\n",
        "Db4 | Eb:½ | G",
        "“61 63:.5 67”",
        "[61, 63:1/2, 67]",
        "C#4-D#4:1/2 - G4.",
        "\ufeffＣ＃4\u00a0D#4:1/2\u200b G4",
    ],
)
def test_a_seed_reads_the_same_however_it_is_typed(text):
    assert typed(text) == typed("C#4 D#4:1/2 G4")


def test_spelling_a_seed_and_typing_it_again_loses_nothing():
    seed = typed("r:1/2 B3:1/3 C4:2/3 r F#5:3 Cb4 0 127")
    assert typed(spell(seed)) == seed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "at least one note"),
        ("C4 H4", "“H4” is not a note"),
        ("C4:0", "needs a length"),
        ("C4:1/0", "needs a length"),
        ("B9", "outside MIDI's range"),
        ("C4:16 " * 151, "at most 600 bars"),
        ("C4 " * 2001, "at most 2,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_seed_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        typed(text)


@pytest.mark.parametrize("beat", [0.45, 0.6, 0.75])
def test_loose_playing_at_any_pace_gives_the_rhythm_that_was_meant(beat):
    onsets = beat * np.array([0, 1, 2, 2.5, 3, 4.5, 5]) + np.random.default_rng(0).normal(
        0, 0.012, 7
    )
    keys = [
        (onset, 0.15, pitch)
        for onset, pitch in zip(onsets, [60, 62, 64, 65, 67, 69, 67], strict=True)
    ]
    seed = played([*keys, (onsets[0] + 0.01, 0.2, 48)])
    assert spell(seed) == "C4 D4 E4:1/2 F4:1/2 G4:3/2 A4:1/2 G4"
    assert seed.tempos[0].qpm == pytest.approx(60 / beat, rel=0.06)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"adventure": 2}, "adventure: .* 1"),
        ({"vigour": 1}, "vigour: no such setting"),
        ({"low": "C5", "high": "C4"}, "lowest note is above"),
        ({"key": "H dur"}, "is not a key"),
    ],
)
def test_a_bad_setting_is_named(change, words):
    with pytest.raises(ValueError, match=words):
        DEFAULTS.but(**change)

from dataclasses import replace

import pytest

from composer.corrections import SongCorrection, correct
from music import QUARTER, Key, KeySignature, analyse
from music.starters import STARTERS
from tests.support.scores import beat, line, score, symbols
from tests.support.songs import waltz

SHEET = score(line("C5:4 | E5:4 | G5:4 | B4:4"), beat(4), chords=symbols("C G", quarters=8))


def corrected(song, **fields):
    return correct(song, analyse(song), SongCorrection(**fields))


def chart(song, analysis):
    return [(c.start // QUARTER, c.end // QUARTER, c.symbol(analysis.key)) for c in analysis.chords]


def test_no_correction_changes_nothing():
    assert corrected(waltz(), chords={2: " "}) == (waltz(), analyse(waltz()))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({2: "Am F/A"}, [(0, 4, "C"), (4, 6, "Am"), (6, 8, "F/A"), (8, 16, "G")]),
        ({3: "ii"}, [(0, 8, "C"), (8, 12, "Dm"), (12, 16, "G")]),
        ({2: "E7", 3: "%"}, [(0, 4, "C"), (4, 8, "E7"), (8, 12, "E7"), (12, 16, "G")]),
    ],
)
def test_typed_chords_replace_only_their_own_bars(typed, expected):
    song, analysis = corrected(SHEET, chords=typed)
    assert chart(song, analysis) == expected
    assert (song.chords, song.parts) == (analysis.chords, SHEET.parts)


def test_bars_are_numbered_from_after_a_pickup():
    song, analysis = corrected(STARTERS["happy-birthday"].load(), chords={1: "F#dim"})
    assert [c.start for c in analysis.chords if c.quality == "diminished"] == [song.bars[1].start]


def test_a_new_key_is_signed_and_numerals_follow_it():
    song, analysis = corrected(SHEET, key=(-1, "minor"), chords={1: "i"})
    assert (analysis.key, song.keys) == (Key(-1, "minor"), (KeySignature(0, -1, "minor"),))
    assert chart(song, analysis)[0] == (0, 4, "Dm")


def test_a_passage_in_another_key_keeps_its_signature():
    later = KeySignature(12 * QUARTER, 3, "major")
    song, _ = corrected(replace(SHEET, keys=(*SHEET.keys, later)), key=(1, "major"))
    assert song.keys == (KeySignature(0, 1, "major"), later)


@pytest.mark.parametrize(("lead", "expected"), [(1, 1), ("none", None)])
def test_another_part_can_lead_or_none(lead, expected):
    assert corrected(waltz(), lead=lead)[1].lead == expected


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"lead": 1}, "not the drums"),
        ({"lead": -1}, "one of the song's parts"),
        ({"chords": {9: "C"}}, "no bar 9"),
        ({"chords": {2: "Q"}}, "Bar 2: “Q” is not a chord"),
    ],
)
def test_what_cannot_be_is_refused(fields, cause):
    with pytest.raises(ValueError, match=cause):
        corrected(SHEET, **fields)

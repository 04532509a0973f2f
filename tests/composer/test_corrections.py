from dataclasses import replace

import numpy as np
import pytest

from composer.barring import rebar
from composer.corrections import SongCorrection, correct
from music import QUARTER, Key, KeySignature, Metre, analyse
from music.starters import STARTERS
from music.time import seconds
from tests.support.random_songs import random_song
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


def test_a_part_that_is_really_drums_stops_being_the_tune():
    song, analysis = corrected(waltz(), parts={0: {"drums": True}})
    assert ([part.drums for part in song.parts], analysis.lead) == ([True, False], 1)


def test_a_new_name_changes_nothing_else():
    song, analysis = corrected(waltz(), parts={1: {"name": " Organ "}})
    assert ([part.name for part in song.parts], analysis) == (["Flute", "Organ"], analyse(waltz()))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"parts": {0: {"left_out": True}, 1: {"left_out": True}}}, "at least one part"),
        ({"parts": {0: {"left_out": True}}, "lead": 0}, "one of the song's parts"),
        ({"parts": {2: {"name": "Ghost"}}}, "no part 3"),
        ({"upbeat": 3}, "shorter than a bar of 3/4"),
    ],
)
def test_parts_and_bars_that_cannot_be_are_refused(fields, cause):
    with pytest.raises(ValueError, match=cause):
        corrected(waltz(), **fields)


def test_an_upbeat_moves_the_bar_lines_under_notes_and_chords_alike():
    song, _ = corrected(SHEET, upbeat=1)
    assert (song.pickup, song.bars[0].number) == (QUARTER, 0)
    assert song.parts[0].notes.onset[0] == song.chords[0].start == 3 * QUARTER
    assert corrected(song, upbeat=0)[0] == SHEET


def test_a_new_metre_keeps_the_first_downbeat():
    song = rebar(rebar(waltz(), upbeat=QUARTER), Metre(0, 4, 4))
    assert (song.pickup, song.parts[0].notes.onset[1]) == (QUARTER, song.bars[1].start)


@pytest.mark.parametrize("seed", range(40))
def test_new_bar_lines_never_change_what_is_heard(seed):
    def heard(song):
        times = seconds(song.tempos, [song.pitched.onset, song.pitched.end])
        return np.append(times - times.min(initial=1e9), song.pitched.pitch)

    song = random_song(seed)
    for metre, upbeat in [(Metre(0, 5, 8), None), (Metre(0, 3, 4), QUARTER), (None, 0)]:
        assert np.allclose(heard(rebar(song, metre, upbeat)), heard(song))

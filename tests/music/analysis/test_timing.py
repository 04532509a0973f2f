"""Played music gets real beats and bars, and written music is left alone."""

from dataclasses import replace

import numpy as np
import pytest

import music
from music import QUARTER, Metre, Notes, Part, Song, Tempo, Text, Timing, analyse, retime
from music.analysis.timing import METRES, usual_tempo
from music.analysis.timing.simulation import with_click, without_click
from music.starters import STARTERS
from music.time import seconds
from tests.support.scores import beat, line


def freely(slug, seed=0, rubato=0.6):
    song = STARTERS[slug].load()
    return song, without_click(song, np.random.default_rng(seed), rubato).song


def onsets(song):
    return np.hstack([part.notes.onset for part in song.parts])


def clock(song):
    times = np.sort(seconds(song.tempos, onsets(song)))
    return times - times.mean()


def test_no_starter_is_touched_as_a_score_or_as_midi():
    for starter in STARTERS.values():
        song = starter.load()
        for each in (song, music.read_bytes(music.encode(song, "midi"))):
            result = retime(each)
            assert (result.song is each, result.how, result.words) == (True, "stored", "")


@pytest.mark.parametrize("steps", [5, 7, 16])
def test_a_run_of_fine_tuplets_is_not_mistaken_for_playing(steps):
    song = Song((Part("", Notes(np.arange(80) * QUARTER // steps, QUARTER // steps, 60)),))
    assert retime(song).song is song


def test_a_sequencers_swing_is_kept():
    swung = np.arange(64) // 2 * QUARTER + np.arange(64) % 2 * QUARTER * 29 // 50
    song = Song((Part("", Notes(swung, QUARTER // 4, 42), drums=True),))
    assert retime(song).song is song


@pytest.mark.parametrize("late", [-0.03, 0, 0.09])
def test_playing_to_a_click_goes_back_where_it_was_written(late):
    song = STARTERS["slow-tide"].load()
    result = retime(with_click(song, np.random.default_rng(0), 0.018, late).song)
    assert result.how == "tidied"
    assert np.mean(onsets(result.song) == onsets(song)) > 0.95
    assert result.song.metres == song.metres
    assert ("ms late" in result.words) == (late > 0)


def test_only_the_played_parts_of_a_band_are_tidied():
    tune = Song((Part("", line("C4 D4 E4 F4 G4:2 E4:2 " * 4)),))
    played = with_click(tune, np.random.default_rng(0), 0.02, 0.03).song
    result = retime(replace(played, parts=(*played.parts, beat(8)))).song
    assert result.parts[0].notes.onset.tolist() == tune.parts[0].notes.onset.tolist()
    assert result.parts[1] == beat(8)


def test_a_free_solo_over_a_programmed_beat_keeps_the_files_bars():
    played = freely("greensleeves")[1]
    song = replace(played, parts=(*played.parts, beat(16)))
    assert retime(song).song.bars == song.bars


@pytest.mark.parametrize(
    ("slug", "metre"), [("slow-tide", "4/4"), ("minuet", "3/4"), ("bwv269", "3/4")]
)
def test_playing_without_a_click_gets_its_own_metre_upbeat_and_bars(slug, metre):
    song, played = freely(slug)
    result = retime(played)
    assert (result.how, str(result.song.main_metre)) == ("followed", metre)
    assert metre in result.words
    assert result.song.pickup == song.pickup
    assert np.mean(onsets(result.song) == onsets(song)) > 0.9


@pytest.mark.parametrize("words", ["auto", "half", "double", "+1", *METRES])
def test_however_it_is_barred_it_sounds_as_it_was_played(words):
    played = freely("bwv269", rubato=1)[1]
    result = retime(played, Timing.parse(words)).song
    assert np.quantile(abs(clock(result) - clock(played)), 0.95) < 0.1
    assert [len(part.notes) for part in result.parts] == [len(p.notes) for p in played.parts]
    assert words not in METRES or str(result.main_metre) == words


@pytest.mark.parametrize(("pace", "times"), [("half", 0.5), ("double", 2)])
def test_the_pace_can_be_halved_or_doubled(pace, times):
    played = freely("slow-tide")[1]
    found, asked = (usual_tempo(retime(played, t).song) for t in (Timing(), Timing(pace=pace)))
    assert asked / found == pytest.approx(times, rel=0.05)


@pytest.mark.parametrize(("slug", "metre"), [("greensleeves", "3/4"), ("minuet", "6/8")])
def test_the_pace_still_counts_after_a_metre_that_changes_the_beat(slug, metre):
    played = freely(slug)[1]
    half, same, double = (
        usual_tempo(retime(played, Timing(pace=pace, metre=metre)).song)
        for pace in ("half", "same", "double")
    )
    assert (half / same, double / same) == pytest.approx((0.5, 2), rel=0.05)


def test_the_bar_lines_can_be_moved():
    played = freely("slow-tide")[1]
    found, asked = (onsets(retime(played, t).song) for t in (Timing(), Timing(shift=1)))
    assert set((asked - found).tolist()) == {3 * QUARTER}


def test_it_can_be_switched_off():
    played = freely("slow-tide")[1]
    assert retime(played, Timing("stored")).song is played


def test_what_was_followed_is_then_on_its_grid():
    once = retime(freely("bwv269")[1]).song
    assert retime(once).song is once


def test_pedal_and_words_move_with_their_notes():
    played = freely("bwv269")[1]
    first, *others = played.parts
    down, up = first.notes.onset[[4, 8]].tolist()
    marked = replace(
        played,
        parts=(replace(first, pedal=((down, up),)), *others),
        texts=(Text(down, "lyric", "Gott"),),
    )
    result = retime(marked).song
    down, up = result.parts[0].notes.onset[[4, 8]].tolist()
    assert (result.parts[0].pedal, result.texts[0].start) == (((down, up),), down)


def odd_songs():
    rng = np.random.default_rng(0)
    times = np.cumsum(rng.integers(QUARTER // 8, QUARTER, 40))
    yield Notes()
    yield Notes(137, 50, 60)
    yield Notes(137, 50, np.arange(40, 90))
    yield Notes(np.arange(400) * 101 + 1, 1, 60)
    yield Notes(times, 1, rng.integers(0, 128, 40))
    yield Notes(times, 300 * QUARTER, 60)
    yield Notes(times + 900 * QUARTER * (np.arange(40) > 20), QUARTER, 60)


@pytest.mark.parametrize("drums", [False, True])
@pytest.mark.parametrize("notes", list(odd_songs()))
def test_odd_songs_keep_their_notes(notes, drums):
    parts = Part("", notes, drums=drums), Part("", Notes())
    song = Song(parts, (Metre(0, 7, 8),), (Tempo(0, 97),))
    forced = ["followed half 12/8 +3", "followed double"] * (len(set(notes.onset)) > 1)
    for words in ("auto", "tidied", *forced):
        result = retime(song, Timing.parse(words)).song
        assert sorted(result.parts[0].notes.pitch) == sorted(notes.pitch)
        assert analyse(result).lead == (None if drums or not len(notes) else 0)


@pytest.mark.parametrize(
    ("notes", "why"),
    [(Notes(), "too few"), (line("C4 D4 E4"), "too few"), (line("C4 " * 9, 2000), "too long")],
)
def test_what_cannot_be_followed_is_refused_in_words(notes, why):
    with pytest.raises(ValueError, match=why):
        retime(Song((Part("", notes),)), Timing("followed"))


def test_an_echo_and_a_stray_effect_in_a_programmed_song_are_left_alone():
    tune = line("C4 D4 E4 F4 G4:2 E4:2 " * 4)
    parts = (tune, tune.replace(onset=tune.onset + 1302), Notes(2 * QUARTER + 546, QUARTER, 90))
    song = Song(tuple(Part("", notes) for notes in parts))
    assert retime(song).song is song

"""Searching by music, with the starter songs as the library."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import music
from lattice.rules import chorale
from music import QUARTER, Notes, Part, Song, Tempo
from music.similarity import LINE_OF, Fingerprint, Index, fingerprint
from music.similarity.fingerprints import MOST_STEPS, steps
from music.starters import STARTERS
from tests.support.random_songs import random_song

NAMES = list(STARTERS)
# "Alas, my love, you do me wrong to cast me off discourteously", in eighth notes.
GREENSLEEVES = [69, 72, 74, 76, 77, 76, 74, 71, 67, 69, 71, 72, 69, 69, 68, 69, 71, 68, 64]
EIGHTHS = [1, 2, 1, 1.5, 0.5, 1, 2, 1, 1.5, 0.5, 1, 2, 1, 1.5, 0.5, 1, 2, 1, 2]


@cache
def starter(name):
    return fingerprint(STARTERS[name].load())


def search(aspect, line, *options, **more):
    index = Index(aspect, [starter(name).line(aspect) for name in NAMES])
    return {NAMES[match.song]: match for match in index.search(line, *options, **more)}


def tune(pitches, lengths=1, unit=QUARTER // 2):
    ticks = (np.broadcast_to(lengths, len(pitches)) * unit).astype(int)
    return fingerprint(Song((Part("", Notes(ticks.cumsum() - ticks, ticks, pitches)),))).tune


@pytest.mark.parametrize("semitones", [-5, 0, 1, 6])
@pytest.mark.parametrize("unit", [QUARTER // 4, QUARTER // 2, QUARTER])
def test_a_phrase_is_found_in_any_key_and_any_note_values(semitones, unit):
    found = search("melody", tune(np.add(GREENSLEEVES, semitones), EIGHTHS, unit))
    assert list(found) == ["greensleeves"]
    assert found["greensleeves"].likeness > 0.9
    assert found["greensleeves"].bars[0] <= 1


def test_wrong_notes_and_ornaments_lower_the_likeness_but_do_not_hide_the_song():
    pitches, lengths = list(GREENSLEEVES), list(EIGHTHS)
    pitches[12] += 3
    pitches[6:7], lengths[6:7] = [74, 76, 74], [0.5, 0.5, 1]
    slipped = search("melody", tune(pitches, lengths))
    right = search("melody", tune(GREENSLEEVES, EIGHTHS))
    assert list(slipped) == ["greensleeves"]
    assert slipped["greensleeves"].likeness < right["greensleeves"].likeness


def test_the_lengths_of_notes_count_only_if_they_are_meant():
    even = tune(GREENSLEEVES)
    untimed = search("melody", even, timed=False)["greensleeves"].likeness
    assert untimed > 0.9
    assert all(match.likeness < 0.8 for match in search("melody", even).values())


def test_a_match_says_where_it_is_and_how_far_it_was_moved():
    song = STARTERS["ode-to-joy"].load().transposed(-2)
    match = search("melody", fingerprint(song).tune, (9, 12))["ode-to-joy"]
    assert (match.bars, match.query_bars) == ((9, 12), (9, 12))
    assert match.words == "The same melody, 2 semitones higher"


@pytest.mark.parametrize("aspect", LINE_OF)
def test_every_song_is_the_same_as_itself(aspect):
    for name in NAMES[::3]:
        if len(steps(line := starter(name).line(aspect))) > 3:
            assert search(aspect, line)[name].likeness > 0.97, name


def test_no_starter_is_taken_for_the_melody_of_another():
    for name in NAMES:
        if starter(name).tune:
            assert list(search("melody", starter(name).tune)) == [name]


def test_made_up_tunes_match_nothing():
    for seed in range(20):
        random = np.random.default_rng(seed)
        degrees = 35 + random.choice([-2, -1, -1, 0, 1, 1, 2], 20).cumsum()
        pitches = 12 * (degrees // 7) + np.array([0, 2, 4, 5, 7, 9, 11])[degrees % 7]
        assert search("melody", tune(pitches, random.choice([1, 1, 2], 20))) == {}


def test_another_setting_of_a_hymn_is_found_among_other_hymns():
    hymns = ["bwv269", "bwv244.54", "bwv347", "bwv86.6"]  # the second is the Passion chorale
    index = Index("melody", [fingerprint(chorale(hymn)).tune for hymn in hymns])
    assert [hymns[m.song] for m in index.search(fingerprint(chorale("bwv244.62")).tune)] == [
        "bwv244.54"
    ]


def test_a_rhythm_is_found_whatever_its_pitches():
    assert "greensleeves" in search("rhythm", tune([60] * len(EIGHTHS), EIGHTHS))
    assert "greensleeves" not in search("rhythm", tune(GREENSLEEVES, 1))


def test_songs_on_one_loop_of_chords_are_alike_however_often_it_goes_round():
    found = search("harmony", starter("rooftop-lights").chords)
    assert "mirror-ball" in found
    assert "happy-birthday" not in found


def test_a_match_never_runs_from_one_song_into_the_next():
    halves = [tune(GREENSLEEVES[:9], EIGHTHS[:9]), b"", tune(GREENSLEEVES[9:], EIGHTHS[9:])]
    assert Index("melody", halves).search(tune(GREENSLEEVES, EIGHTHS)) == []


def test_a_fingerprint_ignores_tempo_and_chords_that_are_spread_by_hand():
    song = STARTERS["ode-to-joy"].load().excerpt(1, 8)
    lead = song.parts[music.analyse(song).lead]
    alone = replace(song, parts=(lead,))
    early = lead.notes.replace(pitch=lead.notes.pitch - 4)
    late = lead.notes.replace(onset=lead.notes.onset + QUARTER // 20)
    thirds = replace(lead, notes=Notes.join([early, late]))
    played = replace(song, parts=(thirds,), tempos=(Tempo(0, 47),))
    assert fingerprint(played).tune[:-4] == fingerprint(alone).tune[:-4]


def test_any_song_can_be_fingerprinted_and_searched_for():
    prints = [fingerprint(song) for song in map(random_song, range(40)) if song.bars]
    for aspect in LINE_OF:
        lines = [each.line(aspect) for each in [Fingerprint(), *prints]]
        for song, line in enumerate(lines):
            if len(steps(line)) >= 4:
                assert song in [match.song for match in Index(aspect, lines).search(line)]
                assert Index(aspect, []).search(line) == Index(aspect, [b""]).search(line) == []


def test_a_very_long_tune_is_cut_short():
    assert len(steps(tune([60, 62] * MOST_STEPS))) == MOST_STEPS


def test_too_little_music_is_refused():
    with pytest.raises(ValueError, match="at least 3 notes"):
        search("melody", tune([60, 62]))

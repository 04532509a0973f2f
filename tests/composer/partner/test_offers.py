from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from composer.art import typed
from composer.partner import TASKS, Brief, offers
from composer.partner.offering import likeness
from music import Key, Notes, Part, Song, analyse
from music.ranges import playable
from music.starters import STARTERS

SONGS = ["happy-birthday", "greensleeves", "night-bus", "open-windows", "k545"]


@cache
def brief(slug, first=5, last=8):
    heard = analyse(song := STARTERS[slug].load())
    return Brief(replace(song, chords=heard.chords), heard.key, heard.lead, first, last)


def notes_of(offer):
    return Notes.join(part.notes for part in offer.parts)


def sounding(notes, times):
    at = np.searchsorted(notes.onset, times, side="right") - 1
    return notes.pitch[at], (at >= 0) & (notes.end[at] > times)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("slug", SONGS)
def test_three_different_offers_keep_to_the_bars_the_key_and_the_instrument(slug, task):
    asked = brief(slug)
    found, (start, end) = offers(task, asked), asked.song.span(5, 8)
    assert len(found) >= 3
    assert all(likeness(notes_of(a), notes_of(b)) <= 0.75 for a, b in combinations(found, 2))
    tones = {tone for chord in asked.chords for tone in chord.pitch_classes}
    for part in (part for offer in found for part in offer.parts):
        (low, high), notes = playable(part.program), part.notes
        assert start <= notes.onset[0]
        assert notes.end.max() <= end
        assert low <= notes.pitch.min() <= notes.pitch.max() <= high
        assert set((notes.pitch % 12).tolist()) <= {*asked.key.scale, *tones}


@pytest.mark.parametrize("task", ["continue", "answer", "countermelody"])
def test_notes_on_the_bar_line_belong_to_the_songs_chords(task):
    fits = []
    for asked in map(brief, SONGS):
        for notes in map(notes_of, offers(task, asked)):
            for onset, pitch in zip(notes.onset, notes.pitch, strict=True):
                if any(bar.start == onset for bar in asked.bars):
                    chords = [c for c in asked.chords if c.start <= onset < c.end]
                    fits += [pitch % 12 in chord.pitch_classes for chord in chords]
    assert np.mean(fits) > 0.9


@pytest.mark.parametrize("task", ["countermelody", "harmonise"])
def test_a_second_line_seldom_grates_against_the_tune(task):
    grating = []
    for asked in map(brief, SONGS):
        for line in (
            offer.parts[0].notes for offer in offers(task, asked) if len(offer.parts) == 1
        ):
            tune, heard = sounding(asked.own_line, line.onset)
            grating += np.isin(abs(line.pitch - tune)[heard] % 12, (1, 11)).tolist()
    assert np.mean(grating) < 0.01


def test_a_part_that_stops_is_continued_from_the_first_empty_bar():
    song = typed("C4 D4 E4 G4 A4 G4 E4:2")
    song = replace(song, until=3 * song.end)
    for offer in offers("continue", Brief(song, Key(0), 0, 1, 6)):
        assert offer.bars == (3, 6)
        assert notes_of(offer).onset[0] >= song.pitched.end[-1]


@pytest.mark.parametrize("task", ["continue", "answer"])
def test_a_new_line_waits_for_a_note_that_is_tied_into_its_bars(task):
    song = replace(typed("C4 D4 E4 G4 A4 G4 E4:4"), until=typed("C:16").end)
    found = offers(task, Brief(song, Key(0), 0, 3, 4))
    assert min(notes_of(offer).onset[0] for offer in found) == song.pitched.end[-1]


def test_an_empty_song_can_be_continued_but_not_varied_or_answered():
    empty = Brief(Song((Part("Tuba", Notes(), 58),), until=typed("C:16").end), Key(-1), 0, 1, 4)
    assert len(offers("continue", empty)) >= 3
    for task in ("vary", "answer", "countermelody", "harmonise"):
        with pytest.raises(ValueError, match=r"no notes|nothing to answer|no tune"):
            offers(task, empty)


def test_even_one_note_gets_three_offers():
    song = replace(typed("G4:4"), until=typed("C:8").end)
    for task in TASKS:
        bar = 2 if task in ("continue", "answer") else 1
        assert (task, len(offers(task, Brief(song, Key(0), 0, bar, bar))) >= 3) == (task, True)

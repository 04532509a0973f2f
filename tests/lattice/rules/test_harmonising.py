from dataclasses import replace

import numpy as np
import pytest

import music
from lattice.rules import chorale
from lattice.rules.harmonising import harmonise
from music import QUARTER, Chord, Notes, Part, Song
from music.starters import STARTERS
from tests.support.random_songs import random_song
from tests.support.songs import waltz
from tests.support.voice_leading import parallels

SINGABLE = {"Soprano": (58, 83), "Alto": (51, 76), "Tenor": (46, 71), "Bass": (38, 64)}


def birthday():
    return STARTERS["happy-birthday"].load().only(0)


def test_the_count_of_parallels_finds_them():
    def duet(upper, lower):
        return Song(tuple(Part("", Notes([0, 1, 2], 1, line)) for line in (upper, lower)))

    assert parallels(duet([67, 69, 71], [60, 62, 55])) == (1, 2)
    assert parallels(duet([72, 72, 74], [60, 60, 50])) == (1, 1)


@pytest.mark.parametrize(
    ("semitones", "voice"), [(0, "Soprano"), (6, "Soprano"), (-13, "Tenor"), (-23, "Bass")]
)
def test_a_line_in_any_key_and_register_gets_singable_voices_that_differ(semitones, voice):
    tune = birthday().transposed(semitones)
    settings = harmonise(tune, count=4)
    assert len({setting.pitched for setting in settings}) == 4
    for setting in settings:
        parts = {part.name: part.notes for part in setting.parts}
        assert parts.pop(voice) == tune.parts[0].notes
        for name, notes in parts.items():
            assert SINGABLE[name][0] <= notes.pitch.min() <= notes.pitch.max() <= SINGABLE[name][1]
            assert (notes.end[:-1] <= notes.onset[1:]).all()
        assert setting.parts[3].notes.pitch[-1] % 12 == semitones % 12
        assert np.isin((setting.pitched.pitch - semitones) % 12, music.Key(0).scale).mean() > 0.9


def test_settings_avoid_parallel_fifths_and_octaves():
    tunes = [birthday(), waltz(), STARTERS["k545"].load(), chorale("bwv153.1")]
    found, chances = np.sum([parallels(s) for tune in tunes for s in harmonise(tune)], axis=0)
    assert chances > 300
    assert found <= 0.002 * chances


def test_the_shipped_rules_still_write_as_bach_does():
    """They are stored by cell number, so they must be learned again if cells are renumbered."""
    hymn = chorale("bwv269")
    ours, his = harmonise(hymn.only(0))[0].parts[3].notes, hymn.parts[3].notes
    shared, at_ours, at_his = np.intersect1d(ours.onset, his.onset, return_indices=True)
    assert len(shared) > 30
    assert np.mean((ours.pitch[at_ours] - his.pitch[at_his]) % 12 == 0) > 0.35


def test_it_keeps_to_the_chords_and_range_that_are_asked_for():
    roots = [7, 2, 0, 2, 7, 0, 2, 7]
    chords = [
        Chord(3 * QUARTER * i, 3 * QUARTER * (i + 1), r, "major") for i, r in enumerate(roots)
    ]
    for setting in harmonise(waltz(), chords=chords, within=(48, 72)):
        below = setting.only(1, 2, 3).pitched
        assert 48 <= below.pitch.min() <= below.pitch.max() <= 72
        below = below[below.onset % QUARTER == 0]
        for onset, pitch in zip(below.onset, below.pitch, strict=True):
            assert pitch % 12 in chords[onset // (3 * QUARTER)].pitch_classes


def test_the_same_seed_gives_the_same_notes_and_another_gives_others():
    assert harmonise(waltz(), seed=4) == harmonise(waltz(), seed=4) != harmonise(waltz(), seed=5)


@pytest.mark.parametrize("seed", range(30))
def test_any_song_is_set_within_its_bars_or_refused(seed):
    song = random_song(seed)
    if not len(song.pitched):
        with pytest.raises(ValueError, match="no melody"):
            harmonise(song)
        return
    (setting,) = harmonise(replace(song, chords=()), count=1, chords=song.chords)
    assert all(len(part.notes) for part in setting.parts)
    assert setting.end <= song.bars[-1].end

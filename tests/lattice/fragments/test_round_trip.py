from dataclasses import replace

import numpy as np
import pytest

from lattice.fragments import KINDS, decompose, recompose
from music.starters import STARTERS
from tests.support.random_songs import random_song
from tests.support.scores import beat, line, score, symbols
from tests.support.songs import notes_of, waltz


def heard(song):
    """Every note and drum hit, with its instrument and its loudness."""
    return sorted(
        (part.drums, part.program, *note)
        for part in song.parts
        for note in zip(
            part.notes.onset, part.notes.end, part.notes.pitch, part.notes.velocity, strict=True
        )
    )


def rebuilt(fragments, **changes):
    slots = {kind: getattr(fragments, kind) for kind in KINDS} | changes
    return recompose(**slots, plain=fragments.texture is not None)


@pytest.mark.parametrize("seed", range(150))
def test_a_random_songs_own_fragments_give_back_its_notes(seed):
    song = random_song(seed)
    mix = rebuilt(decompose(song))
    assert heard(mix.song) == heard(song)
    assert mix.concessions == ()


@pytest.mark.parametrize("seed", [seed for seed in range(150, 220) if random_song(seed).bars])
def test_any_range_of_bars_comes_back_even_without_its_bass(seed):
    song = random_song(seed)
    bars = sorted(np.random.default_rng(seed).choice([bar.number for bar in song.bars], 2).tolist())
    mix = rebuilt(decompose(song, bars=tuple(bars)), bass=None)
    assert heard(mix.song) == heard(song.excerpt(*bars))


@pytest.mark.parametrize("slug", ["happy-birthday", "k545", "night-bus", "glass-stairs"])
def test_a_real_piece_comes_back(slug):
    song = STARTERS[slug].load()
    assert heard(rebuilt(decompose(song)).song) == heard(song)


def test_a_tune_over_drums_comes_back_with_its_drums_and_no_chords():
    song = score(line("C5 D5 E5 G5 | E5 D5 C5:2"), beat(2))
    mix = rebuilt(decompose(song))
    assert mix.roles == ("lead", "drums")
    assert mix.song.parts[1].notes == song.parts[1].notes


def test_another_harmony_changes_the_accompaniment_but_not_the_tune_or_the_timing():
    song = waltz()
    other = replace(song, chords=symbols("Em Am Bm Am Em F Bm Em", 3))
    before, after = song, rebuilt(decompose(song), harmony=decompose(other).harmony, bass=None).song
    assert notes_of(after.only(0)) == notes_of(before.only(0))
    old, new = before.parts[1].notes, after.parts[1].notes
    assert set(new.onset) == set(old.onset)
    for chord in after.chords:
        played = new.cut(chord.start, chord.end).pitch % 12
        assert set(chord.pitch_classes[:2]) <= set(played) <= set(chord.pitch_classes)
    assert (new.pitch[:5] % 12).tolist() != (old.pitch[:5] % 12).tolist()

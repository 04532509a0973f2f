"""Laws that hold whichever fragments are put together."""

import random
from functools import cache
from itertools import product

import pytest

import music
from lattice.fragments import KINDS, decompose, recompose
from tests.support.random_songs import random_song


@cache
def shelf():
    songs = [song for song in map(random_song, range(1000, 1060)) if song.bars]
    one_bar = [decompose(song, bars=(song.bars[-1].number,) * 2) for song in songs[:20]]
    return [*map(decompose, songs), *one_bar]


def draw(kinds, rng):
    return {
        kind: rng.choice([getattr(each, kind) for each in shelf() if getattr(each, kind)])
        for kind in kinds
    }


def in_order(wanted, found):
    remaining = iter(found)
    return all(pitch in remaining for pitch in wanted)


@pytest.mark.parametrize("filled", list(product([False, True], repeat=len(KINDS))))
@pytest.mark.parametrize("first", ["melody", "rhythm"])
def test_any_slots_with_any_songs_make_a_song_that_can_be_saved(filled, first):
    rng = random.Random(str(filled))
    for _ in range(6):
        slots = draw([kind for kind, used in zip(KINDS, filled, strict=True) if used], rng)
        mix = recompose(**slots, first=first)
        assert len(mix.roles) == len(mix.song.parts)
        assert [role == "drums" for role in mix.roles] == [part.drums for part in mix.song.parts]
        assert "lead" not in mix.roles[1:]
        assert all(0 <= pitch <= 127 for pitch in mix.song.pitched.pitch)
        assert music.encode(mix.song, "midi").startswith(b"MThd")


@pytest.mark.parametrize("seed", range(60))
def test_a_melody_that_comes_first_keeps_every_note_in_order(seed):
    slots = draw(KINDS, random.Random(seed))
    melody, mix = slots["melody"], recompose(**slots)
    assert mix.key == melody.frame.key
    assert in_order(melody.notes.pitch + mix.key.tonic, mix.song.parts[0].notes.pitch)
    assert len(mix.song.bars) <= len(melody.frame.bars)


def test_the_same_fragments_always_make_the_same_song():
    slots = draw(KINDS, random.Random(0))
    assert recompose(**slots) == recompose(**slots)


def test_an_unknown_priority_is_refused():
    with pytest.raises(ValueError, match="first must be 'melody' or 'rhythm'"):
        recompose(first="harmony")

"""Laws that hold whichever fragments are put together."""

import random
from functools import cache

import pytest

import music
from lattice.fragments import KINDS, decompose, recompose
from music import Key
from music.ranges import playable
from tests.support.random_songs import SIGNATURES, random_song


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


def any_options(rng):
    return {
        "priority": rng.sample(KINDS, rng.randrange(len(KINDS))),
        "key": rng.choice([None, Key(rng.randint(-7, 7), rng.choice(["major", "minor"]))]),
        "metre": rng.choice([None, None, rng.choice(SIGNATURES)]),
        "bars": rng.choice([None, None, rng.randint(1, 20)]),
        "ending": rng.random() < 0.7,
    }


@pytest.mark.parametrize("seed", range(400))
def test_any_slots_with_any_songs_and_options_make_a_playable_song(seed):
    rng = random.Random(seed)
    slots, options = draw(rng.sample(KINDS, rng.randint(1, len(KINDS))), rng), any_options(rng)
    mix = recompose(**slots, **options)
    song, names = mix.song, [part.name for part in mix.song.parts]
    assert [role == "drums" for role in mix.roles] == [part.drums for part in song.parts]
    assert "lead" not in mix.roles[1:]
    assert len(set(names)) == len(names)
    assert mix.bars == (options["bars"] or mix.bars) >= (song.bars[-1].number if song.bars else 0)
    assert mix.key == (options["key"] or mix.key)
    assert all(0 <= each.bar <= mix.bars and each.kind in slots for each in mix.concessions)
    if options["metre"]:
        assert [(m.numerator, m.denominator) for m in song.metres] == [options["metre"]]
    if len({fragment.frame for fragment in slots.values()}) > 1:
        for part in (part for part in song.parts if not part.drums):
            low, high = playable(part.program)
            assert low <= part.notes.pitch.min() <= part.notes.pitch.max() <= high
    assert music.encode(song, "midi").startswith(b"MThd")


@pytest.mark.parametrize("seed", range(60))
def test_a_melody_that_comes_first_keeps_every_note_in_order(seed):
    slots = draw([kind for kind in KINDS if kind != "form"], random.Random(seed))
    melody, mix = slots["melody"], recompose(**slots, priority=["melody"])
    assert mix.key == melody.frame.key
    assert mix.bars == melody.frame.full_bars
    assert in_order((melody.notes.pitch + mix.key.tonic) % 12, mix.song.parts[0].notes.pitch % 12)


@pytest.mark.parametrize("seed", range(100))
def test_ranking_the_rhythm_first_always_leaves_a_lead(seed):
    assert recompose(
        **draw(["melody", "rhythm"], random.Random(seed)), priority=["rhythm"]
    ).has_lead


@pytest.mark.parametrize("kind", KINDS)
def test_every_fragment_can_be_heard_alone(kind):
    for fragments in shelf():
        if fragment := getattr(fragments, kind):
            assert recompose(**{kind: fragment}).song.parts


def test_the_same_fragments_always_make_the_same_song():
    slots = draw(KINDS, random.Random(0))
    assert recompose(**slots) == recompose(**slots)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"priority": ["lyrics"]}, "'lyrics' is not a kind of fragment"),
        ({"bars": 0}, "1 to 4,096 bars, not 0"),
        ({"bars": 10**9}, "1 to 4,096 bars"),
        ({"metre": (4, 0)}, "4/0 is not a time signature"),
    ],
)
def test_options_that_cannot_be_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        recompose(**draw(["melody"], random.Random(0)), **options)

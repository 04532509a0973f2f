import pickle

import numpy as np
import pytest

from lattice.fragments import Style, recompose
from lattice.rules import (
    Rulebook,
    Settings,
    chorale,
    chorale_keys,
    collect,
    learn_trace,
    slice_song,
)
from music import QUARTER, Notes
from tests.support.scores import score, slots

SCALE = np.array([60, 62, 64, 65, 67, 69, 71, 72, 74, 76, 77, 79, 81])


def tunes(stride):
    """Tunes that wander through the scale, always `stride` notes at a time."""
    rng = np.random.default_rng(stride)
    walks = (np.abs(rng.choice([-stride, stride], 300).cumsum() % 24 - 12) for _ in range(4))
    songs = (score(Notes(np.arange(300) * QUARTER, QUARTER, SCALE[walk])) for walk in walks)
    return collect(slice_song(song, str(index)) for index, song in enumerate(songs))


def style_of(collection, n):
    return Style.of(collection, Rulebook((learn_trace(collection, Settings(n=n, rules=4)),), 1))


@pytest.fixture(scope="module")
def leaping():
    return style_of(tunes(2), n=2)


def test_new_notes_step_or_leap_as_the_style_does(starter, leaping):
    def steps(style):
        mix = recompose(**slots(starter("fishers-hornpipe"), "rhythm harmony"), style=style)
        return np.isin(np.abs(np.diff(mix.song.parts[0].notes.pitch)), (1, 2)).mean()

    assert steps(leaping) < 0.3
    assert steps(style_of(tunes(1), n=2)) > 0.7


def test_a_style_changes_the_voicing_but_no_note_of_the_melody(starter):
    hymns = collect((slice_song(chorale(key), key) for key in chorale_keys()[:6]), voices=2)
    chosen = slots(starter("ode-to-joy"), "melody rhythm harmony")
    plain, styled = (
        recompose(**chosen, texture=starter("minuet").texture, style=style).song
        for style in (None, style_of(hymns, n=1))
    )
    assert styled.parts[0] == plain.parts[0]
    assert styled.chords == plain.chords
    assert styled.parts[1].notes.pitch.tolist() != plain.parts[1].notes.pitch.tolist()


def test_a_style_is_a_value_that_can_key_a_cache(leaping):
    assert {leaping: 1, Style.plain(): 2}[pickle.loads(pickle.dumps(leaping))] == 1


def test_with_no_rules_yet_a_style_is_plain():
    assert Style.of(tunes(2), Rulebook.start(tunes(2))) == Style.plain()


def test_rules_from_another_collection_are_refused():
    with pytest.raises(ValueError, match="learned from another collection"):
        Style.of(tunes(1), Rulebook.start(tunes(2)))

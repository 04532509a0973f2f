from dataclasses import replace

import numpy as np
import pytest

from lattice.fragments import Concession, decompose, recompose
from music import QUARTER, Notes, Part, Song
from music.time import ticks
from tests.support.scores import HAT, KICK, SNARE, beat, line, quarters, score, symbols

TOM, CRASH = 45, 49
GROOVE = decompose(
    score(line("E5:4"), Part("Bass", line("C2 C2 C2 C2"), 33), beat(1), chords=symbols("C"))
)


def under(tune, groove=GROOVE, ending=False, **details):
    own = decompose(score(line(tune), **details))
    return recompose(
        melody=own.melody,
        rhythm=own.rhythm,
        harmony=own.harmony,
        texture=groove.texture,
        drums=groove.drums,
        ending=ending,
    )


def times(mix, key):
    notes = mix.song.parts[-1].notes
    return quarters(notes.onset[notes.pitch == key])


def test_drums_loop():
    mix = under("G5:4 | A5:4 | B5:4")
    assert mix.roles == ("lead", "bass", "drums")
    assert mix.song.parts[-1].notes == beat(3).notes


def test_drums_are_not_transposed_with_the_key():
    assert under("F♯5:4", key=(2, "major")).song.parts[-1].notes == beat(1).notes


def test_drums_wait_for_the_bar_after_a_pickup():
    assert times(under("-:3 G4 | C5:4", pickup=1), SNARE) == [5, 7]


def test_a_groove_spans_two_short_bars_rather_than_doubling_its_speed():
    mix = under("G5:2 | A5:2 | B5:2 | C6:2", metre=(2, 4))
    assert times(mix, SNARE) == [1, 3, 5, 7]
    assert quarters(mix.song.parts[1].notes.onset) == list(range(8))


def test_a_groove_shuffles_under_a_jig():
    assert times(under("G5:3 | E5:3", metre=(6, 8)), HAT) == [0, 1, 1.5, 2.5, 3, 4, 4.5, 5.5]


def test_in_three_time_the_hi_hat_keeps_its_pace():
    mix = under("G5:3", metre=(3, 4))
    assert times(mix, HAT) == [0, 0.5, 1, 1.5, 2, 2.5]
    assert Concession(1, "2 drum hits were left out to fit the metre", "drums") in mix.concessions


def test_drums_alone_play_as_they_were():
    (part,) = recompose(drums=decompose(Song((beat(2),))).drums).song.parts
    assert (part.name, part.drums, part.notes) == ("Drums", True, beat(2).notes)


def test_a_texture_leaves_its_songs_drums_behind():
    assert "drums" not in recompose(texture=GROOVE.texture).roles


def test_a_plain_bass_plays_with_the_kick_drum():
    mix = under("G5:4 | C5:4", decompose(Song((beat(2),))))
    assert mix.roles == ("lead", "texture", "bass", "drums")
    assert quarters(mix.song.parts[2].notes.onset) == times(mix, KICK) == [0, 2, 4, 6]


def with_fill(bars, bar):
    """A rock beat with a run on a tom at the end of one bar."""
    run = Notes(ticks(4 * bar - np.array([1, 0.75, 0.5, 0.25])), QUARTER // 4, TOM)
    return decompose(Song((replace(beat(bars), notes=Notes.join([beat(bars).notes, run])),)))


def bars_with_toms(mix):
    return sorted({int(time // 4) + 1 for time in times(mix, TOM)})


def test_a_fill_is_marked():
    assert with_fill(4, bar=3).drums.fills == (2,)
    assert decompose(Song((beat(4),))).drums.fills == ()


@pytest.mark.parametrize(("bars", "bar"), [(4, 4), (3, 3), (4, 2), (6, 5)])
def test_fills_land_where_the_tunes_phrases_end(bars, bar):
    phrases = [f"{note}5 " * 12 + "C5:4 " for note in "DEFG"]
    mix = under("".join(phrases), with_fill(bars, bar))
    assert {8, 16} <= set(bars_with_toms(mix)) <= {4, 8, 12, 16}


def test_drums_end_with_the_tune_on_a_kick_and_a_crash():
    mix = under("E5:4 | D5:4 | C5:4", ending=True, chords=symbols("C G C"))
    assert mix.song.parts[-1].notes.cut(8 * QUARTER, mix.song.end).pitch.tolist() == [KICK, CRASH]
    assert Concession(3, "The drums stop with the tune", "drums") in mix.concessions

from lattice.fragments import Concession, decompose, recompose
from music import Part, Song
from tests.support.scores import HAT, SNARE, beat, line, quarters, score, symbols

GROOVE = decompose(
    score(line("E5:4"), Part("Bass", line("C2 C2 C2 C2"), 33), beat(1), chords=symbols("C"))
).texture


def under(tune, texture=GROOVE, **details):
    own = decompose(score(line(tune), **details))
    return recompose(melody=own.melody, rhythm=own.rhythm, harmony=own.harmony, texture=texture)


def times(mix, key):
    notes = mix.song.parts[-1].notes
    return quarters(notes.onset[notes.pitch == key])


def test_a_texture_brings_its_drums_and_loops_them():
    mix = under("G5:4 | A5:4 | B5:4")
    assert mix.roles == ("lead", "bass", "drums")
    assert mix.song.parts[-1] == beat(3)


def test_drums_are_not_transposed_with_the_key():
    assert under("F♯5:4", key=(2, "major")).song.parts[-1] == beat(1)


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
    assert Concession(1, "2 drum hits were left out to fit the metre") in mix.concessions


def test_drums_by_themselves_are_a_texture():
    drums = decompose(Song((beat(2),))).texture
    assert recompose(texture=drums).song.parts == (beat(2),)
    assert under("G5:4 | C5:4", drums).roles == ("lead", "texture", "bass", "drums")

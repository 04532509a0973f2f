import numpy as np

from lattice.fragments import decompose, recompose
from tests.support.scores import beat, line, score, slots, symbols

# Each bar is louder than the one before, with an accent on its last beat.
VELOCITIES = np.add.outer([40, 60, 80, 100], [-4, -4, -4, 12]).ravel()
SWELL = decompose(score(line("C5 " * 16).replace(velocity=VELOCITIES))).dynamics
SONG = decompose(score(line("E5 G5 E5 G5 " * 4), beat(4), chords=symbols("C C C C")))


def by_bar(part):
    return part.notes.velocity.reshape(4, -1)


def test_dynamics_hold_a_level_for_each_bar_and_a_deviation_for_each_note():
    assert SWELL.levels == (40, 60, 80, 100)
    assert SWELL.touches.deviation.tolist() == [-4, -4, -4, 12] * 4


def test_every_part_follows_borrowed_levels_and_the_tune_stays_on_top():
    mix = recompose(**slots(SONG, "melody rhythm harmony drums"), dynamics=SWELL)
    lead, chords, *_ = levels = [by_bar(part).mean(axis=1) for part in mix.song.parts]
    assert (np.diff(levels) > 0).all()
    assert (lead > chords).all()


def test_a_tune_takes_borrowed_accents():
    (lead,) = recompose(**slots(SONG, "melody rhythm"), dynamics=SWELL).song.parts
    assert by_bar(lead).argmax(axis=1).tolist() == [3] * 4


def test_dynamics_alone_are_one_note_that_changes_only_in_loudness():
    (pulse,) = recompose(dynamics=SWELL).song.parts
    assert len(set(pulse.notes.pitch)) == 1
    assert np.corrcoef(pulse.notes.velocity, VELOCITIES)[0, 1] > 0.95

"""Music that was played prints as it would have been written."""

import numpy as np
import pytest

from music import QUARTER, Metre, Notes, Part, Song, retime
from music.analysis.timing.simulation import with_click, without_click
from music.starters import STARTERS
from tests.music.notation.test_written_score import values, written
from tests.support.files import song_of
from tests.support.scores import line

TUNE = Song((Part("", line("C5 D5:0.5 E5:0.5 F5 G5 | A5:1.5 G5:0.5 E5:2 | " * 4)),))


@pytest.mark.parametrize("seed", range(3))
def test_a_sloppy_tune_has_its_own_rhythm_and_no_rests_shorter_than_a_beat(seed):
    score = written(retime(with_click(TUNE, np.random.default_rng(seed), 0.02, 0.04).song).song)
    assert set(score.xpath("//note[rest]/type/text()")) <= {"quarter"}
    assert set(values(score).split()) <= {"eighth", "quarter", "quarter.", "half"}
    assert values(score).startswith("quarter eighth eighth quarter quarter")


def test_the_pedal_fills_what_the_fingers_leave():
    notes = Notes(np.arange(4) * 2 * QUARTER, QUARTER // 3 + 41, [72, 76, 79, 72])
    pedal = ((500, 4 * QUARTER - 300), (4 * QUARTER + 500, 8 * QUARTER - 300))
    assert values(written(Song((Part("", notes),)))) == "quarter quarter quarter quarter"
    assert values(written(Song((Part("", notes, pedal=pedal),)))) == "half half half half"


def test_a_played_note_that_is_held_under_a_line_gets_its_own_voice():
    notes = [(0, 3.871, 60), *((beat, 1.083, 72 + beat) for beat in range(3)), (3, 0.913, 77)]
    score = written(song_of(*notes))
    assert values(score) == "quarter quarter quarter quarter"
    assert score.xpath("//note[voice=2]/type/text()") == ["whole"]


def test_rubato_sounds_but_gets_one_metronome_mark():
    song = retime(without_click(STARTERS["bwv269"].load(), np.random.default_rng(0)).song).song
    score = written(song)
    assert len(score.xpath("//metronome")) == 1
    assert len(score.xpath("//sound[@tempo]")) > 10


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ([(0, 2.5, 72), (2.5, 0.5, 72)], "half~ eighth eighth"),
        ([(0, 0.5, 72), (0.5, 2.5, 72)], "eighth eighth~ half"),
    ],
)
def test_two_whole_beats_of_three_are_one_note(notes, expected):
    assert values(written(song_of(*notes, metres=(Metre(0, 3, 4),)))) == expected


def test_a_voice_that_enters_alone_is_placed_by_a_rest():
    score = written(song_of((0, 4, 60), (2, 2, 72)))
    assert score.xpath("//note[rest][not(@print-object)]/type/text()") == ["half"]

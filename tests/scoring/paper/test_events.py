from music import QUARTER, Notes, Part
from scoring.paper.events import encode, played

FLUTE = Part("Flute", Notes([0, 5 * QUARTER // 2], [QUARTER, QUARTER // 3], [72, 74]), program=73)
CELLO = Part("Cello", Notes([0], [2 * QUARTER], [48]), program=42)


def test_a_stream_lists_its_instruments_and_then_its_notes():
    assert encode(played([FLUTE, CELLO])).tolist() == [
        [0, 0, 0, 0, 0, 0],
        [1, 0, 0, 0, 0, 73],
        [1, 0, 0, 0, 0, 42],
        [2, 0, 0, 0, 0, 0],
        [3, 0, 0, 48, 24, 42],
        [3, 0, 0, 72, 12, 73],
        [3, 2, 6, 74, 4, 73],
        [4, 0, 0, 0, 0, 0],
    ]


def test_drums_are_left_out():
    kit = Part("Kit", Notes([0], QUARTER, 36), drums=True)
    assert encode(played([FLUTE, kit])).tolist() == encode(played([FLUTE])).tolist()


def test_a_note_takes_the_nearest_known_duration_and_never_none():
    notes = Notes([0, QUARTER, 2 * QUARTER], [1, 47 * QUARTER // 12, 100 * QUARTER], 60)
    assert encode(played([Part("", notes)]))[3:-1, 4].tolist() == [1, 48, 192]

import pytest

from music import Song
from scoring import MOST_PARTS, Matrix, flow, matrix
from tests.support.duets import drums, duet, joined, line


def test_a_cell_is_the_flow_from_its_row_to_its_column(pair):
    (_, tune_to_backing), (backing_to_tune, _) = matrix(joined(*pair)).bits
    single = flow(*pair)
    assert (tune_to_backing, backing_to_tune) == pytest.approx(
        (single.a_to_b, single.b_to_a), abs=1e-3
    )


def test_parts_that_belong_together_inform_each_other_most(pair):
    bits = matrix(joined(*pair, duet(10)[0])).bits
    assert min(bits[0][1], bits[1][0]) > max(bits[2][0], bits[2][1], bits[0][2], bits[1][2])


def test_drums_are_left_out_and_a_drone_cannot_be_judged():
    result = matrix(joined(drums(), *duet(0), line([48] * 64)))
    assert result.parts == (1, 2, 3)
    judged = [[cell is not None for cell in row] for row in result.bits]
    assert judged == [[False, True, False], [True, False, False], [False] * 3]


def test_past_the_limit_the_busiest_parts_are_kept():
    crowd = joined(line([60, 62] * 2), *(duet(seed, bars=4)[0] for seed in range(MOST_PARTS)))
    assert matrix(crowd).parts == tuple(range(1, MOST_PARTS + 1))


def test_an_empty_song_has_an_empty_matrix():
    assert matrix(Song()) == Matrix((), ())

import json
from dataclasses import asdict, replace

import numpy as np
import pytest

from music import QUARTER, Song
from scoring import FLOOR, flow, judge, rank, too_close
from tests.support.duets import BAR, changed, delayed, drums, duet, transposed

STRANGERS = [duet(seed)[1] for seed in range(10, 14)]


def numbers(result):
    return [result.total, result.a_to_b, result.b_to_a, *result.bars]


def test_the_true_backing_ranks_first_and_the_unjudged_last(pair):
    tune, backing = pair
    ranking = rank(tune, [drums(), *STRANGERS, backing])
    totals = [verdict.flow.total for _, verdict in ranking]
    assert (ranking[0][0], ranking[-1][0]) == (5, 0)
    assert totals == sorted(totals, reverse=True)


def test_equal_candidates_keep_their_order(pair):
    tune, backing = pair
    ranking = rank(tune, [Song(), backing, drums(), backing, backing])
    assert [index for index, _ in ranking] == [1, 3, 4, 0, 2]


def test_a_verdict_agrees_with_a_single_call(pair):
    tune, backing = pair
    (verdict,) = judge(tune, [backing])
    assert numbers(verdict.flow) == pytest.approx(numbers(flow(tune, backing)), abs=1e-3)


def test_a_verdict_does_not_depend_on_the_rest_of_the_batch(pair):
    tune, backing = pair
    candidates = [backing.excerpt(1, 5), Song(), duet(20, bars=40)[1], *STRANGERS * 7, backing]
    for together, candidate in zip(judge(tune, candidates), candidates, strict=True):
        (alone,) = judge(tune, [candidate])
        assert numbers(together.flow) == pytest.approx(numbers(alone.flow), abs=1e-4)


def test_a_longer_candidate_is_cut_to_the_melody():
    tune, backing = duet(0, bars=24)
    short_tune = tune.excerpt(1, 8)
    assert judge(short_tune, [backing]) == judge(short_tune, [backing.excerpt(1, 8)])


def test_stopping_early_costs_a_good_candidate(pair):
    tune, backing = pair
    whole, half, quarter = judge(tune, [backing.excerpt(1, last) for last in (16, 8, 4)])
    assert whole.flow.total > half.flow.total > quarter.flow.total
    assert len(quarter.flow.bars) == 16


def test_stopping_early_does_not_hide_a_bad_candidate(pair):
    tune, backing = pair
    (short,) = judge(tune, [transposed(backing, 1).excerpt(1, 4)])
    assert short.flow.total == pytest.approx(np.mean(short.flow.bars[:4]), rel=0.15)
    assert short.flow.total < 0


def test_only_the_chosen_bars_count(pair):
    tune, backing = pair
    sour_start = changed(backing, lambda n: n.replace(pitch=n.pitch + (n.onset < 8 * BAR)))
    clean, sour = judge(tune, [backing, sour_start], bars=(9, 14))
    assert clean.bars == (9, 10, 11, 12, 13, 14)
    assert numbers(sour.flow) == pytest.approx(numbers(clean.flow), abs=1e-4)


def test_a_pickup_is_bar_zero(pair):
    tune, backing = pair
    (verdict,) = judge(replace(tune, pickup=QUARTER), [backing], bars=(1, 4))
    assert verdict.bars == (0, 1, 2, 3, 4)


def test_bars_that_the_melody_lacks_are_an_error():
    tune, backing = duet(0)
    with pytest.raises(ValueError, match="ends at bar 16"):
        judge(tune, [backing], bars=(9, 20))


@pytest.mark.parametrize(
    ("melody", "cause"),
    [(Song(), "silent"), (drums(), "drums"), (delayed(duet(0)[0], 10**6 * QUARTER), "too long")],
)
def test_a_melody_that_cannot_be_judged_is_explained_in_every_verdict(melody, cause):
    verdicts = judge(melody, STRANGERS)
    assert [cause in verdict.flow.reason for verdict in verdicts] == [True] * 4
    assert {(verdict.low, verdict.high, verdict.notes) for verdict in verdicts} == {
        (FLOOR, FLOOR, ())
    }


def test_no_candidates_make_an_empty_ranking():
    assert rank(duet(0)[0], []) == []


def test_the_range_holds_the_total_and_narrows_with_more_bars():
    tune, backing = duet(0, bars=96)
    few, many = (judge(tune, [backing], (1, last))[0] for last in (6, 96))
    assert few.low < few.flow.total < few.high
    assert many.high - many.low < (few.high - few.low) / 2


def test_a_wrong_note_is_named_as_the_worst_clash(pair):
    tune, backing = pair
    notes = tune.pitched
    wrong = np.arange(len(notes)) == notes.onset.searchsorted(10 * BAR)
    minor_ninth = 60 + (backing.pitched.cut(10 * BAR, 11 * BAR).pitch[0] + 1) % 12
    slipped = changed(tune, lambda n: n.replace(pitch=np.where(wrong, minor_ninth, n.pitch)))
    (verdict,) = judge(slipped, [backing], bars=(5, 16))
    worst = verdict.notes[-1]
    assert worst.bar == 11
    assert worst.bits < 0 < verdict.notes[0].bits


def test_credited_notes_are_notes_of_the_songs(pair):
    tune, backing = (delayed(side, 100) for side in pair)  # a little off the grid
    for verdict, candidate in zip(
        judge(tune, [backing, STRANGERS[0]], (3, 12)), [backing, STRANGERS[0]], strict=True
    ):
        assert 3 <= len(verdict.notes) <= 6
        for credit in verdict.notes:
            notes = (tune if credit.side == "melody" else candidate).pitched
            written = zip(notes.onset, notes.duration, notes.pitch, strict=True)
            assert (credit.onset, credit.duration, credit.pitch) in written
            assert credit.bar == credit.onset // BAR + 1


def test_verdicts_are_plain_json(pair):
    tune, backing = pair
    for verdict in judge(tune, [backing, Song()]):
        stored = json.loads(json.dumps(asdict(verdict), allow_nan=False))
        assert stored["flow"]["total"] == verdict.flow.total


def test_one_changed_note_is_too_close_to_call_and_a_stranger_is_not(pair):
    tune, backing = pair
    nearly = changed(backing, lambda notes: notes[np.arange(len(notes)) != 50])
    true, near, far = judge(tune, [backing, nearly, STRANGERS[0]])
    assert [too_close(true, other) for other in (true, near, far)] == [True, True, False]
    assert [too_close(other, true) for other in (near, far)] == [True, False]


def test_an_unjudged_candidate_is_close_only_to_another():
    tune, backing = duet(0)
    true, silent, drummed = judge(tune, [backing, Song(), drums()])
    assert too_close(silent, drummed)
    assert not too_close(true, silent)


def test_verdicts_on_different_bars_cannot_be_compared():
    tune, backing = duet(0)
    with pytest.raises(ValueError, match="different bars"):
        too_close(*judge(tune, [backing], (1, 8)), *judge(tune, [backing], (9, 16)))

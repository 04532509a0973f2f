import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from music import QUARTER, Notes, Part, Song
from scoring import paper
from scoring.paper import algorithm, model
from scoring.paper.events import FIELDS
from scoring.paper.transformer import EVENTS_AT_ONCE
from tests.support.songs import waltz


def noodling(count, seed, program=0):
    rng = np.random.default_rng(seed)
    onsets = rng.integers(3, size=count).cumsum() * QUARTER // 2
    notes = Notes(onsets, rng.integers(1, 5, count) * QUARTER // 2, rng.integers(40, 80, count))
    return Song((Part("", notes, program),))


@torch.inference_mode()
def literally(events):
    """Lines 5 to 10 of Algorithm 1, sharing nothing with the estimator but the transformer."""
    transformer = model.load().transformer
    entropies = []
    for end in range(events[:, 0].tolist().index(2) + 1, len(events)):
        start = torch.tensor(events[max(end - transformer.settings.context, 0) : end])
        probs = [logs[-1].exp() for logs in transformer.predict(transformer(start))]
        entropies.append([float(-(p * p.log2()).nansum()) for p in probs])
    return np.mean(entropies, axis=0)


@pytest.mark.parametrize("notes", [20, 150], ids=["within the context", "longer than it"])
def test_one_pass_for_each_stream_equals_one_for_each_event(notes):
    a, b = noodling(notes, seed=1, program=73), noodling(notes, seed=2)
    streams = algorithm.streams(a, b)
    assert (len(streams[2]) > model.load().transformer.settings.context) == (notes == 150)
    x, y, xy = map(literally, streams)
    estimate = paper.estimate(a, b)
    assert estimate.flow == pytest.approx(dict(zip(FIELDS, x + y - xy, strict=True)), abs=1e-4)
    assert estimate.total == pytest.approx((x + y - xy).sum(), abs=1e-4)


def test_a_whole_movement_agrees_with_the_loop_to_its_end():
    transformer = model.load().transformer
    events, _, _ = algorithm.streams(noodling(EVENTS_AT_ONCE + 300, seed=3), waltz())
    rows = algorithm.predicting(events)
    some = [0, 1000, *range(EVENTS_AT_ONCE - 4, EVENTS_AT_ONCE + 2), -1]
    expected = algorithm.as_written(transformer, events, rows[some])
    assert algorithm.in_one_pass(transformer, events)[some] == pytest.approx(expected, abs=1e-3)


def test_streams_laid_end_to_end_do_not_hear_each_other():
    x, y, _ = map(torch.tensor, algorithm.streams(noodling(50, seed=4), noodling(90, seed=5)))
    transformer = model.load().transformer
    torch.testing.assert_close(
        transformer(torch.cat([x, y]))[len(x) :], transformer(y), atol=1e-3, rtol=0
    )


def test_a_waltz_is_more_predictable_than_random_notes():
    estimate = paper.estimate(waltz().only(1), noodling(60, seed=6))
    assert estimate.entropy_a["pitch"] < estimate.entropy_b["pitch"] - 1


@pytest.mark.parametrize("parts", [(), (replace(waltz().parts[1], drums=True),)])
def test_a_side_without_pitches_is_refused(parts):
    with pytest.raises(ValueError, match="no pitched notes"):
        paper.estimate(waltz(), Song(parts))


def test_a_file_that_is_not_weights_is_refused_by_name(tmp_path):
    (tmp_path / "list.txt").write_text("milk, eggs")
    with pytest.raises(ValueError, match=r"list\.txt does not hold weights"):
        paper.estimate(waltz(), waltz(), tmp_path / "list.txt")
    with pytest.raises(ValueError, match="no weights file"):
        paper.estimate(waltz(), waltz(), tmp_path / "missing")


def test_the_shipped_weights_are_small():
    assert model.SHIPPED.stat().st_size < 6_000_000


def test_importing_the_package_leaves_torch_unloaded():
    script = "import sys, scoring.paper; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"

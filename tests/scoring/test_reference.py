import numpy as np
import pytest
import safetensors.numpy

from scoring import flow, landmarks, standing
from tests.support.duets import duet


def test_the_landmarks_come_in_order_with_zero_between_the_kinds():
    marks = landmarks()
    assert marks.low < marks.mismatched < 0 < marks.true < marks.high


def test_a_landmark_is_the_median_of_its_kind():
    marks = landmarks()
    assert standing(marks.true).above_true == pytest.approx(0.5, abs=0.01)
    assert standing(marks.mismatched).above_mismatched == pytest.approx(0.5, abs=0.01)


def test_the_words_follow_the_score():
    marks = landmarks()
    words = [standing(total).words for total in (marks.low, marks.mismatched, marks.high)]
    assert words == ["Pulling apart", "Talking past each other", "In close conversation"]


def test_missing_weights_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("MOTET_WEIGHTS", str(tmp_path / "gone.safetensors"))
    with pytest.raises(ValueError, match=r"no weights file at .*gone"):
        flow(*duet(0))


@pytest.mark.parametrize("content", [b"text", safetensors.numpy.save({"other": np.zeros(3)})])
def test_a_file_that_is_not_flow_weights_is_refused(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(ValueError, match="does not hold flow weights"):
        flow(*duet(0), weights=tmp_path / "other")

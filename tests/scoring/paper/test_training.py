import pytest
import torch

import music
from scoring import paper
from scoring.paper import training
from scoring.paper.training import batches, run
from tests.support.songs import waltz


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "EVENTS", 100)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "scores").mkdir()
    music.write(waltz(), tmp_path / "scores/waltz.mid")
    return tmp_path / "scores"


@pytest.fixture
def train(folder, tmp_path):
    def train(name="weights", steps=4, progress=False, **options):
        training.train(folder, tmp_path / name, steps, progress=progress, **options)
        return (tmp_path / name).read_bytes()

    return train


@pytest.fixture
def interrupted(train, monkeypatch):
    """A run of four steps that was stopped in its third."""
    draw, calls = batches.draw, iter(range(4))

    def draw_until_stopped(*arguments):
        if next(calls) == 2:
            raise KeyboardInterrupt
        return draw(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(run, "SAVE_EVERY", 2)
        patch.setattr(batches, "draw", draw_until_stopped)
        with pytest.raises(KeyboardInterrupt):
            train()


def test_the_seed_decides_the_weights(train):
    assert train("first") == train("second") != train("third", seed=1)


def test_training_makes_the_music_less_surprising(train, tmp_path):
    def entropy(steps):
        train(steps=steps)
        estimate = paper.estimate(waltz().only(0), waltz().only(1), tmp_path / "weights")
        return sum(estimate.entropy_merged.values())

    assert entropy(40) < entropy(1) - 5


def test_a_stopped_run_resumes_to_the_same_weights(train, interrupted, tmp_path, capsys):
    resumed = train(progress=True)
    progress = capsys.readouterr().err
    assert "2/4" in progress
    assert "0/4" not in progress
    assert resumed == train("unbroken")
    assert not list(tmp_path.glob("*.checkpoint*"))


def test_a_checkpoint_of_another_run_is_refused(train, interrupted):
    with pytest.raises(ValueError, match="other seed"):
        train(seed=1)


def test_a_damaged_checkpoint_is_refused(train, tmp_path):
    (tmp_path / "weights.checkpoint").write_text("milk, eggs")
    with pytest.raises(ValueError, match="not a checkpoint"):
        train()


def test_the_dev_split_is_not_trained_on(train, folder):
    alone = train("alone")
    music.write(waltz().excerpt(2, 8), folder / "other.mid")
    assert train("both") != alone
    (folder / "index.csv").write_text("file,split\nwaltz.mid,train\nother.mid,dev\n")
    assert train("indexed") == alone


def test_an_unreadable_file_is_named_and_skipped(train, folder, capsys):
    (folder / "list.txt").write_text("milk, eggs")
    train(progress=True)
    assert "Skipped list.txt" in capsys.readouterr().err


def test_solos_are_too_little_to_train_on(train, folder):
    music.write(waltz().only(0), folder / "waltz.mid")
    with pytest.raises(ValueError, match="two pitched parts"):
        train()


def test_bf16_is_used_only_where_the_processor_has_it(train, monkeypatch, tmp_path):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": False})
    assert b"torch.float32" in train("full", steps=2)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": True})
    assert b"torch.bfloat16" in train("half", steps=2)
    full, half = (paper.estimate(waltz(), waltz(), tmp_path / name) for name in ("full", "half"))
    assert 0 < abs(half.total - full.total) < 0.1


def test_cuda_is_refused_where_there_is_none(train, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(ValueError, match="no CUDA"):
        train(device="cuda")

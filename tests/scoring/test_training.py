import shutil

import pytest
import torch

import music
from scoring import flow, landmarks
from scoring.training import objective, train
from tests.support.duets import drums, duet, joined, transposed

STEPS = 6


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Twelve duets, some in a folder of their own, and two files that are of no use."""
    root = tmp_path_factory.mktemp("scores")
    (root / "more").mkdir()
    for seed in range(12):
        music.write(joined(*duet(100 + seed)), root / ("more" if seed % 2 else "") / f"{seed}.mid")
    music.write(drums(), root / "drums.mid")
    (root / "notes.txt").write_text("Not a score.")
    return root


@pytest.fixture(scope="module")
def unbroken(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("run") / "weights"
    train(folder, out, STEPS, progress=False)
    return out.read_bytes()


@pytest.fixture
def stopped(folder, tmp_path, monkeypatch):
    """The output path of a run that was interrupted in its fourth step."""
    surprise, calls = objective.surprise, iter(range(STEPS))

    def interrupted(*arguments):
        if next(calls) == 3:
            raise KeyboardInterrupt
        return surprise(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(objective, "surprise", interrupted)
        with pytest.raises(KeyboardInterrupt):
            train(folder, tmp_path / "weights", STEPS, progress=False)
    return tmp_path / "weights"


def test_a_short_run_on_a_plain_folder_learns_which_parts_belong_together(folder, tmp_path):
    out = tmp_path / "weights"
    report = train(folder, out, steps=60, progress=False)
    assert (report.pieces, report.held_out) == ({"all": 10}, 2)
    assert [line.split(":")[0] for line in report.skipped] == ["notes.txt"]
    assert report.bits_together < report.bits_alone
    assert report.separation > 0.9
    tune, backing = duet(0)
    assert flow(tune, backing, out).total > flow(tune, duet(1)[1], out).total
    assert landmarks(out) != landmarks()


def test_another_seed_gives_other_weights(folder, tmp_path, unbroken):
    train(folder, tmp_path / "weights", STEPS, seed=1, progress=False)
    assert len(unbroken) > 10_000
    assert (tmp_path / "weights").read_bytes()[-10_000:] != unbroken[-10_000:]


def test_a_stopped_run_goes_on_to_the_very_same_weights(folder, stopped, unbroken, capsys):
    train(folder, stopped, STEPS)
    shown = capsys.readouterr().err
    assert [f" {done}/{STEPS} " in shown for done in (0, 3, STEPS)] == [False, True, True]
    assert stopped.read_bytes() == unbroken
    assert list(stopped.parent.iterdir()) == [stopped]


def test_another_runs_checkpoint_is_neither_used_nor_lost(folder, stopped):
    with pytest.raises(ValueError, match="other scores, steps or seed"):
        train(folder, stopped, STEPS, seed=1, progress=False)
    assert stopped.with_suffix(".checkpoint").exists()


def test_a_damaged_checkpoint_is_named(folder, tmp_path):
    (tmp_path / "weights.checkpoint").write_text("half a file")
    with pytest.raises(ValueError, match=r"weights\.checkpoint is damaged"):
        train(folder, tmp_path / "weights", STEPS, progress=False)


def test_with_an_index_only_the_train_split_is_read(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "scores")
    scores = sorted(path.relative_to(copy).as_posix() for path in copy.rglob("[0-9]*.mid"))
    rows = [f"duets,{name},{'train' if place else 'dev'}" for place, name in enumerate(scores)]
    (copy / "index.csv").write_text("\n".join(["set,file,split", *rows]))
    report = train(copy, tmp_path / "weights", steps=1, progress=False)
    assert (report.pieces, report.held_out, report.skipped) == ({"duets": 9}, 2, ())


def test_too_few_pieces_are_refused(folder, tmp_path):
    with pytest.raises(ValueError, match=r"too little to train on.* has 6 pieces"):
        train(folder / "more", tmp_path / "weights", progress=False)


def test_pieces_whose_parts_only_double_each_other_are_refused(tmp_path):
    for seed in range(10):
        tune, _ = duet(seed, bars=8)
        music.write(joined(tune, transposed(tune, -12)), tmp_path / f"{seed}.mid")
    with pytest.raises(ValueError, match="two different parts"):
        train(tmp_path, tmp_path / "weights", progress=False)


def test_a_place_that_cannot_be_written_is_refused_at_once(folder, tmp_path):
    with pytest.raises(ValueError, match="cannot write"):
        train(folder, tmp_path / "nowhere" / "weights", progress=False)


def test_cuda_is_refused_where_there_is_none(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(ValueError, match="no cuda device"):
        train(folder, tmp_path / "weights", device="cuda", progress=False)

import json
from dataclasses import asdict

import pytest
from click.testing import CliRunner

import music
from motet.cli import motet
from scoring import paper
from tests.support.songs import waltz


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    music.write(waltz(), tmp_path / "waltz.mid")
    return lambda line: CliRunner().invoke(motet, line, catch_exceptions=False)


def test_score_agrees_with_the_library(run):
    result = json.loads(run("score waltz.mid --estimator paper --json").stdout)
    pair = waltz().only(0), waltz().only(1)
    assert result == asdict(paper.estimate(*pair)) | {"fields": asdict(paper.fields(*pair))}


def test_score_prints_a_row_for_each_field(run):
    rows = run("score waltz.mid --estimator paper").stdout.splitlines()[2:8]
    fields = [row.split()[0] for row in rows]
    assert fields == ["type", "beat", "position", "pitch", "duration", "instrument"]


def test_score_uses_the_weights_that_train_wrote(run, monkeypatch):
    shipped = run("score waltz.mid --estimator paper").stdout
    assert "MOTET_PAPER_WEIGHTS" in run("train . --estimator paper --steps 1").stdout
    monkeypatch.setenv("MOTET_PAPER_WEIGHTS", "paper.safetensors")
    trained = run("score waltz.mid --estimator paper")
    assert trained.exit_code == 0
    assert trained.stdout != shipped

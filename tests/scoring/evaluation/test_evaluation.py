import json
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner

import music
from motet.cli import motet
from music import QUARTER, Metre, Notes, Part, Song
from scoring import evaluation
from scoring.evaluation import passages
from scoring.evaluation.continuations import continuations, markov
from scoring.evaluation.measures import MEASURES, consonance
from tests.support.songs import waltz


def long_waltz(semitones=0):
    parts = []
    for part in waltz().parts:
        twice = Notes.join([part.notes, part.notes.replace(onset=part.notes.onset + 24 * QUARTER)])
        parts.append(Part(part.name, twice.transposed(semitones), part.program))
    return Song(tuple(parts), metres=(Metre(0, 3, 4),))


@pytest.fixture
def folder(tmp_path):
    """The same waltz in two keys a semitone apart, so that every mismatch clashes."""
    (tmp_path / "scores").mkdir()
    for semitones in (0, 1):
        music.write(long_waltz(semitones), tmp_path / f"scores/{semitones}.mid")
    return tmp_path / "scores"


def run(*arguments):
    return CliRunner().invoke(motet, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def test_the_command_writes_tables_json_and_plots(folder, tmp_path):
    out = tmp_path / "new/results"
    result = run(folder, "-o", out, "--pairs", 4)
    page, summary = (out / "results.md").read_text(), json.loads((out / "results.json").read_text())
    assert page in result.stdout
    assert "Scoring" in result.stderr
    assert (summary["pairs"], summary["prompts"]) == ({"all": 4}, 1)
    for name in ("Consonance", "Default: flow score", "Fields: pitch"):
        assert summary["measures"][name]["auc"] == 1
    for plot in ("pairs.svg", "track-order.svg", "self-enhancement.svg"):
        assert f"({plot})" in page
        assert "Paper: pitch" in "".join(ElementTree.parse(out / plot).getroot().itertext())


def test_the_seed_decides_the_results(folder):
    first, again, other = (
        evaluation.summarise(evaluation.evaluate(folder, 2, seed, progress=False)).measures
        for seed in (0, 0, 1)
    )
    assert first == again != other


def test_an_index_confines_it_to_the_dev_split(folder):
    rows = ["set,file,split", "a,0.mid,dev", "b,1.mid,dev", "c,0.mid,train"]
    (folder / "index.csv").write_text("\n".join(rows))
    assert evaluation.evaluate(folder, 1, progress=False).sets == ("a", "b")


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        ("file,split\n0.mid,dev\n1.mid,train", "two pieces"),
        ("file,split\n0.mid,train", "no file in the dev split"),
        ("title\nWaltz", "columns"),
    ],
)
def test_a_folder_that_will_not_do_is_refused_with_the_cause(folder, tmp_path, index, cause):
    (folder / "index.csv").write_text(index)
    result = run(folder, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert cause in result.stderr.splitlines()[-1]


def test_the_figures_follow_from_the_scores():
    def scores(*values):
        return np.repeat(np.array(values, dtype=float)[..., None], len(MEASURES), axis=-1)

    results = evaluation.Results(
        seed=0,
        sets=("a", "a", "b"),
        true=scores(3, 1, np.nan),
        mismatched=scores(1, 0, -4),
        swapped=scores(3, 3, np.nan),
        continued=scores([2, 1, 3], [2, 0, 2]),
    )
    figures = evaluation.summarise(results).measures["Consonance"]
    assert (figures.true, figures.mismatched, figures.unjudged) == (2, -1, 1)
    assert (figures.auc_by_set, figures.auc) == ({"a": 0.875, "b": 0}, 0.4375)
    assert figures.order_mse == 2
    assert figures.continuations == {"transformer": 2, "Markov": 0.5, "human": 2.5}
    assert figures.transformer_beats == {"Markov": 1, "human": 0.25}


def test_consonance_is_the_share_of_time_in_consonant_intervals():
    held = Song((Part("", Notes([0], 4 * QUARTER, 48)),))
    third_then_second = Song((Part("", Notes([0, 3 * QUARTER], [3 * QUARTER, QUARTER], [64, 62])),))
    assert consonance(held, third_then_second) == 0.75


def test_the_three_continuations_differ_and_fill_the_same_bars():
    rng = np.random.default_rng(0)
    (passage,) = passages.draw("waltz", [long_waltz()], 1, rng)
    transformer, chain, human = songs = continuations(passage, rng)
    assert human.pitched == passage.continuation.pitched
    assert len({transformer.pitched, chain.pitched, human.pitched}) == 3
    for song in songs:
        assert [part.program for part in song.parts if len(part.notes)] == [53, 0]
        assert 19 * QUARTER < song.end <= 23 * QUARTER


def test_the_markov_chain_makes_only_moves_that_it_has_seen():
    example = np.array([[12 * beat, 12, 60 + beat % 3, 0] for beat in range(7)])
    made = markov([example], example[:1], 120, np.random.default_rng(0))
    assert made[:, 2].tolist() == [60, 61, 62] * 3 + [60]

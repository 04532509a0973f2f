import json
import subprocess

import pytest

import music
import scoring
from tests.support.server import MOTET
from tests.support.songs import notes_of, waltz


@pytest.fixture
def motet(tmp_path):
    """Runs the installed command in a folder that holds waltz.mid and list.txt."""
    music.write(waltz(), tmp_path / "waltz.mid")
    (tmp_path / "list.txt").write_text("milk, eggs")

    def run(line):
        return subprocess.run([MOTET, *line.split()], cwd=tmp_path, capture_output=True, text=True)

    return run


def test_inspect_gives_a_line_per_file_and_goes_on_past_a_bad_one(motet):
    run = motet("inspect list.txt waltz.mid --json")
    bad, good = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, set(bad)) == (1, {"file", "error"})
    assert [(part["name"], part["drums"]) for part in good["parts"]] == [
        ("Flute", False),
        ("Piano", False),
    ]
    assert good["parts"][0]["notes"][:2] == [[0, 1, 71], [1, 1, 74]]


def test_inspect_sums_a_file_up(motet):
    assert "8 bars of 3/4, G major; Flute (lead, 22 notes)" in motet("inspect waltz.mid").stdout


@pytest.mark.parametrize("ending", ["mid", "musicxml", "json"])
def test_convert_keeps_the_notes(motet, tmp_path, ending):
    assert motet(f"convert waltz.mid out.{ending}").returncode == 0
    assert notes_of(music.read(tmp_path / f"out.{ending}")) == notes_of(waltz())


def test_mixing_a_song_with_itself_gives_it_back(motet, tmp_path):
    slots = " ".join(f"--{kind} waltz.mid" for kind in ("melody", "rhythm", "harmony", "texture"))
    motet(f"mix {slots} -o out.mid")
    assert notes_of(music.read(tmp_path / "out.mid")) == notes_of(waltz())


def test_mix_takes_starters_and_bars_and_puts_the_lead_first(motet, tmp_path):
    motet("mix --melody waltz.mid:1-4 --rhythm waltz.mid:1-4 --texture k545:1-4 -o out.mid")
    lead, *backing = music.read(tmp_path / "out.mid").parts
    assert notes_of(music.Song((lead,))) == notes_of(waltz().excerpt(1, 4).only(0))
    assert backing


def test_score_agrees_with_the_library_for_one_file_or_two(motet, tmp_path):
    tune, backing = waltz().only(0), waltz().only(1)
    music.write(tune, tmp_path / "tune.mid")
    music.write(backing, tmp_path / "backing.mid")
    for sources in ("waltz.mid", "tune.mid backing.mid"):
        result = json.loads(motet(f"score {sources} --json").stdout)
        assert result["total"] == pytest.approx(scoring.flow(tune, backing).total, abs=1e-4)
        assert len(result["bars"]) == 8


def test_score_parts_a_solo_pianos_tune_from_its_accompaniment(motet):
    assert json.loads(motet("score k545 --json").stdout)["total"] > 0


def test_score_explains_what_it_cannot_judge(motet):
    assert motet("score happy-birthday").stdout.startswith("Not enough to judge.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert missing.mid out.mid", "missing.mid"),
        ("convert waltz.mid out.mp3", ".musicxml"),
        ("convert waltz.mid nowhere/out.mid", "nowhere"),
        ("mix --melody list.txt -o out.mid", "list.txt"),
        ("mix --melody waltz.mid:7-20 -o out.mid", "ends at bar 8"),
        ("mix --melody happy-birthdy -o out.mid", "happy-birthday"),
        ("mix -o out.mid", "at least one fragment"),
        ("mix --melody waltz.mid", "--out"),
        ("score waltz.mid --parts 1 3", "parts 1 to 2"),
        ("train .", "piece"),
        ("sing", "sing"),
    ],
)
def test_an_error_is_one_plain_line_that_names_the_cause(motet, line, cause):
    run = motet(line)
    assert run.returncode != 0
    assert len(run.stderr.splitlines()) == 1
    assert cause in run.stderr

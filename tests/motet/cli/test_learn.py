import json
import subprocess

import pytest

import music
from lattice import names, rules
from tests.lattice.names.samples import chorale_songs
from tests.support.server import MOTET
from tests.support.songs import waltz

KEYS = sorted(["bwv269", "bwv347", "bwv153.1", "bwv86.6", "bwv267", "bwv281"])


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Has a folder of chorales, one with a single short piece, and an empty one."""
    home = tmp_path_factory.mktemp("learn")
    for name in ("hymns", "little", "empty"):
        (home / name).mkdir()
    for key in KEYS:
        music.write(chorale_songs()[key], home / "hymns" / f"{key}.mid")
    (home / "hymns" / "list.txt").write_text("milk, eggs")
    (home / "hymns" / ".hidden").write_text("not music")
    music.write(waltz(), home / "little" / "waltz.mid")
    return home


@pytest.fixture
def learn(home):
    def run(line):
        command = [MOTET, "learn", *line.split()]
        return subprocess.run(command, cwd=home, capture_output=True, text=True)

    return run


def test_the_trace_is_the_one_that_the_site_learns(learn, home):
    songs = (music.read(home / "hymns" / f"{key}.mid") for key in KEYS)
    collection = rules.collect(map(rules.slice_song, songs))
    book = rules.Rulebook.start(collection, rules.Settings(rules=4, tolerance=0.01))
    book = next(book for book in rules.study(collection, book) if book.ready)

    printed = json.loads(learn("hymns --rules 4 --tolerance 0.01 --json").stdout)["rules"]
    assert [(f"{rule['voices']}.{rule['feature']}", rule["words"]) for rule in printed] == [
        (rule.id, names.describe(collection, rule.id).sentence) for rule in book.trace.rules
    ]
    assert [figure for rule in printed for figure in (rule["gap"], rule["kl"])] == pytest.approx(
        [figure for rule in book.trace.rules for figure in (rule.gap, rule.kl)], abs=1e-4
    )


def test_a_file_that_cannot_be_read_is_named_and_skipped(learn):
    run = learn("hymns --rules 1")
    assert run.returncode == 0
    assert run.stdout.startswith("hymns: 6 pieces")
    assert "1  Order of the voices" in run.stdout
    (complaint,) = run.stderr.splitlines()
    assert complaint.startswith("motet: list.txt: ")


def test_exports_and_the_students_passage_are_written(learn, home):
    learn("hymns --rules 2 -n 2 --voices 2 --seed 9 -o t.csv -o t.json --write s.mid --bars 4")
    stored, passage = json.loads((home / "t.json").read_text()), music.read(home / "s.mid")
    assert (stored["corpus"]["voices"], stored["settings"]["seed"]) == ("SB", 9)
    assert len((home / "t.csv").read_text().splitlines()) == 1 + len(stored["rules"])
    assert (len(passage.parts), len(passage.bars)) == (2, 4)


def test_a_histogram_can_be_exported_instead(learn, home):
    learn("hymns --rules 1 --voices 1 --histogram S.mod12 -o h.json")
    assert len(json.loads((home / "h.json").read_text())["histogram"]["bars"]) == 12


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("little", "too little music"),
        ("empty", "no scores"),
        ("nowhere", "does not exist"),
        ("hymns --rules 0", "rules must lie between"),
        ("hymns --tolerance nan", "tolerance must lie between"),
        ("hymns -o trace.pdf", "must end in .csv"),
        ("hymns --write nowhere/song.mid", "no folder called nowhere"),
        ("hymns --histogram X -o h.csv", "must start with voices"),
    ],
)
def test_a_problem_is_one_line(learn, line, cause):
    run = learn(line)
    assert (run.returncode > 0, run.stdout, len(run.stderr.splitlines())) == (True, "", 1)
    assert cause in run.stderr

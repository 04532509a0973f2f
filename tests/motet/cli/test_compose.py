import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import music
from motet.cli import motet


def compose(*args):
    return CliRunner().invoke(motet, ["compose", *map(str, args)])


def test_the_json_and_the_file_hold_the_same_notes(tmp_path):
    out = tmp_path / "tune.mid"
    result = compose("--seed", "C#4 D#4 G4", "--notes", 40, "--json", "-o", out)
    notes, saved = json.loads(result.stdout)["notes"], music.read(out).pitched
    assert len(notes) == 40
    assert [note["pitch"] for note in notes] == saved.pitch.tolist()
    assert [note["onset"] for note in notes] == (saved.onset / music.QUARTER).tolist()
    assert all(note["nominees"][note["nominated_by"]] == note["pitch"] for note in notes)


def test_a_preset_is_the_same_as_its_settings():
    start = "--seed", "C#4 D#4 G4", "--notes", 16
    changed = compose(*start, "--preset", "paper", "--set", "continuity_range=2").stdout
    assert changed == compose(*start, "--preset", "figure-5").stdout
    assert changed != compose(*start, "--preset", "paper").stdout


def test_it_learns_from_a_song():
    assert compose("--song", "twinkle:1-4", "--bars", 8).stdout.startswith("C5 C5 G5 G5 A5 A5 G5:2")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], "either --seed"),
        (["--seed", "C4 Q"], "“Q” is not a note"),
        (["--seed", "C4", "--notes", 0], "from 1 to 100,000 notes"),
        (["--seed", "C4", "--set", "pitch_vigilance=3"], "pitch_vigilance"),
        (["--seed", "C4", "--preset", "figure-9"], "no preset figure-9"),
    ],
)
def test_a_mistake_is_named(args, words):
    result = compose(*args)
    assert result.exit_code
    assert words in result.stderr


def test_composing_does_not_load_torch():
    script = (
        "import sys; from motet.cli import motet;"
        "motet(['compose', '--seed', 'C4'], standalone_mode=False);"
        "sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)

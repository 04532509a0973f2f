import numpy as np
import pytest
from click.testing import CliRunner

import music
from composer.art.spelling import parse_key
from lattice.fragments import KINDS
from motet.cli.mix import mix
from music.analysis.timing.simulation import without_click
from music.starters import STARTERS
from tests.support.songs import hymn_files


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda options: CliRunner().invoke(mix, [*options.split(), "-o", "out.mid"])


def test_all_nine_fragments_give_back_a_groove(run):
    run(" ".join(f"--{kind} night-bus" for kind in KINDS))
    own = music.read_bytes(music.encode(STARTERS["night-bus"].load(), "midi"), "own.mid")
    assert [part.notes for part in music.read("out.mid").parts] == [p.notes for p in own.parts]


def test_the_key_metre_length_and_tempo_can_be_set(run):
    said = run(
        "--melody twinkle --drums night-bus --key F#m --metre 6/8 --bars 5 --tempo 90"
    ).output
    song = music.read("out.mid")
    assert said.startswith("Wrote out.mid: 5 bars in F♯ minor.")
    assert (str(song.main_metre), len(song.bars), round(song.tempos[0].qpm)) == ("6/8", 5, 90)


def test_the_priority_says_which_gives_way(run):
    slots = "--melody twinkle --harmony night-bus"
    assert "to fit the tune" in run(slots).output
    assert "bent to fit the chord" in run(f"{slots} --priority harmony,melody").output


def test_a_folder_of_scores_is_a_style(run, tmp_path):
    (tmp_path / "hymns").mkdir()
    for name, data in hymn_files(5).items():
        music.write(music.read_bytes(data, name).only(0), tmp_path / "hymns" / name)
    tunes = []
    for style in ("", "--style hymns"):
        assert run(f"--rhythm twinkle --harmony twinkle {style}").exit_code == 0
        tunes.append(music.read("out.mid").parts[0].notes.pitch.tolist())
    assert tunes[0] != tunes[1]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("bb", "B♭ major"),
        ("bm", "B minor"),
        ("A minor", "A minor"),
        ("CM", "C major"),
        ("G#", "A♭ major"),
    ],
)
def test_keys_are_read_as_people_type_them(text, key):
    assert str(parse_key(text)) == key


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--key H", "--key: “H” is not a key"),
        ("--metre 4/5", "--metre: “4/5” is not a metre"),
        ("--priority tune", "'tune' is not a kind of fragment"),
        ("--bars 0", "1 to 4,096 bars"),
        ("--style nowhere", "a style is a folder of scores"),
    ],
)
def test_a_bad_option_is_named(run, option, message):
    result = run(f"--melody twinkle {option}")
    assert result.exit_code
    assert message in result.output


def test_a_take_without_a_click_is_put_in_bars_unless_told_otherwise(run):
    take = without_click(STARTERS["minuet"].load(), np.random.default_rng(0), rubato=0.6).song
    music.write(take, "take.mid")
    for timing, metre in (("auto", "3/4"), ("half", "6/8"), ("stored", "4/4")):
        result = run(f"--melody take.mid --rhythm take.mid --timing {timing}")
        assert str(music.read("out.mid").main_metre) == metre
        assert result.stderr.count(f"It was heard in {metre}") == (timing != "stored")
    assert "'fast' is not one of auto" in run("--melody take.mid --timing fast").output

"""Small awkward files, each with its right answer in expected.json."""

import json
from pathlib import Path

import pytest

import music
from tests.support.files import rows

FOLDER = Path(__file__).parents[2] / "files"
ANSWERS = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
READABLE = [name for name, answer in ANSWERS.items() if not answer.get("refuse")]


@pytest.mark.parametrize("name", READABLE)
def test_a_file_gives_its_known_notes(name):
    song, answer = music.read(FOLDER / name), ANSWERS[name]
    notes = song.pitched.cut(song.pitched.onset[0], song.end)
    assert rows(notes) == [pytest.approx(note, abs=0.005) for note in sorted(answer["notes"])]
    assert sum(not part.drums for part in song.parts) == answer["parts"]
    assert sum(len(part.notes) for part in song.parts if part.drums) == answer["drum_notes"]


@pytest.mark.parametrize("name", sorted(set(ANSWERS) - set(READABLE)))
def test_a_file_without_music_is_refused(name):
    with pytest.raises(music.ReadError):
        music.read(FOLDER / name)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["two_voices.abc", "duet_with_dynamics.krn", "tuplets.musicxml"])
@pytest.mark.parametrize("title", ["Café", "Für Elise", "Sí Bheag, l’été"])
def test_encoding_and_line_ends_change_neither_notes_nor_title(title, name, encoding, ending):
    text = (FOLDER / name).read_text().replace("Duet", title).replace("Exercise", title)
    song = music.read_bytes(text.replace("\n", ending).encode(encoding))
    assert (song.title, song.parts) == (title, music.read(FOLDER / name).parts)


@pytest.mark.parametrize(
    ("encoding", "title"), [("iso-8859-2", "Dvořák"), ("windows-1251", "Калинка"), ("utf-8", "B♭")]
)
def test_a_file_may_declare_any_encoding(encoding, title):
    text = f"%%abc-charset: {encoding}\nX:1\nT:{title}\nK:C\nCDEF|"
    assert music.read_bytes(text.encode(encoding)).title == title


@pytest.mark.parametrize(
    ("name", "remarks"),
    [
        ("type0_band.mid", ""),
        ("trailing_bytes.mid", ""),
        ("piano_two_staves.musicxml", ""),
        ("last_note_never_released.mid", "1 note was never released, so its length is a guess."),
        ("repeat_with_endings.musicxml", "1 repeat or jump is not played out."),
        ("jig_with_repeat.abc", "1 repeat or jump is not played out."),
        ("duet_with_dynamics.krn", "1 column that holds no notes, such as dynamics, was left out."),
    ],
)
def test_a_file_says_what_was_left_out_or_guessed(name, remarks):
    assert " ".join(music.read(FOLDER / name).remarks) == remarks


def test_a_file_is_known_by_its_content_and_not_its_name():
    assert music.read_bytes((FOLDER / "two_voices.abc").read_bytes(), "x.mid").title == "Duet"

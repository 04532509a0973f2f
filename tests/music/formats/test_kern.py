import pytest

import music
from music import QUARTER, KeySignature
from tests.support.files import parse, rows


def kern(text):
    """Semicolons followed by a space end lines, and commas separate columns."""
    return parse(text.replace("; ", "\n").replace(",", "\t"))


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("**kern; 0CC#; 4..b-; 3%2ccn", [(0, 8, 37), (8, 1.75, 70), (9.75, 2.667, 72)]),
        ("**kern; 8qd; 4c; 4ddr; 12e", [(0, 1, 60), (2, 0.333, 64)]),
        ("**kern; [4c 4e; 4c_; 4c] g", [(0, 1, 64), (0, 3, 60), (2, 1, 67)]),
        ("**kern,**text; 2c,face; .,bad; 4d,.", [(0, 2, 60), (2, 1, 62)]),
        (
            "**kern; *^; 2c,4e; *,*^; .,4f,4a; *v,*v,*v; 4d",
            [(0, 1, 64), (0, 2, 60), (1, 1, 65), (1, 1, 69), (2, 1, 62)],
        ),
        ("**kern; *^; *S/ossia,*S/sic; 4e,4c; *v,*v; 4d", [(0, 1, 60), (1, 1, 62)]),
        ("**kern; *^; *S/sic,*S/ossia; 4c,4e; *S-,*S-; 4r,4d", [(0, 1, 60), (1, 1, 62)]),
        ("**kern; *>A1; [1c; =:|!; *>A2; 1c]", [(0, 4, 60), (4, 4, 60)]),
        ("**kern; *>A1; [1c; =; *>A2; 1c]", [(0, 8, 60)]),
        ("**kern,**text; 4c,a; *x,*x; a,4d", [(0, 1, 60), (1, 1, 62)]),
        (
            "**kern; 4c; *+; *,**kern; 4d,4f; *-,*; 4g",
            [(0, 1, 60), (1, 1, 62), (1, 1, 65), (2, 1, 67)],
        ),
    ],
)
def test_spines_give_their_notes(text, notes):
    assert rows(kern(text).pitched) == notes


def test_parts_run_from_the_top_and_a_keyboard_is_one():
    song = kern("**kern,**kern,**kern; *Ipiano,*Ipiano,*Ivioln; 4C,4e,4gg")
    assert [(part.name, part.program, len(part.notes)) for part in song.parts] == [
        ("Violin", 40, 1),
        ("Piano", 0, 2),
    ]


@pytest.mark.parametrize(
    ("labels", "parts"),
    [
        ("*staff1,*staff1", 1),
        ("*staff1,*staff1; *Ialto,*Isoprn", 2),
        ("*ICklav,*ICklav", 1),
        ('*staff2,*staff1; *,*I"Piano', 1),
        ("*Icello,*Ipiano", 2),
        ('*I"Pianoforte,*I"Pianoforte', 1),
        ('*I"Violin,*I"Violin', 2),
    ],
)
def test_spines_are_one_part_when_one_person_plays_them(labels, parts):
    assert len(kern(f"**kern,**kern; {labels}; 4c,4e").parts) == parts


def test_headings_signatures_and_the_upbeat_are_read():
    song = kern("!!!OTL: Air; **kern; *k[b-]; *d:; *M3/4; *MM72; 4A; =1; 2.d; ==; *-")
    assert (song.title, str(song.main_metre), song.tempos[0].qpm) == ("Air", "3/4", 72)
    assert (song.keys, song.pickup) == ((KeySignature(0, -1, "minor"),), QUARTER)


def test_a_solo_keyboard_may_be_named_in_a_reference_record():
    assert [part.name for part in kern("**kern,**kern; 4C,4e; *-,*-; !!!AIN: piano").parts] == [
        "Piano"
    ]


def test_each_movement_of_a_file_is_a_song():
    text = b"!!!OTL: I\n**kern\n4c\n*-\n!!!OTL: II\n**kern\t**kern\n4d\t4f\n*-\t*-\n"
    assert [(s.title, len(s.pitched)) for s in music.read_all(text)] == [("I", 1), ("II", 2)]


def test_words_the_pedal_and_what_is_left_out_are_read():
    song = kern("**kern,**text; *ped,*; 8qe,.; 4c,hap-; 4dT,-py; *Xped,*; 2e,day; =:|!,=:|!")
    assert [text.words for text in song.texts] == ["hap-", "py", "day"]
    assert song.parts[0].pedal == ((0, 2 * QUARTER),)
    assert song.remarks == (
        "1 repeat or jump is not played out.",
        "1 grace note was left out.",
        "1 ornament or tremolo is played as a plain note.",
    )


def test_unisons_that_are_both_tied_on_end_first_in_first_out():
    song = kern("**kern; *^; [2c,4r; .,[4c; 4c],2c]; 4r,.")
    assert rows(song.pitched) == [(0, 3, 60), (1, 3, 60)]


def test_a_spine_is_named_by_its_free_text_label():
    song = kern("**kern,**kern; *I:[BASSO],*I:[SOPRANO]; 4C,4cc")
    assert [part.name for part in song.parts] == ["Soprano", "Basso"]

import pytest

import music
from music import QUARTER, Key
from tests.support.files import parse, rows


def tune(body, key="C"):
    return parse(f"X:1\nM:4/4\nL:1/4\nK:{key}\n{body}\n")


@pytest.mark.parametrize(
    ("body", "notes"),
    [
        ("C,/ c'3/2 D//", [(0, 0.5, 48), (0.5, 1.5, 84), (2, 0.25, 62)]),
        ("[CE]2-[CF]2", [(0, 2, 64), (0, 4, 60), (2, 2, 65)]),
        ("+CE+ +f+D", [(0, 1, 60), (0, 1, 64), (1, 1, 62)]),
        ("^F4-|F2 F2", [(0, 6, 66), (6, 2, 65)]),
        ("^F4|1 F4:|2 F4", [(0, 4, 66), (4, 4, 65), (8, 4, 65)]),
        ("C4|1 E4-:|2 E4", [(0, 4, 60), (4, 4, 64), (8, 4, 64)]),
        ("C4-|[1 C4-:| [2 C4", [(0, 8, 60), (8, 4, 60)]),
        ("I:shift CD\nC % made from a **kern file", [(0, 1, 62)]),
        ('"^50%"C % "not" D', [(0, 1, 60)]),
        (
            "C2 (&D2|E4 & F2|G4 &)|A",
            [(0, 2, 60), (2, 2, 62), (2, 2, 65), (4, 4, 64), (4, 4, 67), (8, 1, 69)],
        ),
        ("C4|-C2", [(0, 6, 60)]),
        ('{ga}!trill!C "^fade"~D % edge', [(0, 1, 60), (1, 1, 62)]),
        ("“Am”C", [(0, 1, 60)]),
        ("(3:2:2C2D E", [(0, 1.333, 60), (1.333, 0.667, 62), (2, 1, 64)]),
        ("C>>D", [(0, 1.75, 60), (1.75, 0.25, 62)]),
        ("C4|Z2|D", [(0, 4, 60), (12, 1, 62)]),
        ("c4 & E2F2|G", [(0, 2, 64), (0, 4, 72), (2, 2, 65), (4, 1, 67)]),
        ("F [K:G][L:1/8]F", [(0, 1, 65), (1, 0.5, 66)]),
        ("C\nw:a face\n%%begintext\nbad cabbage\n%%endtext\nD", [(0, 1, 60), (1, 1, 62)]),
        ("{^f}f4|f", [(0, 4, 78), (4, 1, 77)]),
        (
            "(3:2:4C2(3DEF G",
            [
                (0, 1.333, 60),
                (1.333, 0.444, 62),
                (1.778, 0.444, 64),
                (2.222, 0.444, 65),
                (2.667, 1, 67),
            ],
        ),
        (
            "(3C2D (3E2F",
            [(0, 1.333, 60), (1.333, 0.667, 62), (2, 1.333, 64), (3.333, 0.667, 65)],
        ),
        ("&quot;Am&quot;C&gt;D|<br>", [(0, 1.5, 60), (1.5, 0.5, 62)]),
        ("C \\\nL:1/8\nD", [(0, 1, 60), (1, 0.5, 62)]),
        ("V:1 C D|\nV:2 clef=bass\nE,|", [(0, 1, 52), (0, 1, 60), (1, 1, 62)]),
        ("V:1\tclef=treble-8\nC", [(0, 1, 48)]),
        ("V:1 name=alto clef=treble-8\nC", [(0, 1, 48)]),
        ("V:1 name=percy\nC", [(0, 1, 60)]),
        ("C4|\n\nD4|\n\nA fine dance", [(0, 4, 60), (4, 4, 62)]),
    ],
)
def test_a_line_of_music_gives_its_notes(body, notes):
    assert rows(tune(body).pitched) == notes


@pytest.mark.parametrize(
    ("key", "pitches"),
    [
        ("Dmix", [60, 66, 71]),
        ("G minor", [60, 65, 70]),
        ("D exp _b", [60, 65, 70]),
        ("Dm^c", [61, 65, 70]),
        ("Dmix=f", [60, 65, 71]),
        ("D Phr ^f", [60, 66, 70]),
        ("D exp _b^c^f", [61, 66, 70]),
        ("Bb clef=bass middle=d", [60, 65, 70]),
        ("C clef=G-8", [48, 53, 59]),
        ("C shift=CD", [62, 67, 73]),
        ("C sound=c_B", [58, 63, 69]),
        ("C score=cd", [60, 65, 71]),
        ("C instrument=_E", [51, 56, 62]),
        ("C instrument=_B/c", [60, 65, 71]),
        ("C instrument=_B shift=Cc", [70, 75, 81]),
        ("C t=-2", [58, 63, 69]),
        ("C clef=treble-8", [48, 53, 59]),
        ("C transpose=-2", [58, 63, 69]),
    ],
)
def test_the_key_field_sets_the_pitches(key, pitches):
    assert tune("CFB", key).pitched.pitch.tolist() == pitches


def test_without_a_unit_a_short_metre_counts_sixteenths():
    assert rows(parse("X:1\nM:2/4\nK:C\nC").pitched) == [(0, 0.25, 60)]


def test_a_voice_keeps_its_own_clef_under_the_headers():
    song = parse("X:1\nV:S\nV:T clef=treble-8\nK:C clef=treble\nV:S\nc|\nV:T\nc|")
    assert [part.notes.pitch.tolist() for part in song.parts] == [[72], [60]]


def test_chord_symbols_last_until_the_next():
    chords = tune('"Bbm7/F"C2 "G7"D2|"N.C."E4|').chords
    assert [(chord.symbol(Key(-2)), chord.end / QUARTER) for chord in chords] == [
        ("B♭m7/F", 2),
        ("G7", 4),
    ]


def test_each_tune_of_a_file_is_a_song():
    book = b"L:1/2\n\nX:1\nT:Caf\\'e\nK:C\nC|\n\nX:2\nT:Lost\nK:C\n\nX:3\nT:Two\nK:G\nF|\n"
    songs = [(song.title, rows(song.pitched)) for song in music.read_all(book)]
    assert songs == [("Café", [(0, 2, 60)]), ("Two", [(0, 2, 66)])]
    assert music.read_bytes(book).title == "Café"


@pytest.mark.parametrize(
    ("body", "pitches", "remark"),
    [
        ("CD|\nPlay it again, and faster\nE|", [60, 62, 64], "1 line among the music looked like"),
        ("C !D.C. al Fine! D|", [60, 62], "1 repeat or jump"),
        ("C F# D|", [60, 65, 62], "1 note or symbol made no sense"),
        ("{ga}C ^/D|", [60, 62], "1 microtone"),
        ("C4|D3|E4|F4|", [60, 62, 64, 65], "1 bar does not match its time signature"),
        ("C [K:H]D|", [60, 62], "1 key was not understood"),
        ("C,,,,,,,, D|", [62], "1 note too high or low"),
    ],
)
def test_what_is_left_out_or_guessed_is_remarked_on(body, pitches, remark):
    song = tune(body)
    assert song.pitched.pitch.tolist() == pitches
    assert song.remarks[0].startswith(remark)


@pytest.mark.parametrize("words", ["Coda", "Dolce", "Forte", "Fine", "Go on"])
def test_a_direction_is_not_a_chord_symbol(words):
    assert tune(f'"{words}"C').chords == ()


def test_a_tune_with_a_mistake_is_skipped_and_named():
    book = b"X:1\nK:C\nC|\n\nX:2\nK:C\nC/0|\n\nX:3\nK:C\nE|\n"
    _, last = music.read_all(book)
    assert last.remarks[0].startswith("1 tune in this file was skipped. Tune 2: Line 7")
    assert music.read_bytes(book).remarks == ("This file holds 3 tunes, and only one was read.",)


def test_tunes_without_numbers_are_still_separate():
    book = b"T:One\nK:C\nC|\n\nT:Two\nK:G\nF|\n"
    assert [song.title for song in music.read_all(book)] == ["One", "Two"]


def test_lyrics_follow_their_line_of_notes():
    song = tune('C4|\nC D z E|F G A B|c4|\nw:Sch\\"o-ner_ * of~the | day\nw:Second verse')
    sung = [(text.start / QUARTER, text.words) for text in song.texts]
    assert sung == [(4, "Schö-"), (5, "ner"), (9, "of the"), (12, "day")]
    assert song.remarks == ("1 further verse was left out.",)

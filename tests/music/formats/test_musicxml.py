import pytest

import music
from tests.support.files import parse, rows


def note(step, length=1, before="", after=""):
    pitch = f"<pitch><step>{step}</step><octave>4</octave></pitch>"
    return f"<note>{before}{pitch}<duration>{length}</duration>{after}</note>"


def attributes(content):
    return f"<attributes>{content}</attributes>"


def move(tag, length):
    return f"<{tag}><duration>{length}</duration></{tag}>"


def document(*measures, name="Oboe"):
    first = attributes("<divisions>1</divisions>") + measures[0]
    bars = "".join(f"<measure>{content}</measure>" for content in (first, *measures[1:]))
    parts = f'<part-list><score-part id="a"><part-name>{name}</part-name></score-part></part-list>'
    return f'<score-partwise>{parts}<part id="a">{bars}</part></score-partwise>'


TEMPO = '<direction><sound tempo="{}"/></direction>'
TIED = '<notations><tied type="{}"/></notations>'
DOWN_AN_OCTAVE = "<transpose><chromatic>0</chromatic><octave-change>-1</octave-change></transpose>"


@pytest.mark.parametrize(
    ("measures", "notes"),
    [
        (
            [note("C", 4), attributes("<divisions>8</divisions>") + note("D", 4)],
            [(0, 4, 60), (4, 0.5, 62)],
        ),
        ([note("C", 4), "", note("D")], [(0, 4, 60), (8, 1, 62)]),
        ([note("C") + TEMPO.format(90) + note("E", before="<chord/>")], [(0, 1, 60), (0, 1, 64)]),
        ([TEMPO.format("fast") + note("C")], [(0, 1, 60)]),
        ([note("C", 2) + move("backup", 4) + note("E")], [(0, 1, 64), (0, 2, 60)]),
        ([note("C") + move("forward", 2) + note("E")], [(0, 1, 60), (3, 1, 64)]),
        (
            [note("C", 4, after=TIED.format(t)) for t in ("start", "continue", "stop")],
            [(0, 12, 60)],
        ),
        (
            [note("C", after='<tie type="start"/>') + note("D") + note("C")],
            [(0, 1, 60), (1, 1, 62), (2, 1, 60)],
        ),
        ([note("C", 4), attributes(DOWN_AN_OCTAVE) + note("C")], [(0, 4, 60), (4, 1, 48)]),
        ([note("C", 4) + attributes(DOWN_AN_OCTAVE), note("C")], [(0, 4, 60), (4, 1, 48)]),
        ([note("C") + attributes(DOWN_AN_OCTAVE) + note("C")], [(0, 1, 60), (1, 1, 48)]),
        (["<harmony><root><root-step>C</root-step></root></harmony>" + note("C")], [(0, 1, 60)]),
        (
            ["<harmony><root><root-step>X</root-step></root><kind>7</kind></harmony>" + note("C")],
            [(0, 1, 60)],
        ),
    ],
)
def test_measures_give_their_notes(measures, notes):
    assert rows(parse(document(*measures)).pitched) == notes


def test_a_resting_parts_whole_note_does_not_stretch_a_bar_of_three():
    waltz = attributes("<time><beats>3</beats><beat-type>4</beat-type></time>")
    resting = "<measure><note><rest/><duration>4</duration></note></measure>" * 3
    text = document(waltz + note("C", 3), note("D", 3), note("E", 3))
    song = parse(text.replace("</part>", f'</part><part id="b">{resting}</part>'))
    assert rows(song.pitched) == [(0, 3, 60), (3, 3, 62), (6, 3, 64)]


def test_a_part_without_a_program_gets_one_from_its_name():
    assert parse(document(note("C"))).parts[0].program == 68


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "UTF-8"])
def test_a_declared_encoding_is_followed(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + document(note("C"), name="Flûte")
    assert music.read_bytes(text.encode(encoding)).parts[0].name == "Flûte"

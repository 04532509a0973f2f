import pytest

from music import QUARTER, Key
from tests.support.files import parse, rows

TRIPLET = "<normalNotes>2</normalNotes><actualNotes>3</actualNotes>"
TIE = '<Spanner type="Tie"><Tie/></Spanner>'
VOLTA = '<Spanner type="Volta"><Volta><endings>2</endings></Volta></Spanner>'
TIME = "<TimeSig><sigN>{}</sigN><sigD>{}</sigD>{}</TimeSig>"
OTTAVA = "<Ottava{}><subtype>8va</subtype></Ottava>"


def note(pitch, value="quarter", chord="", head=""):
    head = f"<Note>{head}<pitch>{pitch}</pitch><tpc>14</tpc></Note>"
    return f"<Chord>{chord}<durationType>{value}</durationType>{head}</Chord>"


def bar(*voices, attributes=""):
    return f"<Measure {attributes}>{''.join(f'<voice>{v}</voice>' for v in voices)}</Measure>"


def score(bars, version="3.02", instrument=""):
    part = f"<Part><Staff/><trackName>Oboe</trackName><Instrument>{instrument}</Instrument></Part>"
    body = f'<Division>480</Division>{part}<Staff id="1">{bars}</Staff>'
    body = body if version.startswith("1") else f"<Score>{body}</Score>"
    return parse(f'<museScore version="{version}">{body}</museScore>')


@pytest.mark.parametrize(
    ("bars", "notes"),
    [
        (
            bar("<Rest><dots>1</dots><durationType>half</durationType></Rest>" + note(60)),
            [(3, 1, 60)],
        ),
        (bar(note(62, chord="<acciaccatura/>") + note(60)), [(0, 1, 60)]),
        (
            bar(f"<Tuplet>{TRIPLET}</Tuplet>{note(60, 'half')}{note(62)}<endTuplet/>{note(64)}"),
            [(0, 1.333, 60), (1.333, 0.667, 62), (2, 1, 64)],
        ),
        (
            bar(note(72), "<location><fractions>1/2</fractions></location>" + note(60))
            + bar(note(62)),
            [(0, 1, 72), (2, 1, 60), (4, 1, 62)],
        ),
        (bar(note(60, "whole", head=TIE)) + bar(note(60)), [(0, 5, 60)]),
        (bar(note(60, "whole", head=TIE)) + bar(VOLTA + note(60)), [(0, 4, 60), (4, 1, 60)]),
        (bar(note(60) + TIME.format(3, 4, "")) + bar(note(62)), [(0, 1, 60), (4, 1, 62)]),
        (bar(note(60)) + bar("<RepeatMeasure/>") * 2, [(0, 1, 60), (4, 1, 60), (8, 1, 60)]),
        (
            bar(
                f"<Spanner>{OTTAVA.format('')}<next><location><fractions>1/4</fractions>"
                f"</location></next></Spanner>{note(60) * 2}"
            ),
            [(0, 1, 72), (1, 1, 60)],
        ),
    ],
)
def test_version_3_gives_its_notes(bars, notes):
    assert rows(score(bars).pitched) == notes


def test_version_2_refers_to_tuplets_and_lines_by_id():
    triplet = f'<Tuplet id="1">{TRIPLET}</Tuplet>' + note(60, "half", "<Tuplet>1</Tuplet>")
    line = OTTAVA.format(' id="2"') + triplet + '<endSpanner id="2"/>'
    song = score(f"<Measure>{line}<tick>1440</tick>{note(60)}</Measure>", "2.06")
    assert rows(song.pitched) == [(0, 1.333, 72), (3, 1, 60)]


@pytest.mark.parametrize(("version", "pitch"), [("1.14", 58), ("2.06", 60)])
def test_only_version_1_stores_written_pitch(version, pitch):
    clarinet = "<transposeChromatic>-2</transposeChromatic>"
    assert rows(score(f"<Measure>{note(60)}</Measure>", version, clarinet).pitched) == [
        (0, 1, pitch)
    ]


def test_version_1_lists_tempos_keys_and_lines_apart():
    song = parse(
        '<museScore version="1.14"><tempolist><tempo tick="0">1.5</tempo></tempolist>'
        '<Part><Staff><keylist><key tick="0" idx="-2"/></keylist></Staff><Staff/></Part>'
        + "".join(f"<Staff><Measure>{note(pitch) * 2}</Measure></Staff>" for pitch in (72, 48))
        + "<Ottava><track>4</track><subtype>2</subtype><tick>480</tick><tick2>960</tick2></Ottava>"
        "<Pedal><tick>0</tick><tick2>480</tick2></Pedal></museScore>"
    )
    assert rows(song.pitched) == [(0, 1, 48), (0, 1, 72), (1, 1, 36), (1, 1, 72)]
    assert (song.tempos[0].qpm, song.keys[0].fifths) == (90, -2)
    assert song.parts[0].pedal == ((0, QUARTER),)


def test_a_staffs_own_time_signature_is_fitted_into_the_scores_bar():
    time = TIME.format(9, 8, "<stretchN>3</stretchN><stretchD>2</stretchD>")
    song = score(bar(time + note(60, chord="<dots>1</dots>") * 3) + bar(note(62)))
    assert rows(song.pitched) == [(0, 1, 60), (1, 1, 60), (2, 1, 60), (3, 0.667, 62)]
    assert str(song.main_metre) == "3/4"


def test_an_upbeat_a_metre_and_a_chord_symbol_are_read():
    time = "<TimeSig><sigN>3</sigN><sigD>4</sigD></TimeSig>"
    symbol = "<Harmony><root>17</root><name>m7</name></Harmony>"
    song = score(bar(time + note(60), attributes='len="1/4"') + bar(symbol + note(60)))
    assert (song.pickup, str(song.main_metre)) == (QUARTER, "3/4")
    assert [chord.symbol(Key(0)) for chord in song.chords] == ["Am7"]


def test_a_staff_and_its_tablature_name_each_other_and_are_read_once():
    linked = "".join(f'<Staff id="{n}"><linkedTo>{3 - n}</linkedTo></Staff>' for n in (1, 2))
    staves = "".join(f'<Staff id="{n}">{bar(note(60))}</Staff>' for n in (1, 2))
    song = parse(
        f'<museScore version="3.02"><Score><Part>{linked}</Part>{staves}</Score></museScore>'
    )
    assert rows(song.pitched) == [(0, 1, 60)]


def test_a_drum_kit_is_not_pitched():
    assert score(bar(note(38)), instrument="<useDrumset>1</useDrumset>").parts[0].drums


def test_the_two_notes_of_a_tremolo_share_the_length_that_each_shows():
    both = "".join(note(pitch, "half", "<duration>1/4</duration>") for pitch in (60, 64))
    assert rows(score(bar(both + note(62))).pitched) == [(0, 1, 60), (1, 1, 64), (2, 1, 62)]


def test_a_transposing_instruments_chord_symbols_are_as_they_sound():
    symbol = "<Harmony><root>16</root></Harmony>"
    song = score(bar(symbol + note(60)), instrument="<transposeChromatic>-2</transposeChromatic>")
    assert song.chords[0].symbol(Key(0)) == "C"


def test_words_and_the_pedal_are_read():
    reach = "<next><location><fractions>1/2</fractions></location></next>"
    sung = "<Lyrics><syllabic>begin</syllabic><text><b>Hap</b></text></Lyrics>"
    mark = "<RehearsalMark><text>Verse</text></RehearsalMark>"
    song = score(bar(f"{mark}<Spanner><Pedal/>{reach}</Spanner>{note(60, chord=sung)}{note(62)}"))
    assert [text.words for text in song.texts] == ["Verse", "Hap-"]
    assert song.parts[0].pedal == ((0, 2 * QUARTER),)

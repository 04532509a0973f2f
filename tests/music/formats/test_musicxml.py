import pytest

import music
from music import QUARTER, Key
from tests.support.files import parse, rows, zipped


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
        (
            [
                note("C", 4, after=TIED.format("start")),
                '<barline><ending number="2" type="start"/></barline>'
                + note("C", 4, after=TIED.format("stop")),
            ],
            [(0, 4, 60), (4, 4, 60)],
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


def divisions(count):
    return attributes(f"<divisions>{count}</divisions>")


def time(beats, unit=4):
    return attributes(f"<time><beats>{beats}</beats><beat-type>{unit}</beat-type></time>")


CHORD, DOTTED = "<chord/>", "<type>half</type><dot/>"
TRIPLET = (
    "<type>eighth</type><time-modification>"
    "<actual-notes>3</actual-notes><normal-notes>2</normal-notes></time-modification>"
)
WHOLE_REST = "<note><rest/><duration>4</duration><type>whole</type></note>"
SIMILE = attributes('<measure-style><measure-repeat type="{}">1</measure-repeat></measure-style>')
F_SHARP = note("F", 4, after='<tie type="start"/>').replace("</step>", "</step><alter>1</alter>")


@pytest.mark.parametrize(
    ("measures", "notes"),
    [
        pytest.param(
            [note("C", 3, after=DOTTED) + note("E", 2, CHORD, DOTTED)],
            [(0, 3, 60), (0, 3, 64)],
            id="Sibelius leaves the dot out of a chord note's duration",
        ),
        pytest.param(
            [note("C", 2) + note("E", 1, CHORD) + note("D")],
            [(0, 1, 64), (0, 2, 60), (2, 1, 62)],
            id="a chord note may be shorter",
        ),
        pytest.param(
            [divisions(4) + "".join(note("C", n, after=TRIPLET) for n in (1, 2, 1)) + note("D", 4)],
            [(0, 0.333, 60), (0.333, 0.333, 60), (0.667, 0.333, 60), (1, 1, 62)],
            id="rounded triplets",
        ),
        pytest.param(
            [
                time(3) + note("C", 3),
                WHOLE_REST,
                note("D", 3) + move("backup", 3) + WHOLE_REST,
                note("E"),
            ],
            [(0, 3, 60), (6, 3, 62), (9, 1, 64)],
            id="whole rests in three",
        ),
        pytest.param(
            [time(6) + note("C", 6), WHOLE_REST, note("D")],
            [(0, 6, 60), (12, 1, 62)],
            id="a whole rest in six",
        ),
        pytest.param(
            [time(4) + note("C", 4) + move("forward", 2), note("D")],
            [(0, 4, 60), (4, 1, 62)],
            id="a forward past the bar line",
        ),
        pytest.param(
            [F_SHARP, note("F", after='<tie type="stop"/>') + note("F")],
            [(0, 5, 66), (5, 1, 65)],
            id="a tie's end without its accidental",
        ),
        pytest.param(
            [note("C", 4), SIMILE.format("start") + WHOLE_REST, "", SIMILE.format("stop")],
            [(0, 4, 60), (4, 4, 60), (8, 4, 60)],
            id="bars that repeat the one before",
        ),
        pytest.param(
            [note("C", 4), SIMILE.format("start") + note("C", 4)],
            [(0, 4, 60), (4, 4, 60)],
            id="a repeated bar that is written out",
        ),
        pytest.param(
            [note("B", after="<stem>none</stem><notehead>slash</notehead>") + note("C")],
            [(1, 1, 60)],
            id="a slash that only says to keep playing",
        ),
        pytest.param(
            [note("C", after=DOTTED).replace("<duration>1</duration>", "") + note("D")],
            [(0, 3, 60), (3, 1, 62)],
            id="no duration",
        ),
        pytest.param(
            [
                note("C", after=TIED.format("start"))
                + note("E", after=TIED.format("start"))
                + note("C", 2, after=TIED.format("stop"))
                + note("E", 2, CHORD, TIED.format("stop"))
            ],
            [(0, 4, 60), (1, 3, 64)],
            id="an arpeggio tied to its chord",
        ),
        pytest.param(
            [
                note("C", 4, after=TIED.format("start")),
                note("D", 4),
                note("C", after=TIED.format("stop")),
            ],
            [(0, 4, 60), (4, 4, 62), (8, 1, 60)],
            id="loose ends of ties, a bar apart",
        ),
        pytest.param(
            [note("C", after='<tie type="start"/>' + TIED.format("let-ring")) + note("C")],
            [(0, 1, 60), (1, 1, 60)],
            id="a note left to ring",
        ),
        pytest.param(
            [note("C").replace("<note>", '<note dynamics="0.00">') + note("D")],
            [(1, 1, 62)],
            id="a muted note",
        ),
        pytest.param([note("C", "1,5")], [(0, 1.5, 60)], id="a decimal comma"),
    ],
)
def test_the_habits_of_notation_programs_give_the_notes_that_are_meant(measures, notes):
    assert rows(parse(document(*measures)).pitched) == notes


@pytest.mark.parametrize("numbers", [(1, 4), (1, 2, 3, 4)])
def test_a_rest_of_several_bars_may_be_saved_as_one_measure(numbers):
    several = attributes("<measure-style><multiple-rest>3</multiple-rest></measure-style>")
    text = document(time(3) + several + WHOLE_REST, *[WHOLE_REST] * (len(numbers) - 2), note("C"))
    text = text.replace("<measure>", '<measure number="{}">').format(*numbers)
    assert rows(parse(text).pitched) == [(9, 1, 60)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('<!-- saved from a page -->\n<?xml version="1.0"?>', ""),
        ('Content-Type: text/xml\n\n<?xml version="1.0"?>', ""),
        ('<?xml version="1.0" encoding="UTF-16"?>', ""),
        ('<?xml version="1.0" encoding="UTF-16"?>', " "),
        ('<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 1.0 Partwise//EN">', ""),
        ("", "\nure></part></score-partwise>"),
        ("", "<script>count()</script>"),
    ],
)
def test_what_surrounds_the_score_does_not_matter(before, after):
    assert rows(parse(before + document(note("C")) + after).pitched) == [(0, 1, 60)]


@pytest.mark.parametrize(
    "container",
    [
        "",
        "<container>",
        '<container><rootfile full-path="a.pdf"/><rootfile full-path="a.xml"/></container>',
    ],
)
def test_a_compressed_score_is_found_in_spite_of_its_container(container):
    members = {"META-INF/container.xml": container, "a.pdf": "%PDF", "a.xml": document(note("C"))}
    assert rows(music.read_bytes(zipped(members)).pitched) == [(0, 1, 60)]


def test_missing_divisions_are_found_from_a_notes_type():
    text = document(note("C", 72, after=DOTTED) + note("D", 12)).replace(divisions(1), "")
    assert rows(parse(text).pitched) == [(0, 3, 60), (3, 0.5, 62)]


def test_a_bare_ampersand_or_a_control_character_is_forgiven():
    name = parse(document(note("C"), name="Fife\x0b& Fl&ucirc;te&#1;&amp;c")).parts[0].name
    assert name == "Fife & Flûte &c"


@pytest.mark.parametrize(("name", "drums"), [("Viola", False), ("Drum set", True)])
def test_the_tenth_channel_alone_does_not_make_drums(name, drums):
    sound = "<midi-instrument><midi-channel>10</midi-channel><midi-program>1</midi-program>"
    text = document(note("D"), name=name)
    (part,) = parse(text.replace("</score-part>", f"{sound}</midi-instrument></score-part>")).parts
    assert (part.drums, part.notes.pitch.tolist()) == (drums, [62])


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (["Piano", ""], 1),
        (["Piano RH", "Piano LH"], 1),
        (["Piano 1", "Piano 2"], 2),
        (["Horn"] * 2, 2),
    ],
)
def test_a_keyboard_saved_as_two_parts_under_a_brace_is_one(names, parts):
    listed = "".join(
        f'<score-part id="{n}"><part-name>{name}</part-name></score-part>'
        for n, name in enumerate(names)
    )
    brace = '<part-group type="start"><group-symbol>brace</group-symbol></part-group>'
    body = "".join(f'<part id="{n}"><measure>{note("C")}</measure></part>' for n in range(2))
    listed = f'<part-list>{brace}{listed}<part-group type="stop"/></part-list>'
    song = parse(f"<score-partwise>{listed}{body}</score-partwise>")
    assert (len(song.parts), len(song.pitched)) == (parts, 2)


def test_pedal_marks_are_kept_apart_from_the_notes():
    start, change, stop = (
        f'<direction><direction-type><pedal type="{kind}"/></direction-type></direction>'
        for kind in ("start", "change", "stop")
    )
    (part,) = parse(document(start + note("C") + change + note("D") + note("E") + stop)).parts
    assert part.pedal == ((0, QUARTER), (QUARTER, 3 * QUARTER))
    assert rows(part.sustained) == [(0, 1, 60), (1, 2, 62), (2, 1, 64)]


@pytest.mark.parametrize(
    ("kind", "symbol"),
    [
        ("<kind>dominant-ninth</kind>", "D7"),
        ('<kind text="m7">other</kind>', "Dm7"),
        ("<kind>minor</kind><bass><bass-step>F</bass-step></bass>", "Dm/F"),
        (
            "<kind>minor-seventh</kind>"
            "<degree><degree-value>5</degree-value><degree-alter>-1</degree-alter></degree>",
            "Dm7♭5",
        ),
    ],
)
def test_a_chord_symbol_becomes_the_nearest_that_a_song_can_hold(kind, symbol):
    harmony = f"<harmony><root><root-step>D</root-step></root>{kind}</harmony>"
    assert parse(document(harmony + note("C"))).chords[0].symbol(Key(0)) == symbol


def test_a_printed_tempo_counts_in_its_own_beat():
    mark = "<beat-unit>quarter</beat-unit><beat-unit-dot/><per-minute>c. 60</per-minute>"
    mark = f"<direction><direction-type><metronome>{mark}</metronome></direction-type></direction>"
    assert parse(document(mark + note("C"))).tempos[0].qpm == 90


def test_the_first_verse_is_read_and_the_rest_of_what_is_left_out_is_counted():
    verse = '<lyric number="{}"><syllabic>{}</syllabic><text>{}</text></lyric>'
    sung = note("C", after=verse.format(1, "begin", "Hel") + verse.format(2, "single", "Oh"))
    sung += note("D", after=verse.format(1, "end", "lo"))
    song = parse(
        document(sung + note("E", before="<grace/>") * 2 + note("F", before="<cue/>") + note("H"))
    )
    assert [text.words for text in song.texts] == ["Hel-", "lo"]
    assert song.remarks == (
        "1 note or symbol made no sense and was left out.",
        "2 grace notes were left out.",
        "1 cue note or other silent note was left out.",
        "1 further verse was left out.",
    )


@pytest.mark.parametrize(
    "name", ["bach/bwv66.6", "schoenberg/opus19/movement6", "corelli/opus3no1/1grave"]
)
def test_music21_starts_the_same_pitches_at_the_same_times(name):
    from music21 import converter, corpus

    path = corpus.getWork(name)
    score = converter.parse(path, forceSource=True, storePickle=False)
    theirs = [
        (round(float(chord.offset), 3), head.pitch.midi)
        for chord in score.toSoundingPitch().flatten().notes
        for head in getattr(chord, "notes", [chord])
        if chord.quarterLength and (head.tie is None or head.tie.type == "start")
    ]
    song = music.read(path)
    ours = song.pitched.cut(song.bars[0].end - song.pickup if song.pickup else 0, song.end)
    assert [(onset, pitch) for onset, _, pitch in rows(ours.replace(duration=1))] == sorted(theirs)


def test_a_staff_that_finale_left_unnamed_is_called_after_its_instrument():
    player = "<score-instrument><instrument-name>Grand Piano</instrument-name></score-instrument>"
    text = document(note("C"), name="MusicXML Part")
    assert (
        parse(text.replace("</part-name>", f"</part-name>{player}")).parts[0].name == "Grand Piano"
    )


@pytest.mark.parametrize("path", ["./a b/full.xml", "/a%20b/full.xml", "a b\\full.xml"])
def test_a_container_may_spell_its_scores_path_loosely(path):
    members = {
        "META-INF/container.xml": f'<container><rootfile full-path="{path}"/></container>',
        "a b/full.xml": document(note("C")),
        "part.xml": document(note("D") * 4),
    }
    assert rows(music.read_bytes(zipped(members)).pitched) == [(0, 1, 60)]


def test_an_oboe_on_channel_10_without_a_program_is_still_an_oboe():
    channel = "<midi-instrument><midi-channel>10</midi-channel></midi-instrument></score-part>"
    assert not parse(document(note("C")).replace("</score-part>", channel)).parts[0].drums

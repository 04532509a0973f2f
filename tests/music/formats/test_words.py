"""Section marks, lyrics and credits in the files that Motet writes."""

from dataclasses import replace

import music21
import pytest
import symusic
from lxml import etree

import music
from music import QUARTER, Part, Text
from music.notation import engrave, engrave_systems
from music.notation.strokes import as_strokes
from music.starters import STARTERS
from tests.support.scores import beat, line, score, symbols

BAR = 4 * QUARTER
SECTIONS = (Text(0, "section", "Verse <1>"), Text(BAR, "section", "Outro"))
SONG = replace(
    score(line("C5 D5 E5 G5 | E5 D5 C5:2"), beat(2), chords=symbols("C G7")),
    title="Café",
    credits="Drums by Ada\nWords by Ben",
    texts=(
        *SECTIONS,
        Text(0, "direction", "Swing"),
        Text(0, "lyric", "Hap-py to go"),
        Text(BAR, "lyric", "home & dry"),
        Text(2 * BAR, "lyric", "spoken at the end"),
    ),
)


def sung(words, notes):
    song = replace(score(line(notes)), texts=(Text(0, "lyric", words),))
    written = etree.fromstring(music.encode(song, "musicxml"))
    return [note.findtext("lyric/text") for note in written.xpath("//note[pitch]")]


@pytest.mark.parametrize(
    ("words", "notes", "expected"),
    [
        ("one two", "C5 D5 E5 F5", ["one", "two", None, None]),
        ("happy little", "C5 D5 E5 F5", ["happy", None, "little", None]),
        ("come home now", "C5 D5 E5", ["come", "home", "now"]),
        ("we all go up there now", "C5:2 D5:2", ["we all go", "up there now"]),
        ("su-per-no-va", "C5:2 D5:2", ["super", "nova"]),
        ("hold on", "C5:1.5 D5:1 E5:1.5", ["hold", "on", None, None]),  # the second note is tied
        ("stop - go", "C5 D5 E5", ["stop", "-", "go"]),
        ("さくら さくら", "C5 D5", ["さくら", "さくら"]),
    ],
)
def test_a_line_is_shared_among_the_notes_of_its_bar(words, notes, expected):
    assert sung(words, notes) == expected


def test_words_go_under_the_tune_and_not_under_a_bass_or_chords():
    bass, chords = Part("Bass", line("C2:4"), 33), Part("Piano", line("C4+E4+G4:4"))
    song = replace(SONG, parts=(bass, chords, SONG.parts[0]))
    written = etree.fromstring(music.encode(song, "musicxml"))
    assert written.xpath("//part[.//lyric]/@id") == ["P3"]


def test_music21_reads_the_marks_words_chords_and_credits():
    read = music21.converter.parseData(music.encode(SONG, "musicxml"), format="musicxml")

    def every(kind):
        return list(read.parts[0].recurse().getElementsByClass(kind))

    assert music21.text.assembleLyrics(read) == "Happy to go home & dry"
    assert [mark.content for mark in every("RehearsalMark")] == ["Verse <1>", "Outro"]
    assert [words.content for words in every("TextExpression")] == ["Swing", "spoken at the end"]
    assert [chord.figure for chord in every("ChordSymbol")] == ["C", "G7"]
    assert (read.metadata.bestTitle, read.metadata.copyright) == ("Café", SONG.credits)


def test_long_credits_run_on_so_that_they_fit_under_the_music():
    credits = "\n".join(f"Player {n}: wrote a part" for n in range(16))
    written = etree.fromstring(music.encode(replace(SONG, credits=credits), "musicxml"))
    footer = written.findtext("identification/rights")
    assert len(footer.splitlines()) <= 4
    assert footer.replace("·", "").split() == credits.split()


def test_midi_has_markers_and_a_syllable_for_each_note():
    read = symusic.Score.from_midi(music.encode(SONG, "midi")).to("quarter")
    assert [(mark.time, mark.text) for mark in read.markers] == [(0, "Verse <1>"), (4, "Outro")]
    words = [(lyric.time, lyric.text) for track in read.tracks for lyric in track.lyrics]
    assert words[:3] == [(0, "Hap"), (1, "py "), (2, "to ")]
    assert words[-1] == (8, "spoken at the end ")


@pytest.mark.parametrize("format", ["midi", "musicxml"])
def test_section_marks_and_lyrics_are_read_back(format):
    texts = music.read_bytes(music.encode(SONG, format)).texts
    assert texts[:2] == SECTIONS
    assert [text.words for text in texts[2:]] == ["Hap-", "py", "to", "go", "home", "&", "dry"]


@pytest.mark.parametrize("starts", [[QUARTER], [900 * BAR], range(0, 8 * BAR, BAR)])
def test_markers_off_the_bar_line_past_the_end_or_in_every_bar_are_not_sections(starts):
    song = replace(score(line("C5:32")), texts=tuple(Text(at, "section", "x") for at in starts))
    assert music.read_bytes(music.encode(song, "midi")).texts == ()


def test_an_engraving_shows_every_word_as_text():
    shown = "".join(etree.fromstring(engrave(SONG)).itertext())
    assert all(words in shown for words in ("Verse <1>", "Swing", "Hap", "&", "spoken at the end"))


def test_an_excerpt_keeps_its_own_words():
    assert SONG.excerpt(2, 2).texts == (Text(0, "section", "Outro"), Text(0, "lyric", "home & dry"))


def test_silent_last_bars_are_written():
    song = replace(score(line("C5:4")), until=3 * BAR)
    assert len(etree.fromstring(music.encode(song, "musicxml")).xpath("//measure")) == 3
    assert len(song.excerpt(2, 3).bars) == 2


def test_the_systems_for_a_printer_hold_every_note_once():
    song = STARTERS["minuet"].load()
    systems = [etree.fromstring(svg) for svg in engrave_systems(song, 900)]
    assert len(systems) > 1
    assert sum(len(svg.xpath("//*[@data-onset]")) for svg in systems) == len(song.pitched)


def test_drums_as_strokes_need_one_voice_for_the_hands_and_one_for_the_feet():
    song = STARTERS["night-bus"].load().only(3)
    written = music.encode(as_strokes(song), "musicxml")
    assert set(etree.fromstring(written).xpath("//voice/text()")) == {"1", "2"}
    read, own = (each.parts[0].notes for each in (music.read_bytes(written), song))
    assert read.replace(duration=1) == own.replace(duration=1)

import io
import json
import zipfile

import pytest

import music
from music.formats import MAX_BYTES
from tests.support.files import song_of

MIDI = music.encode(song_of((0, 1, 60), (1, 1, 62)), "midi")
MUSICXML = music.encode(song_of((0, 1, 60)), "musicxml")
ABC = b"X:1\nL:1/4\nK:C\n"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def muspy(resolution=24, **note):
    notes = [{"time": 0, "duration": 1, "pitch": 60} | note]
    return json.dumps({"resolution": resolution, "tracks": [{"notes": notes}]}).encode()


REFUSALS = [
    (b"", "is empty"),
    (b"%PDF-1.7\n", "a PDF.*Export MusicXML or MIDI"),
    (b"\x89PNG\r\n\x1a\n", "an image"),
    (b"ID3\4\0\0", "audio or video recording"),
    (b"RIFF\0\0\0\0WAVEfmt ", "audio or video recording"),
    (b"\x0fSIBELIUS\0", "a Sibelius file"),
    (b'\\version "2.24.0"\n{ c d e }', "a LilyPond file"),
    (b"<!DOCTYPE html><html></html>", "a web page"),
    (b"Dear class,\nplease practise.\n", "a text file, not music"),
    (b"<recipe/>", "not a MusicXML score"),
    (b'{"name": "x"}', "not MusPy's"),
    (b"X:1\nT:Tune\nCDEF|", "has no key"),
    (zipped({"[Content_Types].xml": ""}), "word processor"),
    (zipped({"a.mid": MIDI, "b.mid": MIDI}), "Unpack it first"),
    (zipped({"a.mscx": '<museScore version="4.20"/>'}), "MuseScore 4.*File, Export, MusicXML"),
    (MIDI[:-9], "MIDI file is damaged or cut short"),
    (MUSICXML[:-40], r"cut short at line \d+"),
    (zipped({"a.xml": MUSICXML})[:-30], "damaged or cut short"),
    (muspy()[:-3], "cut short at line 1"),
    (muspy(pitch=200), "out of range"),
    (muspy(duration=float("nan")), "not a number"),
    (muspy(resolution=float("inf")), "not a number"),
    (ABC + b"C/0|", "Line 4"),
    (b"**kern\t**kern\n4c 4e\n", "Line 2.*2 columns"),
    (ABC + b"z4|", "no notes"),
]

PAST_LIMITS = [
    (lambda: MIDI + bytes(MAX_BYTES), "is more than 32 MB"),
    (lambda: zipped({"a.xml": bytes(65 * 2**20)}), "unpacks to more than 64 MB"),
    (lambda: zipped(dict.fromkeys(map(str, range(10_001)), "")), "10,000 files"),
    (lambda: b'<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>', "defines entities"),
    (lambda: ABC + b"CDEFGABcde\n" * 25_001, "250,000 notes"),
    (lambda: ABC * 10_001, "10,000 tunes"),
    (lambda: b"**kern\n" + b"4c\n" * 250_001, "250,000 notes"),
    (lambda: ABC + b"C|Z999999999|", "10,000 bars"),
    (lambda: ABC + b"C" + b"9" * 40, "160,000 beats"),
    (lambda: b"**kern\n" + b"".join(b"%dc\n" % n for n in range(1, 999)), "no musical sense"),
    (lambda: ABC + b"".join(b"V:%d\nC|\n" % n for n in range(257)), "256 parts"),
    (lambda: b"**kern\n1%999999c\n*-\n", "160,000 beats"),
    (lambda: MUSICXML.replace(b"<duration>1<", b"<duration>99999999999<"), "160,000 beats"),
    (lambda: muspy(time=1e30), "160,000 beats"),
    (lambda: music.encode(song_of((50_000, 1, 60)), "midi"), "10,000 bars"),
]


@pytest.mark.parametrize(("data", "words"), REFUSALS, ids=[words for _, words in REFUSALS])
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(music.ReadError, match=words):
        music.read_bytes(data, "song.mid")


@pytest.mark.parametrize(("make", "words"), PAST_LIMITS, ids=[words for _, words in PAST_LIMITS])
def test_a_file_past_a_limit_is_told_which(make, words):
    with pytest.raises(music.ReadError, match=words):
        music.read_bytes(make())


def test_a_score_cannot_pull_in_another_file(tmp_path):
    (tmp_path / "other.dtd").write_text('<!ENTITY name "private">')
    doctype = f'<!DOCTYPE score-partwise SYSTEM "{(tmp_path / "other.dtd").as_uri()}">'
    body = MUSICXML[MUSICXML.index(b"<score-partwise") :].replace(b"Solo", b"Solo&name;")
    assert music.read_bytes(doctype.encode() + body).parts[0].name == "Solo"


@pytest.mark.parametrize(("name", "words"), [("gone.mid", "no file called"), ("", "is a folder")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, words):
    with pytest.raises(music.ReadError, match=words):
        music.read(tmp_path / name)

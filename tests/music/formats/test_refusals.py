import gzip
import json

import pytest

import music
from tests.support.files import song_of, zipped

MIDI = music.encode(song_of((0, 1, 60), (1, 1, 62)), "midi")
MUSICXML = music.encode(song_of((0, 1, 60)), "musicxml")
ABC = b"X:1\nL:1/4\nK:C\n"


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
    (b"[NWZ]\0x", "a NoteWorthy Composer file"),
    (zipped({"score.xml": "<score/>"}), "a capella file"),
    (zipped({"Song.logicx/Alternatives/000/ProjectData": ""}), "a Logic project"),
    (gzip.compress(b"<Ableton/>"), "Ableton Live set"),
    (gzip.compress(MIDI)[:-12], "This file is damaged"),
    (gzip.compress(gzip.compress(MIDI)), "an archive"),
    (gzip.compress(bytes(2**20)) * 33, "unpacks to more than 32 MB"),
    (b"metadata:\n  title: Air\nresolution: 24\n", "MusPy's YAML"),
    (b"\0\x05\x16\x07\0\x02\0\0Mac OS X", "macOS keeps beside the real one"),
    (b"[InternetShortcut]\r\nURL=", "only a link"),
    (b"**mens\nsc\n*-\n", r"no \*\*kern spine"),
    (bytes(range(256)), "not music that Motet can read"),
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


@pytest.mark.parametrize(("data", "words"), REFUSALS, ids=[words for _, words in REFUSALS])
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(music.ReadError, match=words):
        music.read_bytes(data, "song.mid")


def test_a_score_cannot_pull_in_another_file(tmp_path):
    (tmp_path / "other.dtd").write_text('<!ENTITY name "private">')
    doctype = f'<!DOCTYPE score-partwise SYSTEM "{(tmp_path / "other.dtd").as_uri()}">'
    body = MUSICXML[MUSICXML.index(b"<score-partwise") :].replace(b"Solo", b"Solo&name;")
    assert music.read_bytes(doctype.encode() + body).parts[0].name == "Solo"


@pytest.mark.parametrize(("name", "words"), [("gone.mid", "no file called"), ("", "is a folder")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, words):
    with pytest.raises(music.ReadError, match=words):
        music.read(tmp_path / name)

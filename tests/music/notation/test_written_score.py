"""What a reader sees in the MusicXML that Motet writes."""

from dataclasses import replace
from importlib.resources import files
from itertools import pairwise

import pytest
from lxml import etree

import music
from music import QUARTER, KeySignature, Metre, Text
from music.starters import STARTERS
from tests.support.files import song_of


def written(song):
    return etree.fromstring(music.encode(song, "musicxml"))


def values(score):
    """The first voice's notes: "." for a dot, "~" for a tie onward and "3" for a triplet."""
    return " ".join(
        note.findtext("type")
        + "." * len(note.findall("dot"))
        + note.findtext("time-modification/actual-notes", "")
        + "~" * len(note.findall("tie[@type='start']"))
        for note in score.xpath("//note[pitch][voice=1]")
    )


@pytest.mark.parametrize(
    ("metre", "lengths", "expected"),
    [
        ((4, 4), [1.5, 0.5, 2], "quarter. eighth half"),
        ((4, 4), [1, 2, 1], "quarter half quarter"),
        ((4, 4), [1.5, 1, 1.5], "quarter. eighth~ eighth quarter."),
        ((4, 4), [3, 2], "half. quarter~ quarter"),
        ((4, 4), [1 / 3, 2 / 3, 1], "eighth3 quarter3 quarter"),
        ((4, 4), [2 / 3] * 3, "quarter3 quarter3 quarter3"),
        ((3, 4), [1, 1, 1], "quarter quarter quarter"),
        ((6, 8), [1, 1, 1], "quarter eighth~ eighth quarter"),
    ],
)
def test_note_values_show_the_beat(metre, lengths, expected):
    notes = [(sum(lengths[:index]), length, 72) for index, length in enumerate(lengths)]
    assert values(written(song_of(*notes, metres=(Metre(0, *metre),)))) == expected


@pytest.mark.parametrize(("fifths", "step"), [(2, "C"), (-4, "D")])
def test_an_unspelled_note_is_spelled_for_its_key(fifths, step):
    score = written(song_of((0, 1, 61), keys=(KeySignature(0, fifths, "major"),)))
    assert score.xpath("//step/text()") == [step]


@pytest.mark.parametrize(("pitches", "step"), [((70, 71), "A"), ((70, 69), "B"), ((68, 67), "A")])
def test_a_note_outside_the_scale_is_spelled_by_where_it_goes(pitches, step):
    song = song_of((0, 1, pitches[0]), (1, 1, pitches[1]), keys=(KeySignature(0, 0, "major"),))
    assert written(song).findtext(".//step") == step


@pytest.mark.parametrize(
    ("onsets", "beams"),
    [((0, 0.5, 1, 1.5, 2, 3), 1), ((0, 1, 2, 2.5, 3, 3.5), 1), ((0, 0.5, 1, 2, 3, 3.5), 2)],
)
def test_four_eighths_share_a_beam_only_within_half_a_bar(onsets, beams):
    score = written(song_of(*((a, b - a, 72) for a, b in pairwise([*onsets, 4]))))
    assert score.xpath("//beam/text()").count("begin") == beams


def test_a_beam_passes_over_a_rest_within_the_beat():
    score = written(song_of((0, 0.25, 72), (0.5, 0.5, 72)))
    assert score.xpath("//beam[@number=1]/text()") == ["begin", "end"]


def test_a_part_that_sits_out_the_upbeat_rests_for_just_that_long():
    score = written(STARTERS["greensleeves"].load())
    assert score.xpath("//part[2]/measure[1]/note[rest]/type/text()") == ["eighth"]


def test_an_accidental_is_printed_once_in_a_bar():
    notes = [(0, 1, 66), (1, 1, 66), (2, 1, 65), (4, 1, 66)]
    score = written(song_of(*notes, keys=(KeySignature(0, 0, "major"),)))
    assert score.xpath("//accidental/text()") == ["sharp", "natural", "sharp"]


def test_an_upbeat_is_a_short_bar_zero():
    first = written(song_of((3, 1, 67), (4, 4, 72), pickup=QUARTER)).find(".//measure")
    assert (first.get("number"), first.get("implicit"), len(first.findall("note"))) == (
        "0",
        "yes",
        1,
    )


@pytest.mark.parametrize(
    ("slug", "clefs"),
    [
        ("maple-leaf-rag", ["G", "F"]),
        ("bwv269", ["G", "G", "G", "F"]),
        ("slow-tide", ["G", "G", "F", "percussion"]),
    ],
)
def test_each_staff_has_its_usual_clef(slug, clefs):
    score = written(STARTERS[slug].load())
    assert score.xpath("//measure[1]//clef/sign/text()") == clefs


def test_a_held_note_under_a_moving_line_gets_its_own_voice():
    score = written(song_of((0, 4, 60), (0, 2, 72), (2, 2, 74)))
    assert score.xpath("//stem/text()") == ["up", "up", "down"]


def test_a_hi_hat_is_a_cross_above_the_bass_drum():
    score = written(song_of((0, 1, 42), (0, 1, 36), drums=True))
    assert score.xpath("//display-step/text()") == ["G", "F"]
    assert score.xpath("//notehead/text()") == ["x"]


class Imports(etree.Resolver):
    """Stands in for two schemas that MusicXML's imports, whose attributes we never write."""

    def resolve(self, url, _, context):
        if not url.endswith(("/xml.xsd", "/xlink.xsd")):
            return None
        space, names = ("XML/1998/namespace", "lang space")
        if "xlink" in url:
            space, names = ("1999/xlink", "href type role title show actuate")
        attributes = "".join(f'<attribute name="{name}"/>' for name in names.split())
        return self.resolve_string(
            '<schema xmlns="http://www.w3.org/2001/XMLSchema" '
            f'targetNamespace="http://www.w3.org/{space}">{attributes}</schema>',
            context,
        )


def test_every_starter_is_valid_by_the_musicxml_schema():
    parser = etree.XMLParser()
    parser.resolvers.add(Imports())
    source = (files("music21") / "musicxml" / "musicxml.xsd").read_bytes()
    schema = etree.XMLSchema(etree.fromstring(source, parser))
    texts = [Text(QUARTER, kind, "Hap-py") for kind in ("section", "lyric", "direction")]
    for starter in STARTERS.values():
        score = written(replace(starter.load(), texts=tuple(texts), credits="By us"))
        etree.strip_attributes(score, "measure", "halign")  # newer than music21's schema
        assert schema.validate(score), schema.error_log

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from lattice import explore
from lattice.rules import Settings, Trace, learn_trace
from tests.lattice.names.samples import starters

SETTINGS = Settings(rules=3, deviation=0.25, seed=77)
ID = "SB.diff.mod12_given_SB.diff.mod12.back1"


def exported(what, format, name="Starters"):
    music = replace(starters(2), name=name)
    if what == "trace":
        return explore.export_trace(music, learn_trace(music, SETTINGS), format)
    return explore.export_histogram(music, SETTINGS, ID, format, "7")


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def text_of(svg):
    return " ".join(node.text or "" for node in ElementTree.fromstring(svg).findall(".//{*}text"))


@pytest.mark.parametrize("what", ["trace", "histogram"])
def test_every_format_carries_the_corpus_settings_and_seed(what):
    digest = starters(2).digest
    stored, row = json.loads(exported(what, "json")), rows_of(exported(what, "csv"))[-1]
    assert (stored["corpus"]["digest"], Settings(**stored["settings"])) == (digest, SETTINGS)
    assert (row["corpus_digest"], row["setting_deviation"], row["setting_seed"]) == (
        digest,
        "0.25",
        "77",
    )
    assert all(fact in text_of(exported(what, "svg")) for fact in (digest, "0.25", "77"))


@pytest.mark.parametrize("format", ["csv", "json", "svg"])
def test_a_renamed_collection_is_exported_under_its_new_name(format):
    music = starters(2)
    trace = learn_trace(music, SETTINGS)
    explore.export_trace(music, trace, format)
    renamed = replace(music, name="Favourites")
    assert b"Favourites" in explore.export_trace(renamed, trace, format)
    assert b"Favourites" in explore.export_histogram(renamed, SETTINGS, ID, format)


def test_a_trace_has_the_same_rules_in_every_format():
    rules = json.loads(exported("trace", "json"))["rules"]
    assert [rule["id"] for rule in rules] == [
        r.id for r in learn_trace(starters(2), SETTINGS).rules
    ]
    assert [float(row["gap"]) for row in rows_of(exported("trace", "csv"))] == [
        rule["gap"] for rule in rules
    ]
    picture = text_of(exported("trace", "svg"))
    assert all(rule["title"] in picture for rule in rules)


def test_a_histograms_table_has_its_whole_tail():
    rows = rows_of(explore.export_histogram(starters(2), SETTINGS, "SB", "csv"))
    assert len(rows) > 100
    assert sum(int(row["count"]) for row in rows) == len(starters(2))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"])
def test_a_name_does_not_become_a_formula(name):
    assert rows_of(exported("histogram", "csv", name))[0]["corpus_name"] == f"'{name}"


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_name_stays_text_in_a_picture():
    svg = exported("trace", "svg", "<script>x</script>&$^$\x00\ud800歌")
    assert "<script>x</script>&$^$ 歌" in text_of(svg)
    assert not ElementTree.fromstring(svg).findall(".//{*}script")


def test_pictures_drawn_at_once_are_the_same_as_one_drawn_alone():
    with ThreadPoolExecutor(3) as threads:
        drawn = set(threads.map(lambda _: exported("histogram", "svg"), range(3)))
    assert drawn == {exported("histogram", "svg")}


@pytest.mark.parametrize("format", explore.FORMATS)
def test_a_trace_with_no_rules_still_says_where_it_is_from(format):
    data = explore.export_trace(starters(2), Trace.start(starters(2), SETTINGS), format)
    assert starters(2).digest.encode() in data


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="CSV, JSON or SVG"):
        exported("histogram", "pdf")

import json

import pytest

from lattice.curriculum import TOPICS, examine, keys, piece, song
from lattice.curriculum.__main__ import main
from lattice.rules import collect


@pytest.mark.parametrize(
    ("source", "pieces"), [("chorales", 6), ("fiddle tunes", 20), ("sonata movements", 2)]
)
def test_examples_mark_real_notes_within_their_bars(source, pieces):
    music = collect(map(piece, keys(source)[:pieces]))
    findings = [examine(topic.number, music) for topic in TOPICS if topic.source == source]
    examples = [example for finding in findings for example in finding.examples]
    assert examples
    for example in examples:
        whole = song(example.key)
        start, end = whole.span(example.first_bar, example.last_bar)
        notes = whole.pitched[(whole.pitched.onset >= start) & (whole.pitched.onset < end)]
        assert set(example.marks) <= set(zip(notes.onset, notes.pitch, strict=True))


@pytest.mark.parametrize("key", ["fiddle:../bach/bwv269", "sonata:none", ""])
def test_an_unknown_key_is_refused(key):
    with pytest.raises(ValueError, match="no piece called"):
        song(key)


def test_the_command_prints_a_topic_as_a_table_or_as_json(capsys):
    main(["75", "--json"])
    (finding,) = json.loads(capsys.readouterr().out)
    main(["75"])
    row = capsys.readouterr().out.splitlines()[1]
    assert row.split()[:4] == ["75", "Sonata", "form", str(finding["measure"]["observed"])]


def test_the_command_refuses_a_topic_that_does_not_exist(capsys):
    with pytest.raises(SystemExit):
        main(["76"])
    assert "from 1 to 75" in capsys.readouterr().err

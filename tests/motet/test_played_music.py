"""What analysis hears in an upload reaches the rest of the site."""

import numpy as np

import music
from motet.rules.reading import read_file
from music import storage
from music.analysis.timing.simulation import without_click
from music.starters import STARTERS
from tests.music.analysis.test_turns import TUNE, duet


def test_a_take_without_a_click_gets_bars_that_can_be_changed(teacher):
    minuet = STARTERS["minuet"].load()
    take = without_click(minuet, np.random.default_rng(0), rubato=0.6).song
    piece = teacher.upload("take.mid", music.encode(take, "midi"))
    facts = piece["facts"]
    assert (facts["timing"], facts["metre"], facts["bars"]) == ("followed", "3/4", len(minuet.bars))
    for timing, metre in (({"pace": "half"}, "6/8"), ({"how": "stored"}, "4/4")):
        new = teacher.api("PUT", f"/library/{piece['id']}/correction", json={"timing": timing})
        assert new["facts"]["metre"] == metre


def test_a_take_that_is_brought_for_a_style_gets_its_bars_too():
    take = without_click(STARTERS["minuet"].load(), np.random.default_rng(0), rubato=0.6).song
    (reading,) = read_file(music.encode(take, "midi"), "take.mid", "key")
    assert str(storage.unpack(reading.song)[0].main_metre) == "3/4"


def test_a_tune_that_passes_between_parts_is_ranked_whole(teacher):
    ranking = teacher.start_ranking(teacher.upload("duet.mid", music.encode(duet(32), "midi")))
    (own,) = teacher.scored(ranking)["rows"]
    file = teacher.http.get(f"/api{ranking}/candidates/{own['id']}/download?format=midi")
    melody, *backing = music.read_bytes(file.content).parts
    assert (melody.notes.pitch.tolist(), len(backing)) == (TUNE.pitch.tolist(), 2)

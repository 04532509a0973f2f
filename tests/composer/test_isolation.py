from dataclasses import fields, replace

import numpy as np
import pytest

from composer.isolation import isolate, kinds_in
from lattice.fragments import KINDS, decompose
from music import analyse
from music.starters import STARTERS
from tests.support.scores import line, score

PASSAGES = [("glass-stairs", (1, 16)), ("happy-birthday", (1, 8)), ("mountain-king", (5, 16))]


def content(fragments, kind):
    """What a fragment says, without the numbers that its song gives to its parts."""
    fragment = getattr(fragments, kind)
    if kind == "form":
        return fragment.sections
    tables = [getattr(fragment, field.name) for field in fields(fragment) if field.name != "frame"]
    return [
        table if isinstance(table, tuple) else np.asarray(getattr(table, column.name)).tolist()
        for table in tables
        for column in ([None] if isinstance(table, tuple) else fields(table))
        if column is None or column.name not in ("part", "spelling")
    ]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("slug", "bars"), PASSAGES)
def test_taking_a_lone_fragment_apart_gives_it_back(slug, bars, kind):
    fragments = decompose(STARTERS[slug].load(), bars=bars)
    if not getattr(fragments, kind):
        with pytest.raises(ValueError, match=f"no {kind}"):
            isolate(fragments, kind)
        return
    alone = isolate(fragments, kind)
    again = decompose(alone.song, alone.analysis)
    assert content(again, kind) == content(fragments, kind)
    assert (again.frame.bars, again.frame.key) == (fragments.frame.bars, fragments.frame.key)


@pytest.mark.parametrize("kind", ["rhythm", "harmony", "bass", "texture", "drums", "dynamics"])
def test_a_lone_fragment_says_nothing_of_the_tune(kind):
    song = STARTERS["night-bus"].load()
    lead, *backing = song.parts
    upside_down = replace(lead, notes=lead.notes.replace(pitch=150 - lead.notes.pitch))
    other = replace(song, parts=(upside_down, *backing))
    one, two = (isolate(decompose(each, analyse(song)), kind) for each in (song, other))
    assert one == two


def test_a_lone_melody_has_no_chords_and_no_other_part():
    alone = isolate(decompose(STARTERS["night-bus"].load()), "melody")
    assert (alone.roles, alone.song.chords, alone.analysis.chords) == (("lead",), (), ())


def test_a_silent_last_bar_is_kept():
    song = score(line("C5 D5 E5 G5 | -:4 | C5:4"))
    assert len(isolate(decompose(song, bars=(1, 2)), "melody").song.bars) == 2


def test_a_join_is_made_of_the_kinds_below_it():
    assert kinds_in("accompaniment") == ["harmony", "bass", "texture"]
    song = STARTERS["ode-to-joy"].load()
    tune = isolate(decompose(song), "lead").song.parts[0].notes
    assert tune.replace(velocity=1) == song.parts[0].notes.replace(velocity=1)

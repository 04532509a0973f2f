import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from composer import (
    KINDS,
    Arrangement,
    EditError,
    Place,
    Prefer,
    SetTempo,
    Shelve,
    Source,
    Unshelve,
    still_stands,
)

songs = st.sampled_from("xyz")
sources = st.builds(Source, song=songs, bars=st.sampled_from([None, (1, 4), (5, 8)]))
edits = st.one_of(
    st.builds(Shelve, song=songs, before=st.none() | songs),
    st.builds(Unshelve, song=songs),
    st.builds(Place, section=st.just("a"), kind=st.sampled_from(KINDS), source=st.none() | sources),
    st.builds(Prefer, section=st.just("a"), first=st.sampled_from(["melody", "rhythm"])),
    st.builds(SetTempo, tempo=st.none() | st.integers(30, 300)),
)
logs = st.lists(edits, min_size=10, max_size=40)
seeded = settings(derandomize=True, max_examples=60, deadline=None)


def steps(log):
    """Each edit that applies, with the arrangement before and after it."""
    before = Arrangement()
    for edit in log:
        try:
            after = edit.apply(before)
        except EditError:
            continue
        yield before, edit, after
        before = after


@seeded
@given(logs)
def test_an_edits_inverse_takes_it_back(log):
    for before, edit, after in steps(log):
        assert still_stands(edit, after)
        assert edit.invert(before).apply(after) == before


@seeded
@given(logs)
def test_slots_only_ever_name_songs_on_the_shelf(log):
    for _, _, after in steps(log):
        assert {source.song for source in after.sections[0].slots.values()} <= set(after.shelf)
        assert len(set(after.shelf)) == len(after.shelf)


@seeded
@given(logs)
def test_an_arrangement_survives_json(log):
    for _, _, after in steps(log):
        assert Arrangement.model_validate_json(after.model_dump_json()) == after


def test_an_edit_no_longer_stands_once_its_slot_is_refilled():
    mine = Place(section="a", kind="melody", source=Source(song="x"))
    theirs = Place(section="a", kind="melody", source=Source(song="y"))
    elsewhere = Place(section="a", kind="bass", source=Source(song="y"))
    arrangement = mine.apply(Arrangement(shelf=("x", "y")))
    assert still_stands(mine, elsewhere.apply(arrangement))
    assert not still_stands(mine, theirs.apply(arrangement))


def test_a_song_in_use_stays_on_the_shelf():
    used = Place(section="a", kind="bass", source=Source(song="x")).apply(Arrangement(shelf=("x",)))
    with pytest.raises(EditError, match="using that song's bass"):
        Unshelve(song="x").apply(used)

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from composer import KINDS, Arrangement, Change, EditError
from composer.edits import Draft, difference, document, replay, stands


def put(path, value):
    return Change(at=path.split("/"), to=value)


def within(prefix, **choices):
    return st.one_of(
        st.builds(
            put, st.just(f"{prefix}/{name.replace('_', '/')}".lstrip("/")), st.none() | values
        )
        for name, values in choices.items()
    )


sources = st.fixed_dictionaries(
    {"song": st.sampled_from("xy"), "bars": st.sampled_from([None, [1, 4]])}
)
keys = st.fixed_dictionaries(
    {"tonic": st.integers(0, 11), "mode": st.sampled_from(["major", "minor"])}
)
notes = st.tuples(st.floats(0, 8), st.floats(0.1, 2), st.integers(0, 127), st.integers(1, 127))
changes = st.one_of(
    within("", shelf_x=st.just(0), shelf_y=st.just(1), key=keys, mixer_Bass_muted=st.booleans()),
    within("sections", b=st.just({"name": "Chorus", "position": 1})),
    *(
        within(
            f"sections/{section}",
            parts_p=st.just({"name": "Riff", "role": "lead"}),
            parts_p_notes_n=notes,
            repeats=st.integers(1, 3),
            chords_1=st.just("Am"),
            **{f"slots_{kind}": sources for kind in KINDS[:2]},
        )
        for section in "ab"
    ),
)
logs = st.lists(st.lists(changes, min_size=1, max_size=2), min_size=15, max_size=40)
seeded = settings(derandomize=True, max_examples=40, deadline=None)
START = document(Arrangement())


def apply(before, changes):
    return Draft.of(Arrangement.model_validate(before)).edited(changes).document


def documents(log):
    """The document after each edit that fits."""
    found = [START]
    for edit in log:
        try:
            found.append(apply(found[-1], edit))
        except EditError:
            continue
    return found


@seeded
@given(logs)
def test_a_difference_leads_from_any_moment_to_any_other_even_after_json(log):
    moments = documents(log)
    for before, after in zip(moments, [*moments[1:], *moments[:1]], strict=True):
        kept = json.dumps(before)
        sent = [Change.model_validate_json(c.model_dump_json()) for c in difference(before, after)]
        assert replay(before, sent) == apply(before, sent) == after
        assert stands(sent, after)
        assert json.dumps(before) == kept


@seeded
@given(logs)
def test_checking_only_what_an_edit_touches_is_the_same_as_checking_it_all(log):
    draft = Draft.of(Arrangement())
    for edit in log:
        try:
            whole = Arrangement.model_validate(replay(draft.document, edit))
        except ValidationError:
            with pytest.raises(EditError):
                draft.edited(edit)
        else:
            draft = draft.edited(edit)
            assert draft == Draft.of(whole)


@seeded
@given(logs)
def test_slots_only_ever_name_songs_on_the_shelf(log):
    for moment in documents(log):
        for section in moment["sections"].values():
            assert {source["song"] for source in section["slots"].values()} <= set(moment["shelf"])


def test_a_source_changes_whole():
    one = apply(START, [put("shelf/x", 0), put("sections/a/slots/bass", {"song": "x"})])
    other = apply(one, [put("sections/a/slots/bass/bars", [1, 2])])
    assert difference(one, other) == [put("sections/a/slots/bass", {"song": "x", "bars": [1, 2]})]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("sections/a", None, "at least one section"),
        ("sections/gone/repeats", 2, "That section has been removed"),
        ("sections/a/parts/gone/notes/n", [0, 1, 60, 90], "That part has been removed"),
        ("sections/a/slots/bass", {"song": "x"}, "Verse uses that song's bass"),
        ("sections/a/chords/1", "H7", "“H7” is not a chord"),
        ("sections/a/lyrics/1", "nul\x00", "lyrics.1"),
        ("sections/a/position", float("nan"), "finite"),
        ("tempo/fast", 1, "tempo"),
        ("sections/b", {"name": "B", "position": 1, "bars": 40, "repeats": 16}, "641 bars"),
        ("colour", "red", "colour"),
        ("shelf", {f"s{n}": n for n in range(41)}, "room for 40 songs"),
        (
            "sections/a/parts/x",
            {"name": "X", "role": "lead", "notes": {f"n{n}": [0, 1, 60, 9] for n in range(10_001)}},
            "10,000 written notes",
        ),
    ],
)
def test_an_edit_that_does_not_fit_is_refused_by_name(path, value, cause):
    with pytest.raises(EditError, match=cause):
        apply(START, [put(path, value)])

"""Taking the partner's offers in a room."""

import pytest

from composer.partner import TASKS
from tests.support.person import put

TUNE = {f"{beat}:{pitch}": [beat, 1, pitch, 80] for beat, pitch in enumerate([60, 62, 64, 67] * 2)}


def offers(person, room, task, part=None, first=3, last=4):
    path = f"/rooms/{room}/sections/a"
    part = part or person.api("GET", f"{path}/players")[0]["id"]
    query = {"task": task, "part": part, "first": first, "last": last}
    return person.api("GET", f"{path}/offers", params=query)


def way(offer, how):
    return next(each["changes"] for each in offer["ways"] if each["how"] == how)


def written(person, room):
    return person.arrangement(room)["sections"]["a"]["parts"]


@pytest.fixture
def sketch(teacher):
    """A room with two bars of a written tune, in a section of four."""
    room = teacher.api("POST", "/rooms", json={})["id"]
    teacher.edit(
        room, put("sections/a/parts/tune", {"name": "Tune", "role": "lead", "notes": TUNE})
    )
    return room


def test_a_continuation_joins_the_part_and_is_credited_and_can_be_undone(teacher, sketch):
    before, (offer, *_) = teacher.arrangement(sketch), offers(teacher, sketch, "continue")
    assert teacher.arrangement(sketch) == before
    assert [each["how"] for each in offer["ways"]] == ["into"]
    teacher.edit(sketch, *way(offer, "into"), machine=True)
    notes = sorted(written(teacher, sketch)["tune"]["notes"].values())
    assert notes == sorted([*TUNE.values(), *offer["parts"][0]["notes"]])
    assert "Motet's composer" in teacher.api("GET", f"/rooms/{sketch}/log")["entries"][-1]["words"]
    teacher.api("POST", f"/rooms/{sketch}/log", json={"type": "undo", "id": "undo"})
    assert teacher.arrangement(sketch) == before


def test_only_replacing_removes_notes_and_only_from_the_chosen_bars(teacher, sketch):
    offer = offers(teacher, sketch, "vary", first=2, last=2)[0]
    teacher.edit(sketch, *way(offer, "beside"))
    assert written(teacher, sketch)["tune"]["notes"] == TUNE
    teacher.edit(sketch, *way(offer, "replace"))
    notes = sorted(written(teacher, sketch)["tune"]["notes"].values())
    assert notes == [*TUNE.values()][:4] + offer["parts"][0]["notes"]


@pytest.mark.parametrize("task", TASKS)
def test_an_offer_for_a_mashup_leaves_the_rest_of_it_as_it_was(teacher, room, task):
    def heard(changes):
        return teacher.api("POST", f"/rooms/{room}/audition", json={"changes": changes})["song"]

    def tune_outside(song):
        start, end = (next(b["start"] for b in song["bars"] if b["number"] == n) for n in (3, 5))
        first = next(bar["start"] for bar in song["bars"] if bar["number"] == 1)
        notes = [(note[0], note[2]) for note in song["parts"][0]["notes"]]
        return [(at - first, pitch) for at, pitch in notes if first <= at < start or at >= end]

    before, found = heard([]), offers(teacher, room, task)
    assert len(found) >= 3
    for offer in found:
        added = heard(way(offer, "beside"))
        assert all(part in added["parts"] for part in before["parts"])
    for each in found[0]["ways"]:
        after = heard(each["changes"])
        assert (after["key"], after["metre"]) == (before["key"], before["metre"])
        assert tune_outside(after) == tune_outside(before)


def test_bars_and_parts_that_are_not_there_are_refused(teacher, sketch):
    for change, words in (({"last": 9}, "bars 1 to 4"), ({"part": "gone"}, "no longer")):
        query = {"task": "vary", "part": "tune", "first": 1, "last": 2} | change
        answer = teacher.http.get(f"/api/rooms/{sketch}/sections/a/offers", params=query)
        assert words in answer.json()["detail"]

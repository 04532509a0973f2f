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
def test_every_offer_for_a_mashup_is_an_edit_that_keeps_its_length_and_key(teacher, room, task):
    def heard(changes):
        song = teacher.api(
            "POST", f"/rooms/{room}/audition", json={"section": "a", "changes": changes}
        )
        return song["key"], song["metre"], song["bars"][-1]["number"]

    found = offers(teacher, room, task)
    assert len(found) >= 3
    assert {heard(each["changes"]) for offer in found for each in offer["ways"]} == {heard([])}


def test_bars_and_parts_that_are_not_there_are_refused(teacher, sketch):
    for change, words in (({"last": 9}, "bars 1 to 4"), ({"part": "gone"}, "no longer")):
        query = {"task": "vary", "part": "tune", "first": 1, "last": 2} | change
        answer = teacher.http.get(f"/api/rooms/{sketch}/sections/a/offers", params=query)
        assert words in answer.json()["detail"]

import pytest

import music
from music import QUARTER, Notes, Part, Song
from tests.support.person import place, put, shelve


def ask(person, room, kind, **query):
    return person.api(
        "GET", f"/rooms/{room}/suggestions", params={"section": "a", "kind": kind} | query
    )


def songs_in(found):
    return {source["song"]: each for each in found["best"] for source in each["slots"].values()}


@pytest.fixture
def odd_room(teacher):
    """A room with a written bass in a rhythm that no starter has, and a file of drums to match."""
    onsets = [4 * bar + at for bar in range(4) for at in (0, 0.75, 1.25, 2.25, 3.75)]
    notes = {str(at): [at, 0.25, 40, 90] for at in onsets}
    bass = put("sections/a/parts/b", {"name": "Bass", "role": "bass", "notes": notes})
    hits = Notes([round(at * QUARTER) for at in onsets], QUARTER // 4, 36)
    file = music.encode(Song((Part("Drums", hits, drums=True),), title="Secret"), "midi")
    return teacher.open_room(recipe=None, changes=[bass]), file


def test_a_suggestion_is_heard_privately_and_scores_as_promised_once_placed(teacher, room):
    before = teacher.api("GET", f"/rooms/{room}/log")["seq"]
    found = ask(teacher, room, "texture")
    best, source = found["best"][0], found["best"][0]["slots"]["texture"]
    changes = [shelve(source), place("texture", source, source["bars"])]
    heard = teacher.api("POST", f"/rooms/{room}/audition", json={"changes": changes})
    assert found["seq"] == before == teacher.api("GET", f"/rooms/{room}/log")["seq"]
    teacher.edit(room, *changes)
    assert teacher.api("GET", f"/rooms/{room}/mix") == heard
    assert heard["flow"]["total"] == pytest.approx(best["flow"]["total"])
    again = ask(teacher, room, "texture")
    assert again["now"] == best["flow"]["total"]
    assert best["slots"] not in [each["slots"] for each in again["best"]]


def test_a_members_song_is_suggested_to_others_only_once_it_is_shelved(teacher, visitor, odd_room):
    room, file = odd_room
    guest, piece = visitor.join(teacher.share(room)), teacher.upload("secret.mid", file)
    found = ask(teacher, room, "drums")
    assert (found["best"][0]["title"], found["best"][0]["place"]) == (piece["title"], "yours")
    assert "rhythmic fit" in found["order"]
    for page in range(3):
        assert piece["song"] not in songs_in(ask(guest, room, "drums", page=page))
    teacher.edit(room, shelve(piece))
    assert songs_in(ask(guest, room, "drums"))[piece["song"]]["place"] == "shelf"


def test_a_saved_fragment_is_suggested_after_its_song_has_gone(teacher, odd_room):
    room, file = odd_room
    piece = teacher.upload("secret.mid", file)
    ask(teacher, room, "drums")  # by now it has been sketched
    saved = {"song": piece["song"], "kind": "drums", "name": "My beat"}
    teacher.api("POST", "/fragments", json=saved)
    teacher.api("DELETE", f"/library/{piece['id']}")
    found = ask(teacher, room, "drums")
    assert found["best"][0]["title"] == "My beat"
    assert piece["song"] not in songs_in(found)


def test_a_slot_that_cannot_be_filled_is_told_why(teacher, room):
    teacher.edit(room, put("sections/a/chords/1", "Am"))
    for section, cause in (("a", "Typed chords"), ("gone", "has been removed")):
        query = {"section": section, "kind": "harmony"}
        refusal = teacher.http.get(f"/api/rooms/{room}/suggestions", params=query)
        assert (refusal.status_code, cause in refusal.text) == (422, True)

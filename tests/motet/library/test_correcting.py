from dataclasses import replace

import music
from music import QUARTER, Metre
from tests.support.songs import notes_of, waltz, waltz_file


def correct(person, piece, **body):
    return person.api("PUT", f"/library/{piece['id']}/correction", json=body)


def chords(person, piece):
    return person.api("GET", f"/library/{piece['id']}/fragments?start=1&end=4")["chords"]


def test_a_correction_is_heard_shown_and_downloaded(teacher):
    piece = teacher.upload("waltz.mid", waltz_file("midi"))
    new = correct(teacher, piece, lead=1, key=[1, "minor"], chords={"2": "Bm7"})
    assert (new["id"], new["facts"]["lead"], new["facts"]["key"]) == (piece["id"], 1, "E minor")
    assert chords(teacher, new)["2"] == "Bm7"
    parts = teacher.api("GET", f"/library/{new['id']}/notes")["parts"]
    assert [part["name"] for part in parts if part["role"] == "lead"] == ["Piano"]
    file = teacher.http.get(f"/api/library/{new['id']}/download?format=musicxml")
    assert (11, "minor-seventh") in {
        (c.root, c.quality) for c in music.read_bytes(file.content).chords
    }


def test_a_room_keeps_the_revision_that_it_was_given(teacher):
    piece = teacher.upload("waltz.mid", waltz_file("midi"))
    room = teacher.api("POST", "/rooms", json={"shelf": [piece["song"]]})["id"]
    assert correct(teacher, piece, key=[0, "major"])["song"] != piece["song"]
    correct(teacher, piece)
    assert teacher.api("GET", f"/rooms/{room}/shelf/{piece['song']}")["facts"] == piece["facts"]


def test_reverting_restores_what_was_found_and_keeps_a_new_name(teacher):
    piece = teacher.upload("waltz.mid", waltz_file("midi"))
    found = chords(teacher, piece)
    correct(teacher, piece, lead="none", chords={"1": "Eb"})
    teacher.api("PATCH", f"/library/{piece['id']}", json={"title": "Renamed"})
    correct(teacher, piece, key=[3, "major"])
    reverted = correct(teacher, piece)
    assert (reverted["title"], reverted["facts"]) == ("Renamed", piece["facts"])
    assert chords(teacher, reverted) == found


def test_correcting_a_starter_gives_a_copy(visitor, teacher):
    starter = visitor.starter("twinkle")
    copy = correct(visitor, starter, chords={"1": "Am"})
    assert (copy["slug"], copy["title"]) == (None, starter["title"])
    assert chords(visitor, copy)["1"] == "Am"
    assert visitor.starter("twinkle") == starter
    assert teacher.http.get(f"/api/library/{copy['id']}").status_code == 404


def test_a_chord_that_cannot_be_read_changes_nothing(teacher):
    before = teacher.api("GET", "/library")
    path = f"/api/library/{teacher.starter('twinkle')['id']}/correction"
    answer = teacher.http.put(path, json={"chords": {"3": "Hm"}})
    assert answer.json()["detail"].startswith("Bar 3: “Hm” is not a chord")
    assert teacher.api("GET", "/library") == before


def understood(person, piece):
    return person.api("GET", f"/library/{piece['id']}/understanding")


def test_parts_keep_the_numbers_that_they_were_found_with(teacher):
    piece = teacher.upload("waltz.mid", waltz_file("midi"))
    new = correct(teacher, piece, parts={0: {"left_out": True}, 1: {"name": "Organ"}}, lead=1)
    assert (new["facts"]["parts"], new["facts"]["lead"]) == (["Organ"], 0)
    found = understood(teacher, new)
    assert [(part["name"], part["now"]) for part in found["parts"]] == [
        ("Flute", None),
        ("Piano", 0),
    ]
    assert teacher.http.get(f"/api/library/{new['id']}/original").content == waltz_file("midi")


def test_the_metre_and_upbeat_are_put_right(teacher):
    misbarred = replace(waltz(), metres=(Metre(0, 4, 4),))
    piece = teacher.upload("waltz.mid", music.encode(misbarred, "midi"))
    assert correct(teacher, piece, metre=[3, 4])["facts"]["bars"] == 8
    correct(teacher, piece, metre=[3, 4], upbeat=1)
    found = understood(teacher, piece)
    assert (found["metres"], found["upbeat"]) == (["3/4"], 1)


def test_playing_that_was_tidied_can_be_had_back_as_it_was_played(teacher):
    def played(part):
        late = [QUARTER // 12 + (n * 7 % 5) * QUARTER // 120 for n in range(len(part.notes))]
        return replace(part, notes=part.notes.replace(onset=part.notes.onset + late))

    def onsets(song):
        return [onset for onset, _, _ in notes_of(song)]

    def downloaded():
        file = teacher.http.get(f"/api/library/{piece['id']}/download?format=midi")
        return onsets(music.read_bytes(file.content))

    file = music.encode(replace(waltz(), parts=tuple(map(played, waltz().parts))), "midi")
    piece = teacher.upload("played.mid", file)
    assert (piece["facts"]["timing"], downloaded()) == ("tidied", onsets(waltz()))
    assert "click" in understood(teacher, piece)["remarks"][0]
    assert correct(teacher, piece, timing={"how": "stored"})["facts"]["timing"] == "stored"
    assert downloaded() == onsets(music.read_bytes(file))
    assert understood(teacher, piece)["remarks"] == []

import music
from tests.support.songs import waltz_file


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

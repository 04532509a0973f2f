import pytest

import music
from music.starters import STARTERS
from tests.support.person import Person, place, shelve
from tests.support.server import eventually
from tests.support.songs import notes_of, waltz, waltz_file


def test_every_starter_is_listed_and_can_be_played_by_a_visitor(visitor):
    pieces = visitor.api("GET", "/library")["pieces"]
    assert [piece["slug"] for piece in pieces] == list(STARTERS)
    for piece in pieces:
        parts = visitor.api("GET", f"/library/{piece['id']}/notes")["parts"]
        assert [part["role"] for part in parts].count("lead") == 1
        assert all(part["notes"] for part in parts)


@pytest.mark.parametrize("format", ["midi", "musicxml"])
def test_an_upload_is_understood(teacher, format):
    facts = teacher.upload("no ending", waltz_file(format))["facts"]
    assert (facts["key"], facts["metre"], facts["bars"]) == ("G major", "3/4", 8)
    assert facts["parts"][facts["lead"]] == "Flute"


@pytest.mark.parametrize("format", ["midi", "musicxml"])
def test_a_download_holds_the_uploaded_notes(teacher, format):
    piece = teacher.upload("waltz.musicxml", waltz_file())
    file = teacher.http.get(f"/api/library/{piece['id']}/download", params={"format": format})
    assert notes_of(music.read_bytes(file.content)) == notes_of(waltz())


@pytest.mark.parametrize(
    ("content", "cause"), [(b"%PDF-1.7\n", "PDF"), (b"milk, eggs\n", "music"), (b"", "empty")]
)
def test_a_file_that_is_not_music_says_so(teacher, content, cause):
    job = teacher.send_file("song.mid", content)
    assert job["state"] == "failed"
    assert cause in job["result"]


def test_a_failed_upload_is_listed_until_it_is_cleared(teacher):
    teacher.send_file("song.mid", b"milk")
    [upload] = teacher.api("GET", "/uploads")
    assert (upload["title"], upload["files"]["refused"]) == ("song.mid", 1)
    teacher.api("DELETE", f"/uploads/{upload['id']}")
    assert teacher.api("GET", "/uploads") == []


def test_a_visitor_cannot_upload_even_with_a_room_of_their_own(visitor):
    visitor.open_room()
    refusal = visitor.http.post("/api/library", files={"file": ("waltz.xml", waltz_file())})
    assert (refusal.status_code, refusal.json()["detail"]) == (
        403,
        "Sign in to add your own songs.",
    )


def test_a_room_keeps_a_song_that_its_owner_deletes(teacher, room, guest):
    piece = teacher.upload("waltz.musicxml", waltz_file())
    teacher.edit(room, shelve(piece))
    teacher.api("DELETE", f"/library/{piece['id']}")
    assert teacher.http.get(f"/api/library/{piece['id']}").status_code == 404
    guest.edit(room, place("melody", piece))
    assert guest.api("GET", f"/rooms/{room}/mix")["song"]["key"] == "G major"


def test_an_upload_is_read_once_though_the_server_dies(own_site):
    owner = Person(own_site).sign_up(own_site.owner_link, "Owner")
    owner.api("POST", "/library", files={"file": ("waltz.musicxml", waltz_file())})
    own_site.kill()
    own_site.start().wait_for_starters()
    eventually(lambda: not owner.api("GET", "/uploads")[0]["reading"])
    slugs = [piece["slug"] for piece in owner.api("GET", "/library")["pieces"]]
    assert sorted(slugs, key=str) == sorted([None, *STARTERS], key=str)


def test_a_book_of_tunes_becomes_a_song_for_each(teacher):
    book = "".join(f"X:{n}\nT:Reel {n}\nL:1/4\nK:D\nDEFG|ABcd|\n\n" for n in (1, 2, 3))
    teacher.upload("book.abc", book.encode())
    own = [p["title"] for p in teacher.api("GET", "/library")["pieces"] if not p["slug"]]
    assert own == ["Reel 1", "Reel 2", "Reel 3"]


def test_a_solo_piano_is_shown_as_its_tune_and_the_rest(visitor):
    parts = visitor.api("GET", f"/library/{visitor.starter('k545')['id']}/notes")["parts"]
    first_notes = {part["role"]: [note[2] for note in part["notes"][:3]] for part in parts}
    assert first_notes == {"lead": [72, 76, 79], "texture": [60, 67, 64]}

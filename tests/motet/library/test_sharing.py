"""Collections, and sharing with a class."""

import io
import json
import zipfile

import pytest

from tests.support.classroom import Classroom
from tests.support.person import Person, place, shelve
from tests.support.songs import hymn_files, waltz_file
from tests.support.uploads import Upload, tune


@pytest.fixture
def classroom(teacher):
    return Classroom(teacher)


@pytest.fixture
def piece(teacher):
    return teacher.upload("waltz.mid", waltz_file("midi"))


def collect(person, *pieces, title="Waltzes"):
    body = {"title": title, "pieces": [piece["id"] for piece in pieces]}
    return person.api("POST", "/collections", json=body)["id"]


def share(person, classroom, shared=True, **things):
    body = {"classroom": classroom.id, "shared": shared, **things}
    return person.http.post("/api/shares", json=body).status_code


def sees(person, piece):
    listed = piece["id"] in person.api("GET", "/search/ids")
    assert person.http.get(f"/api/library/{piece['id']}/notes").is_success == listed
    return listed


def test_a_collection_is_filled_renamed_and_deleted_without_its_songs(teacher, piece):
    starter = teacher.starter("minuet")
    path = f"/collections/{collect(teacher, piece)}"
    assert teacher.api("PATCH", path, json={"add": [starter["id"], piece["id"]]})["pieces"] == 2
    changed = teacher.api("PATCH", path, json={"title": "Dances", "remove": [starter["id"]]})
    assert (changed["title"], changed["pieces"]) == ("Dances", 1)
    teacher.api("DELETE", path)
    assert teacher.api("GET", "/shelves")["collections"] == []
    assert sees(teacher, piece)


def test_another_persons_song_cannot_be_collected(piece, visitor):
    answer = visitor.http.post("/api/collections", json={"title": "Mine", "pieces": [piece["id"]]})
    assert (answer.status_code, visitor.api("GET", "/shelves")["collections"]) == (422, [])


@pytest.mark.parametrize("how", ["pieces", "collections"])
def test_a_class_has_what_is_shared_for_as_long_as_it_is(teacher, classroom, outsider, piece, how):
    pupil, other_pupil = classroom.join("Ada"), Classroom(teacher, "Year 9").join("Ben")
    things = {how: [piece["id"] if how == "pieces" else collect(teacher, piece)]}
    assert not sees(pupil, piece)
    assert share(teacher, classroom, **things) == 200
    assert [sees(each, piece) for each in (pupil, other_pupil, outsider)] == [True, False, False]
    assert pupil.api("GET", f"/library/{piece['id']}")["shared_by"] == "Teacher"
    room = pupil.open_room()
    pupil.edit(room, shelve(piece))

    share(teacher, classroom, False, **things)
    assert not sees(pupil, piece)
    assert pupil.api("GET", "/shelves")["collections"] == []
    assert pupil.http.post("/api/rooms", json={"shelf": [piece["song"]]}).status_code == 422
    pupil.edit(room, place("melody", piece))
    assert pupil.api("GET", f"/rooms/{room}/mix")["song"]["key"] == "G major"


def test_a_pupil_cannot_change_or_pass_on_what_is_shared(teacher, classroom, piece):
    pupil, collection = classroom.join("Ada"), collect(teacher, piece)
    share(teacher, classroom, collections=[collection])
    song = f"/api/library/{piece['id']}"
    for method, path, body in [
        ("PATCH", song, {"title": "Mine"}),
        ("PUT", f"{song}/correction", {"lead": 1}),
        ("GET", f"{song}/original", None),
        ("DELETE", song, None),
        ("PATCH", f"/api/collections/{collection}", {"remove": [piece["id"]]}),
        ("DELETE", f"/api/collections/{collection}", None),
    ]:
        assert (path, pupil.http.request(method, path, json=body).status_code) == (path, 403)
    assert pupil.api("POST", "/deleted-pieces", json={"pieces": [piece["id"]]}) == []
    assert share(pupil, classroom, False, collections=[collection]) == 403
    assert pupil.api("GET", f"/library/{piece['id']}/understanding")["file"] is None


def test_a_colleague_cannot_pass_a_song_on_and_takes_their_own_away(
    site, owner, teacher, classroom, piece
):
    colleague = Person(site).sign_up(owner.invite("colleague"), "Colleague")
    number, elsewhere = classroom.add_teacher(colleague), Classroom(colleague)
    pupil, stranger = classroom.join("Ada"), elsewhere.join("Ben")
    own = colleague.upload("tune.abc", tune(1))
    share(teacher, classroom, pieces=[piece["id"]])
    share(colleague, classroom, pieces=[own["id"]])
    assert share(colleague, elsewhere, pieces=[piece["id"]]) == 403
    share(colleague, elsewhere, collections=[collect(colleague, piece, own)])
    assert (sees(stranger, own), sees(stranger, piece)) == (True, False)
    assert [each["pieces"] for each in stranger.api("GET", "/shelves")["collections"]] == [1]

    assert sees(pupil, own)
    teacher.api("DELETE", f"{classroom.path}/people/{number}")
    assert (sees(pupil, own), sees(colleague, piece), sees(pupil, piece)) == (False, False, True)
    teacher.api("DELETE", f"{classroom.path}/people/{pupil.id}")
    assert not sees(pupil, piece)


def test_a_style_is_learned_from_a_collection(teacher, outsider):
    collection = collect(teacher)
    Upload.of(teacher, hymn_files(3), collection=collection)
    form = {"title": "Hymns", "collections": collection}
    assert outsider.http.post("/api/styles", data=form).status_code == 404
    style = teacher.learned(teacher.start_style(collections=collection, rules=1, n=2))
    assert (style["state"], style["pieces"]) == ("done", 3)


def test_an_export_has_the_files_collections_and_shares(teacher, classroom, piece):
    share(teacher, classroom, collections=[collect(teacher, piece)])
    archive = zipfile.ZipFile(io.BytesIO(teacher.http.get("/api/me/export").content))
    assert archive.read("library/uploads/waltz.mid") == waltz_file("midi")
    assert json.loads(archive.read("library/collections/Waltzes.json")) == {
        "title": "Waltzes",
        "songs": [{"id": piece["id"], "title": piece["title"]}],
        "shared_with": ["Year 8 Music"],
    }


def test_a_guest_who_signs_up_keeps_their_library(owner, guest):
    upload = Upload.of(guest, {"a.abc": tune(1)}, collection=collect(guest))
    guest.sign_up(owner.invite("colleague"), "Gus")
    assert [each["pieces"] for each in guest.api("GET", "/shelves")["collections"]] == [1]
    piece = upload.results()["a.abc"]["piece"]
    assert guest.http.get(f"/api/library/{piece['id']}/original").content == tune(1)

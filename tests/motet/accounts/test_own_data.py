import io
import json
import zipfile

from tests.support.classroom import Classroom
from tests.support.person import PASSWORD, Person, shelve, tempo
from tests.support.songs import waltz_file


def export(person):
    archive = zipfile.ZipFile(io.BytesIO(person.http.get("/api/me/export").content))
    return {name: archive.read(name) for name in archive.namelist()}


def stored_text(site):
    rows = (row for table in site.tables() for row in site.sql(f'SELECT * FROM "{table}"'))
    return " ".join(
        str(cell) for row in rows for cell in row if isinstance(cell, str | dict | list)
    )


def test_an_export_has_all_that_a_person_made_and_deleting_them_leaves_none_of_it(
    site, teacher, ranking, style
):
    Classroom(teacher, "Quillon's class")
    teacher.api("PUT", "/me", json={"name": "Quillon"})
    piece = teacher.upload("Quillon.musicxml", waltz_file())
    with teacher.socket(teacher.open_room(title="../Quillon")) as socket:
        socket.edit(shelve(piece))
        socket.expect("mix")
    for made in (ranking, style):
        teacher.api("PATCH", made, json={"title": "Quillon"})
    teacher.scored(ranking)

    files = export(teacher)
    assert files["library/uploads/Quillon.musicxml"] == waltz_file()
    assert files["rooms/1 -Quillon/mashup.mid"].startswith(b"MThd")
    assert b"Little Waltz" in files["rooms/1 -Quillon/your part.json"]
    assert b"mirror-ball" in files["rankings/1 Quillon/ranking.csv"]
    assert json.loads(files["styles/1 Quillon/rules.json"])["chords"]
    assert json.loads(files["classes.json"])[0]["teaches"]
    assert json.loads(files["account.json"])["username"] == teacher.username
    assert b"pbkdf2" not in b"".join(files.values())

    assert "Quillon" in stored_text(site)
    teacher.api("DELETE", "/me", json={"password": PASSWORD})
    left = stored_text(site)
    assert not teacher.signed_in
    assert "Quillon" not in left
    assert piece["song"].replace("-", "") not in left


def test_a_shared_room_outlives_its_owner_with_their_song_in_it(teacher, room, guest):
    piece = teacher.upload("waltz.musicxml", waltz_file())
    with teacher.socket(room) as socket:
        socket.edit(shelve(piece))
    teacher.api("DELETE", "/me", json={"password": PASSWORD})
    now = guest.api("GET", f"/rooms/{room}")
    assert now["owner"] == now["you"]
    assert guest.http.get(f"/api/rooms/{room}/shelf/{piece['song']}").is_success
    with guest.socket(room) as socket:
        assert socket.edit(tempo(99)) is None


def test_a_class_outlives_its_teacher(site, owner, teacher):
    colleague = Person(site).sign_up(owner.invite("colleague"), "Colleague")
    shared, alone = Classroom(teacher), Classroom(teacher)
    shared.add_teacher(colleague)
    ada, ben = shared.join("Ada"), alone.join("Ben")
    [group], [bens] = shared.split(1), alone.split(1)
    teacher.api("DELETE", "/me", json={"password": PASSWORD})
    assert ada.api("GET", shared.path)["teachers"] == ["Colleague"]
    room = colleague.api("GET", f"/rooms/{group['room']}")
    assert room["owner"] == room["you"]
    assert not ada.api("GET", shared.path)["archived"]
    assert ben.api("GET", alone.path)["archived"]
    assert ben.http.get(f"/api/rooms/{bens['room']}").is_success


def test_a_guest_can_take_their_data_and_leave(teacher, room, guest):
    assert json.loads(export(guest)["account.json"])["name"] == "Guest"
    guest.api("DELETE", "/me", json={})
    assert [one["name"] for one in teacher.api("GET", f"/rooms/{room}")["members"]] == ["Teacher"]

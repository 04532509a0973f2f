from datetime import UTC, datetime, timedelta
from uuid import UUID

from tests.support.assignments import Assignment
from tests.support.classroom import Classroom
from tests.support.person import place, shelve
from tests.support.server import eventually
from tests.support.songs import backing_file, waltz_file
from tests.support.uploads import Upload, tune


def delete(person, *pieces):
    person.api("POST", "/deleted-pieces", json={"pieces": [piece["id"] for piece in pieces]})


def restore(person, piece):
    person.api("POST", "/deleted-pieces/restore", json={"pieces": [piece["id"]]})


def stored(sql, table, key):
    return bool(sql(f"select 1 from library_{table} where id = ?", UUID(key).hex))


def test_a_deleted_piece_comes_back_as_it_was(teacher, outsider, visitor):
    song = teacher.starter("twinkle")["song"]
    piece = teacher.api("POST", "/fragments", json={"song": song, "kind": "melody", "name": "Tune"})
    teacher.api("POST", "/collections", json={"title": "Tunes", "pieces": [piece["id"]]})
    piece = teacher.api("PATCH", f"/library/{piece['id']}", json={"shared": True})
    delete(teacher, piece)
    restore(outsider, piece)
    assert visitor.http.get(piece["link"]).status_code == 404
    assert piece["id"] not in teacher.api("GET", "/search/ids")
    assert [each["piece"]["id"] for each in teacher.api("GET", "/deleted-pieces")] == [piece["id"]]
    restore(teacher, piece)
    assert teacher.api("GET", f"/library/{piece['id']}") == piece
    assert visitor.http.get(piece["link"]).is_success


def test_after_thirty_days_a_piece_goes_with_its_notes_and_file(teacher, sql):
    upload = Upload.of(teacher, {"old.abc": tune(1), "recent.abc": tune(2)})
    old, recent = (file["piece"] for file in upload.results().values())
    delete(teacher, old, recent)
    for piece, age in ((old, 31), (recent, 29)):
        then = f"{datetime.now(UTC) - timedelta(days=age):%Y-%m-%d %H:%M:%S}"
        sql("update library_piece set deleted = ? where id = ?", then, UUID(piece["id"]).hex)
    assert [each["piece"]["id"] for each in teacher.api("GET", "/deleted-pieces")] == [recent["id"]]
    teacher.api("DELETE", upload.path)  # which sweeps now, rather than within the hour
    eventually(lambda: not stored(sql, "revision", old["song"]))
    names = "select name from library_original where name in ('old.abc', 'recent.abc')"
    assert sql(names) == [("recent.abc",)]
    restore(teacher, recent)
    assert teacher.api("GET", f"/library/{recent['id']}") == recent


def test_a_books_file_outlives_its_first_tune(teacher, sql):
    book = tune(1) + tune(2)
    first = teacher.upload("book.abc", book)
    delete(teacher, first)
    teacher.api("DELETE", "/deleted-pieces")
    eventually(lambda: not stored(sql, "revision", first["song"]))
    [second] = teacher.api("GET", "/search/ids?whose=mine")
    assert teacher.http.get(f"/api/library/{second}/original").content == book


def test_rooms_rankings_and_hand_ins_outlive_a_song_which_then_goes(teacher, sql):
    classroom = Classroom(teacher)
    pupil, assignment = classroom.join("Ada"), Assignment(classroom, kind="mashup").publish()
    piece = teacher.upload("waltz.mid", waltz_file("midi"))
    sharing = {"classroom": classroom.id, "pieces": [piece["id"]], "shared": True}
    teacher.api("POST", "/shares", json=sharing)
    ranking = teacher.start_ranking(piece, {"backing.mid": backing_file()})
    room = pupil.open_room()
    pupil.edit(room, shelve(piece), place("melody", piece))
    receipt = assignment.hand_in(pupil, room=room).json()["receipts"][-1]
    copy = f"{assignment.path}/hand-ins/{receipt['id']}"

    def held():
        mix = pupil.api("GET", f"/rooms/{room}/mix")["song"]
        return mix, teacher.rows(ranking), teacher.api("GET", copy)

    before, unused = held(), teacher.upload("unused.abc", tune(1))
    delete(teacher, piece, unused)
    teacher.api("DELETE", "/deleted-pieces")
    eventually(lambda: not stored(sql, "revision", unused["song"]))
    assert not stored(sql, "piece", piece["id"])
    assert held() == before

    teacher.api("DELETE", ranking)
    pupil.api("DELETE", f"/rooms/{room}")
    assert not stored(sql, "revision", piece["song"])
    assert teacher.api("GET", copy)["mashup"] == before[2]["mashup"]

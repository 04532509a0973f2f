import io
import itertools
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import music
from motet.library import portions
from motet.library.digests import notes_digest
from music import QUARTER, Notes, Part
from music.formats import reading
from tests.support.person import Person
from tests.support.server import eventually
from tests.support.songs import waltz, waltz_file, zipped
from tests.support.uploads import Upload, tune


def songs(person):
    return person.api("GET", "/shelves")["songs"]


def test_each_file_of_a_folder_has_a_result(teacher):
    archive = {"Été/a.abc": tune(3), "__MACOSX/Été/._a.abc": b"\0", "in.zip": zipped({"b": b"x"})}
    upload = Upload.of(
        teacher,
        {
            "Year 8/waltz.mid": waltz_file("midi"),
            "Year 8/waltz again.mid": waltz_file("midi"),
            "Year 8/book.abc": tune(1) + tune(2),
            "Year 8/notes.pdf": b"%PDF-1.7\n",
            "Year 8/empty.mid": b"",
            "Year 8/.DS_Store": b"\0",
            "Year 8/more.zip": zipped(archive),
        },
    )
    results = {path.removeprefix("Year 8/"): file for path, file in upload.results().items()}
    assert {path: (file["state"], file["added"]) for path, file in results.items()} == {
        "waltz.mid": ("added", 1),
        "waltz again.mid": ("duplicate", 0),
        "book.abc": ("added", 2),
        "notes.pdf": ("refused", 0),
        "empty.mid": ("refused", 0),
        "more.zip/Été/a.abc": ("added", 1),
        "more.zip/in.zip": ("refused", 0),
    }
    assert "PDF" in results["notes.pdf"]["problem"]
    assert "inside a zip" in results["more.zip/in.zip"]["problem"]
    assert results["waltz again.mid"]["piece"]["id"] == results["waltz.mid"]["piece"]["id"]
    assert teacher.api("GET", "/uploads") == [upload.now()]
    assert (upload.now()["songs"], upload.now()["unsent"], songs(teacher)) == (4, 0, 4)


def test_hundreds_of_files_all_arrive(teacher):
    upload = Upload(teacher, 300)
    for first in range(0, 300, 100):
        upload.send({f"{n}.abc": tune(n) for n in range(first, first + 100)}, first)
    assert upload.ended()["files"]["added"] == songs(teacher) == 300
    assert len([p for p in teacher.api("GET", "/library")["pieces"] if not p["slug"]]) == 50


def test_files_that_are_sent_again_are_not_doubled(teacher):
    upload, files = Upload(teacher, 3), {"a.abc": tune(1), "b.abc": tune(2)}
    upload.send(files)
    upload.ended()
    teacher.api("PUT", upload.path, json={"title": "Folder", "files": 3})
    assert upload.send(files)["unsent"] == 1
    upload.send({"big.mid": b""}, first=2, problems=["Too large."])
    assert upload.ended()["files"] == {"waiting": 0, "added": 2, "duplicate": 0, "refused": 1}
    assert upload.results()["big.mid"]["problem"] == "Too large."


def test_a_cancelled_upload_reads_no_more_until_it_carries_on(teacher):
    upload = Upload(teacher, 2)
    upload.send({"a.abc": tune(1)})
    upload.ended()
    teacher.api("PATCH", upload.path, json={"reading": False})
    upload.send({"b.abc": tune(2)}, first=1)
    assert (upload.ended()["files"]["waiting"], songs(teacher)) == (1, 1)
    teacher.api("PATCH", upload.path, json={"reading": True})
    assert (upload.ended()["files"]["waiting"], songs(teacher)) == (0, 2)


def test_the_same_notes_in_another_format_wait_for_a_decision(teacher):
    first = teacher.upload("waltz.musicxml", waltz_file())
    upload = Upload.of(teacher, {"a.mid": waltz_file("midi"), "b.musicxml": waltz_file()})
    results = upload.results()
    assert [(f["state"], f["likeness"], f["piece"]["id"]) for f in results.values()] == [
        ("duplicate", "same notes", first["id"]),
        ("duplicate", "same file", first["id"]),
    ]
    assert upload.keep_both(files=[results["a.mid"]["id"]])["files"]["duplicate"] == 1
    assert (upload.results()["a.mid"]["state"], songs(teacher)) == ("added", 2)


def test_only_ones_own_present_songs_are_duplicates(site, owner, teacher):
    colleague = Person(site).sign_up(owner.invite("colleague"), "Colleague")
    colleague.upload("waltz.mid", waltz_file("midi"))
    teacher.api("DELETE", f"/library/{teacher.upload('waltz.mid', waltz_file('midi'))['id']}")
    assert Upload.of(teacher, {"waltz.mid": waltz_file("midi")}).now()["files"]["added"] == 1


def test_keeping_both_adds_only_a_books_duplicates(teacher):
    teacher.upload("two.abc", tune(2))
    upload = Upload.of(teacher, {"book.abc": tune(1) + tune(2) + tune(3)})
    book = upload.results()["book.abc"]
    assert (book["added"], book["duplicates"], book["piece"]["title"]) == (2, 1, "Tune 2")
    upload.keep_both()
    assert (upload.results()["book.abc"]["added"], songs(teacher)) == (3, 4)


def test_an_upload_goes_straight_into_a_collection_duplicates_and_all(teacher):
    teacher.upload("one.abc", tune(1))
    collection = teacher.api("POST", "/collections", json={"title": "Reels"})["id"]
    Upload.of(teacher, {"a.abc": tune(1), "b.abc": tune(2)}, collection=collection)
    assert [each["pieces"] for each in teacher.api("GET", "/shelves")["collections"]] == [2]


def test_an_upload_is_its_owners_alone(teacher, outsider):
    upload = Upload.of(teacher, {"a.abc": tune(1)})
    files = {"files": {"files": ("a", b"x")}}
    for method, path, options in [
        ("PUT", "", {"json": {"title": "Mine", "files": 1}}),
        ("GET", "", {}),
        ("GET", "/files", {}),
        ("POST", "/files", files),
        ("POST", "/keep", {"json": {}}),
        ("PATCH", "", {"json": {"reading": False}}),
        ("DELETE", "", {}),
    ]:
        url = f"/api{upload.path}{path}"
        statuses = [p.http.request(method, url, **options).status_code for p in (outsider, teacher)]
        assert (method, path, statuses) == (method, path, [404, 200])


def portions_of(data):
    position, more = 0, True
    while more:
        portion = portions.read_portion(data, "file", position, zipped=False)
        position, more = position + len(portion.tunes) + len(portion.files), portion.more
        yield portion


def test_books_and_zips_are_read_in_portions_that_miss_nothing(monkeypatch):
    monkeypatch.setattr(portions, "FILES", 2)
    book = list(portions_of(b"".join(map(tune, range(5)))))
    assert [t.reading.title for part in book for t in part.tunes] == [f"Tune {n}" for n in range(5)]
    archive = list(portions_of(zipped(dict.fromkeys("abcde", b"x"))))
    assert ["".join(file.name for file in part.files) for part in archive] == ["ab", "cd", "e"]


def test_a_book_past_the_limit_keeps_its_first_tunes_and_says_so(monkeypatch):
    monkeypatch.setattr(portions, "MOST_TUNES", 2)
    book = list(portions_of(b"".join(map(tune, range(3)))))
    assert sum(len(part.tunes) for part in book) == 2
    assert book[-1].problem == "Only the first 2 tunes were read."


def test_names_in_a_zip_from_a_mac_are_read_as_written():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("XXtude.mid", b"x")
    [portion] = portions_of(buffer.getvalue().replace(b"XXtude", "Étude".encode()))
    assert portion.files[0].name == "Étude.mid"


def test_the_digest_of_notes_follows_them_and_nothing_else():
    song = waltz()
    notes = song.pitched
    later = Notes(notes.onset + 5 * QUARTER, QUARTER // 2, notes.pitch, velocity=30)
    assert notes_digest(music.Song((Part("All", later),))) == notes_digest(song)
    others = [song.transposed(1), song.only(0), replace(song, parts=(Part("", notes[1:]),))]
    assert len({notes_digest(each) for each in (song, *others)}) == 4


def test_a_score_and_its_repeats_played_out_are_duplicates(teacher):
    def abc(body):
        return f"X:1\nT:Air\nM:3/4\nL:1/4\nK:G\n{body}\n".encode()

    def midi(body):
        return music.encode(music.read_bytes(abc(body)), "midi")

    files = {
        "score.abc": abc("D|:GAB|c2B|1A2D:|2G3|]"),
        "played out.mid": midi("D|GAB|c2B|A2D|GAB|c2B|G3|]"),
        "varied.mid": midi("D|GAB|c2B|A2D|GAB|d2B|G3|]"),
        "reordered.mid": midi("D|c2B|GAB|A2D|G3|]"),
    }
    results = Upload.of(teacher, files).results()
    assert [results[name]["likeness"] for name in files] == [None, "same bars", None, None]


def test_a_book_names_its_skipped_tunes_and_leaves_other_remarks_to_each_song(teacher):
    graced = tune(2).replace(b"GEDC", b"{A}GEDC")
    silent = b"X:3\nT:Nothing\nK:C\n\n"
    (book,) = Upload.of(teacher, {"book.abc": tune(1) + graced + silent}).results().values()
    skipped, pointer = book["remarks"]
    assert skipped.startswith("1 tune in this file was skipped. Tune 3")
    assert "Check and correct" in pointer


def test_a_big_import_lets_another_persons_upload_through(teacher, outsider):
    big, book = Upload(teacher, 2), b"".join(map(tune, range(2000)))
    big.send({"a.abc": book, "b.abc": book})
    try:
        eventually(lambda: big.now()["songs"])
        assert outsider.upload("mine.abc", tune(1))["title"] == "Tune 1"
        assert big.now()["reading"]
    finally:
        teacher.api("DELETE", big.path)


def test_a_book_that_takes_too_long_keeps_the_tunes_so_far_and_says_so(monkeypatch):
    clock = itertools.count(step=25)  # so each tune takes 25 seconds
    monkeypatch.setattr(reading, "time", SimpleNamespace(thread_time=lambda: next(clock)))
    book = list(portions_of(b"".join(map(tune, range(5)))))
    assert sum(len(part.tunes) for part in book) == 3
    assert "60 seconds" in book[-1].problem

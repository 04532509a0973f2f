"""The ways that accompaniments come into a ranking."""

import pytest

from tests.support.person import Person
from tests.support.songs import backing_file, waltz_file, zipped

OWN = "Its own accompaniment"


def refusal(person, method, path, **options):
    response = person.http.request(method, f"/api{path}", **options)
    assert response.is_client_error
    return response.json()["detail"]


def test_the_true_accompaniment_comes_first(teacher, ranking):
    rows = teacher.scored(ranking)["rows"]
    assert rows[0]["name"] == OWN
    assert [row["score"]["place"] for row in rows] == [1, 2, 3]
    totals = [row["score"]["flow"]["total"] for row in rows]
    assert totals == sorted(totals, reverse=True)


def test_one_bad_file_fails_alone_by_name(teacher, ranking):
    teacher.add_files(ranking, {"essay.mid": b"%PDF-1.7", "good.mid": backing_file()})
    rows = teacher.rows(ranking)
    assert (rows["essay.mid"]["state"], rows["good.mid"]["state"]) == ("failed", "scored")
    assert "PDF" in rows["essay.mid"]["problem"]


def test_a_zip_as_a_mac_makes_it_gives_its_scores_and_none_of_its_clutter(teacher, ranking):
    before = set(teacher.rows(ranking))
    clutter = {"takes/": b"", "takes/.DS_Store": b"x", "__MACOSX/takes/._é.mid": b"x"}
    content = {"takes/é.mid": backing_file(), "takes/notes.txt": b"milk", **clutter}
    teacher.add_files(ranking, {"takes.zip": zipped(content)})
    new = {name: row["state"] for name, row in teacher.rows(ranking).items() if name not in before}
    assert new == {"takes/é.mid": "scored", "takes/notes.txt": "failed"}


def test_compressed_musicxml_is_one_candidate_whatever_it_is_called(teacher, ranking):
    container = '<container><rootfiles><rootfile full-path="a.xml"/></rootfiles></container>'
    mxl = zipped({"META-INF/container.xml": container, "a.xml": waltz_file()})
    teacher.add_files(ranking, {"waltz.zip": mxl})
    assert teacher.rows(ranking)["waltz.zip"]["state"] == "scored"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no files"),
        ({f"{n}.mid": b"" for n in range(201)}, "201 files"),
        ({"huge.mid": 129 << 20}, "unpacks to more"),
    ],
)
def test_a_zip_that_cannot_be_taken_says_why(teacher, ranking, files, cause):
    content = {name: bytes(data) for name, data in files.items()}
    teacher.add_files(ranking, {"all.zip": zipped(content)})
    assert cause in teacher.rows(ranking)["all.zip"]["problem"]


def test_a_ranking_holds_two_hundred(teacher, ranking):
    files = [("files", (f"{n}.mid", b"")) for n in range(198)]
    assert "holds 200" in refusal(teacher, "POST", f"{ranking}/files", files=files)
    assert len(teacher.api("POST", f"{ranking}/files", files=files[1:])["rows"]) == 200
    teacher.api("DELETE", ranking)


def test_the_other_tracks_of_a_song_are_ranked_and_its_parts_inform_each_other(teacher):
    pieces = teacher.api("GET", "/library")["pieces"]
    chorale = next(piece for piece in pieces if "Tenor" in piece["facts"]["parts"])
    ranking = teacher.start_ranking(chorale, part=1)
    teacher.api("POST", f"{ranking}/songs", json={"song": chorale["song"], "take": "tracks"})
    view = teacher.scored(ranking)
    names = {row["name"].removeprefix(f"{chorale['title']}: ") for row in view["rows"]}
    assert names == {OWN, "Soprano", "Tenor", "Bass"}
    assert view["matrix"]["parts"] == ["Soprano", "Alto", "Tenor", "Bass"]
    bass = next(row for row in view["rows"] if row["name"].endswith("Bass"))
    assert view["matrix"]["bits"][1][3] == pytest.approx(
        bass["score"]["flow"]["lead_to_rest"], abs=1e-3
    )


def test_a_visitor_finds_that_the_right_chords_beat_wrong_ones(site):
    visitor = Person(site)
    ranking = visitor.start_ranking(visitor.starter("happy-birthday"))
    right, wrong = "C | G7 | G7 | C | C | F | C G7 | C", "Eb Ab B F#m"
    for chords in (wrong, right):
        body = {"chords": chords, "texture": visitor.starter("k545")["song"]}
        visitor.api("POST", f"{ranking}/chords", json=body)
    assert [name.split(",")[0] for name in visitor.rows(ranking)] == [right, wrong]
    assert "Sign in" in refusal(visitor, "POST", f"{ranking}/files", files={"files": ("a", b"")})


def test_a_mistyped_chord_is_named(teacher, ranking):
    body = {"chords": "C Xm F", "texture": teacher.starter("k545")["song"]}
    assert "“Xm”" in refusal(teacher, "POST", f"{ranking}/chords", json=body)


def test_a_ranking_keeps_a_melody_that_has_left_the_library(teacher):
    piece = teacher.upload("waltz.musicxml", waltz_file())
    ranking = teacher.start_ranking(piece)
    teacher.api("DELETE", f"/library/{piece['id']}")
    teacher.api("PATCH", ranking, json={"bars": [1, 6]})
    assert teacher.rows(ranking)[OWN]["score"]["place"] == 1

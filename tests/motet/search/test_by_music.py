import pytest

from tests.support.classroom import Classroom
from tests.support.server import eventually
from tests.support.songs import waltz_file

WALTZ = "B D G F# E D C E A G F# E D B G"  # with no octaves, as people type


def matches(person, **query):
    found = person.api("GET", "/search/music", params=query)["matches"]
    return {match["piece"]["title"]: match for match in found}


def sees(person, **query):
    """The waltzes that each kind of search shows someone. They must agree."""
    by_words = person.api("GET", "/search", params={"q": "waltz", **query})["pieces"]
    titles = {piece["title"] for piece in by_words if not piece["slug"]}
    assert set(matches(person, music=WALTZ, **query)) == titles
    return titles


@pytest.mark.parametrize(
    ("by", "music", "title", "words"),
    [
        ("melody", "c c d c f e c c d c g f", "Happy Birthday", "The same run of notes"),
        ("melody", "E4 E F G G F E D C C D# E", "Ode to Joy", "Nearly the same"),
        ("harmony", "I-V-vi-IV", "Rooftop Lights", "The same progression"),
        ("harmony", "E B7 | C#m7 Amaj7", "Rooftop Lights", "progression, 4 semitones lower"),
        ("rhythm", "X..x ..x.", "Mango Season", "The same rhythm"),
        ("drums", "k... s... k.k. s...", "Garage Door", "The same beat"),
    ],
)
def test_a_visitor_finds_starters_by_typed_music(visitor, by, music, title, words):
    match = matches(visitor, by=by, music=music)[title]
    assert words in match["words"]
    assert match["glimpse"]["marks"] or match["glimpse"]["words"]
    bars = dict(zip(("start", "end"), match["bars"], strict=True))
    path = f"/library/{match['piece']['id']}/fragments/{by}"
    assert visitor.api("GET", path, params=bars)["parts"]


def test_a_song_finds_its_copies_in_other_keys_and_not_itself(collector):
    piece = collector.api("GET", "/search?q=dvorak")["pieces"][0]
    found = matches(collector, like=piece["id"])
    assert {title: match["words"] for title, match in found.items()} == {
        "Valčík No. 2": "The same melody, 1 semitone lower",
        "月亮代表我的心": "The same melody, 3 semitones higher",
    }
    part = matches(collector, like=piece["id"], first=3, last=6, slowest=100, whose="mine")
    assert [match["bars"] for match in part.values()] == [[3, 6]]


def test_searches_follow_sharing_renaming_correcting_and_deleting_at_once(teacher, outsider):
    classroom = Classroom(teacher)
    pupil = classroom.join("Ada")
    piece = teacher.upload("a.musicxml", waltz_file())
    path, like = f"/library/{piece['id']}", f"/api/search/music?like={piece['id']}"
    assert sees(teacher, whose="mine") == {"Little Waltz"}
    assert sees(pupil) == set()

    share = {"classroom": classroom.id, "pieces": [piece["id"]]}
    teacher.api("POST", "/shares", json=share | {"shared": True})
    teacher.api("PATCH", path, json={"title": "Our Waltz"})
    assert sees(pupil, whose="class") == {"Our Waltz"}
    assert sees(outsider) == sees(pupil, whose="mine") == set()
    assert [person.http.get(like).status_code for person in (pupil, outsider)] == [200, 404]
    teacher.api("POST", "/shares", json=share | {"shared": False})
    assert sees(pupil) == set()

    teacher.api("PUT", f"{path}/correction", json={"lead": 1})
    assert matches(teacher, music=WALTZ) == {}
    teacher.api("PUT", f"{path}/correction", json={})
    assert sees(teacher) == {"Our Waltz"}
    teacher.api("DELETE", path)
    assert sees(teacher) == set()


def test_a_collection_narrows_a_search_and_is_nobody_elses_to_use(teacher, outsider):
    piece = teacher.upload("a.musicxml", waltz_file())
    full, empty = (
        teacher.api("POST", "/collections", json={"title": title, "pieces": pieces})["id"]
        for title, pieces in [("Dances", [piece["id"]]), ("Later", [])]
    )
    assert sees(teacher, collection=full) == {"Little Waltz"}
    assert sees(teacher, collection=empty) == sees(outsider, collection=full) == set()
    assert teacher.api("GET", "/search/choices")["collections"] == {full: "Dances", empty: "Later"}
    assert outsider.api("GET", "/search/choices")["collections"] == {}


def test_a_saved_fragment_is_searched_only_by_what_it_holds(teacher):
    song = teacher.starter("happy-birthday")
    body = {"song": song["song"], "kind": "rhythm", "name": "Party"}
    fragment = teacher.api("POST", "/fragments", json=body)
    assert "Party" in matches(teacher, by="rhythm", like=song["id"])
    assert "Party" not in matches(teacher, music="C C C C C C")
    refusal = teacher.http.get(f"/api/search/music?like={fragment['id']}")
    assert refusal.json() == {"detail": "Party has no melody."}


@pytest.mark.parametrize(
    "damage", ["DELETE FROM search_lines", "UPDATE search_lines SET version = 0, tune = beat"]
)
def test_a_fingerprint_that_is_missing_or_outdated_is_made_again(site, collector, damage):
    piece = collector.api("GET", "/search?q=dvorak")["pieces"][0]
    song = piece["song"].replace("-", "")
    site.sql(f"{damage} WHERE revision_id = '{song}'")
    assert len(matches(collector, like=piece["id"])) == 2
    first = collector.api("GET", "/search/music", params={"music": WALTZ})
    assert (first["total"], first["unready"]) == (2, 1)
    eventually(lambda: len(matches(collector, music=WALTZ)) == 3, pause=0.3)


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ({}, "Give either some music or a song"),
        ({"music": "C D"}, "at least 3 notes"),
        ({"music": "C D H"}, "“H” is not a note"),
        ({"music": "r r"}, "Type some notes"),
        ({"by": "harmony", "music": "C C7 G"}, "at least 3 changes of chord"),
        ({"by": "harmony", "music": "C Q G"}, "“Q” is not a chord"),
        ({"by": "rhythm", "music": "x.o.x"}, "Write x for a note"),
        ({"by": "drums", "music": "...."}, "Write k for a kick"),
        ({"music": "C " * 600}, "1000 characters"),
    ],
)
def test_music_that_cannot_be_searched_for_is_explained(visitor, query, why):
    response = visitor.http.get("/api/search/music", params=query)
    assert response.status_code == 422
    assert why in response.json()["detail"]

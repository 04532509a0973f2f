import pytest

from music.starters import STARTERS
from tests.support.classroom import Classroom
from tests.support.songs import waltz_file

TEN, TWO, MOON = "Valčík No. 10", "Valčík No. 2", "月亮代表我的心"


def titles(person, **query):
    return [piece["title"] for piece in person.api("GET", "/search", params=query)["pieces"]]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("VALCIK", [TWO, TEN]),
        ("valc\u030ci\u0301k  no.10", [TEN]),
        ("ｖａｌ ２", [TWO]),
        ("dvorak", [TEN]),
        ("michal oginski", [TWO]),
        ("op 54", [TEN]),
        ("代表", [MOON]),
        ("valcik in G major", [TEN]),
        ("g flat major 3/4", [TWO]),
        ("150 bpm", [MOON]),
        ("%", []),
        ("tarantella", []),
    ],
)
def test_words_are_found_however_they_are_typed(collector, typed, found):
    assert titles(collector, q=typed, whose="mine") == found


@pytest.mark.parametrize("typed", ["hapy birthday", "happy brithday", "birtd", "hapyp"])
def test_slips_are_forgiven_and_said_to_be(visitor, typed):
    found = visitor.api("GET", "/search", params={"q": typed})
    assert (found["pieces"][0]["title"], found["forgiven"]) == ("Happy Birthday", True)


def test_near_misses_are_left_out_when_the_word_itself_is_there(visitor):
    found = visitor.api("GET", "/search", params={"q": "rock"})
    assert not found["forgiven"]
    assert "Block Party" not in [piece["title"] for piece in found["pieces"]]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({}, [MOON, TWO, TEN]),
        ({"key": "F#"}, [TWO]),
        ({"key": "G♭", "mode": "major"}, [TWO]),
        ({"key": "Gm"}, []),
        ({"mode": "minor"}, []),
        ({"metre": "3/4", "slowest": 90}, [MOON, TWO]),
        ({"metre": "4/4"}, []),
        ({"slowest": 100, "fastest": 60}, [TWO, TEN]),
        ({"having": "several", "show": "songs"}, [MOON, TWO, TEN]),
        ({"having": "drums"}, []),
        ({"show": "fragments"}, []),
        ({"sort": "title"}, [TWO, TEN, MOON]),
        ({"sort": "composer"}, [TEN, TWO, MOON]),
        ({"sort": "oldest"}, [TEN, TWO, MOON]),
        ({"sort": "tempo", "q": "valcik"}, [TEN, TWO]),
        ({"sort": "length"}, [MOON, TWO, TEN]),
    ],
)
def test_filters_and_orders(collector, query, found):
    assert titles(collector, whose="mine", **query) == found


def test_pages_follow_on_with_the_starters_last(collector):
    pages = [collector.api("GET", f"/search?offset={at}&limit=20") for at in (0, 20, 40)]
    pieces = [piece for page in pages for piece in page["pieces"]]
    assert [piece["slug"] for piece in pieces] == [None] * 3 + list(STARTERS)
    assert {page["total"] for page in pages} == {len(pieces)}
    assert collector.api("GET", "/search/ids") == [piece["id"] for piece in pieces]


def test_the_metres_on_offer_are_those_in_the_library(visitor):
    metres = visitor.api("GET", "/search/choices")["metres"]
    assert metres[:3] == ["2/4", "3/4", "4/4"]
    assert all(titles(visitor, metre=metre) for metre in metres)


@pytest.mark.parametrize(
    ("query", "why"),
    [("key=H", "is not a key"), ("metre=3", "is not a metre"), ("q=" + "a" * 201, "200")],
)
def test_a_filter_that_makes_no_sense_is_explained(visitor, query, why):
    response = visitor.http.get(f"/api/search?{query}")
    assert response.status_code == 422
    assert why in response.json()["detail"]


def test_only_its_owner_finds_a_song_by_the_name_of_its_file(teacher):
    pupil = (classroom := Classroom(teacher)).join("Ada")
    piece = teacher.upload("lindenbaum.musicxml", waltz_file())
    share = {"classroom": classroom.id, "pieces": [piece["id"]], "shared": True}
    teacher.api("POST", "/shares", json=share)
    assert titles(teacher, q="lindenbaum") == titles(pupil, q="little waltz") == ["Little Waltz"]
    assert titles(pupil, q="lindenbaum") == []

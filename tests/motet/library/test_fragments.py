import json

import pytest

import music
from lattice.fragments import KINDS
from tests.support.songs import waltz_file


def save(person, piece, kind, bars=(1, 4), name="Mine"):
    body = {"song": piece["song"], "kind": kind, "bars": bars, "name": name}
    return person.api("POST", "/fragments", json=body)


def change(person, piece, **body):
    return person.api("PATCH", f"/library/{piece['id']}", json=body)


def notes(playable):
    return [note[:3] for part in playable["parts"] for note in part["notes"]]


def shared_api(piece):
    return f"/shared-fragments/{piece['link'].split('/')[3]}"


def test_each_fragment_can_be_heard_and_seen_alone_in_its_own_bars(visitor):
    path = f"/library/{visitor.starter('glass-stairs')['id']}/fragments"
    bars = {"start": 9, "end": 12}
    for name in (*KINDS, "lead", "chords", "accompaniment"):
        heard = visitor.api("GET", f"{path}/{name}", params=bars)
        assert [bar["number"] for bar in heard["bars"]] == [9, 10, 11, 12]
        page = visitor.api("GET", f"{path}/{name}/notation", params=bars | {"first": 9, "last": 12})
        assert notes(heard)[0][0] == 0
        assert f'data-pitch="{notes(heard)[0][2]}"' in page["svg"]


def test_glimpses_are_small_and_tell_of_their_bars(visitor):
    path = f"/library/{visitor.starter('rooftop-lights')['id']}/fragments"
    passage = visitor.api("GET", path, params={"start": 1, "end": 16})
    glimpses = passage["glimpses"]
    assert list(glimpses) == list(KINDS)
    assert len(json.dumps(glimpses, separators=(",", ":"))) < 3000
    assert glimpses["harmony"]["words"] == ["Am", "F", "C", "G"]
    assert glimpses["dynamics"]["marks"][0][2] < glimpses["dynamics"]["marks"][8][2]
    assert passage["chords"]["16"] == "Am"


@pytest.mark.parametrize(
    ("kind", "bars", "cause"),
    [
        ("drums", [1, 4], "no drums"),
        ("melody", [7, 30], "ends at bar 8"),
        ("melody", [1, 999], "128"),
    ],
)
def test_what_a_song_lacks_cannot_be_saved(teacher, kind, bars, cause):
    piece = teacher.starter("happy-birthday")
    body = {"song": piece["song"], "kind": kind, "bars": bars, "name": "x"}
    answer = teacher.http.post("/api/fragments", json=body)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_a_saved_fragment_is_in_the_library_and_sounds_as_it_did(visitor):
    groove = visitor.starter("night-bus")
    saved = save(visitor, groove, "drums", (5, 8), "Late beat")
    assert saved in visitor.api("GET", "/library")["pieces"]
    assert (saved["title"], saved["blurb"]) == ("Late beat", "Bars 5–8 of Night Bus")
    assert (saved["facts"]["kinds"], saved["facts"]["bars"]) == (["drums"], 4)
    source = visitor.api("GET", f"/library/{groove['id']}/fragments/drums?start=5&end=8")
    assert notes(visitor.api("GET", f"/library/{saved['id']}/notes")) == notes(source)


def test_a_link_gives_the_fragment_and_nothing_else_of_its_song(teacher, visitor):
    song = teacher.upload("waltz.mid", waltz_file("midi", title="Secret"))
    saved = change(teacher, save(teacher, song, "bass", (1, 2)), shared=True)
    assert "Secret" not in visitor.http.get(saved["link"]).text
    copy = visitor.api("POST", f"{shared_api(saved)}/copy")
    assert "Secret" not in json.dumps(copy)
    assert copy["link"] is None
    file = visitor.http.get(f"/api/library/{copy['id']}/download?format=midi")
    assert music.read_bytes(file.content).pitched.pitch.tolist() == [43, 50]


def test_a_link_can_be_revoked_and_a_copy_outlives_it(teacher, visitor):
    saved = change(teacher, save(teacher, teacher.starter("twinkle"), "melody"), shared=True)
    heard = visitor.api("GET", f"{shared_api(saved)}/notes")
    copy = visitor.api("POST", f"{shared_api(saved)}/copy")
    assert visitor.api("POST", f"{shared_api(saved)}/copy") == copy
    change(teacher, saved, shared=False)
    assert change(teacher, saved, shared=True)["link"] != saved["link"]
    assert visitor.http.get(saved["link"]).status_code == 404
    assert visitor.http.get(f"/api{shared_api(saved)}/notes").status_code == 404
    teacher.api("DELETE", f"/library/{saved['id']}")
    assert visitor.api("GET", f"/library/{copy['id']}/notes") == heard


def test_a_new_name_keeps_the_link_and_leaves_copies_alone(teacher, visitor):
    saved = change(teacher, save(teacher, teacher.starter("twinkle"), "rhythm"), shared=True)
    copy = visitor.api("POST", f"{shared_api(saved)}/copy")
    change(teacher, saved, title="Renamed")
    assert "Renamed" in visitor.http.get(saved["link"]).text
    assert visitor.api("GET", f"/library/{copy['id']}")["title"] == "Mine"


def test_a_whole_song_has_no_link(teacher):
    song = teacher.upload("waltz.mid", waltz_file("midi"))
    answer = teacher.http.patch(f"/api/library/{song['id']}", json={"shared": True})
    assert answer.status_code == 422

import json
import subprocess
from urllib.parse import urlencode

import pytest

import music
from tests.support.server import MOTET
from tests.support.songs import hymn_files, waltz, waltz_file


def wish(piece, **changes):
    return {"song": piece["song"], "part": 0, "start": 1, "end": 8} | changes


def offers(person, params):
    takes = person.api("GET", "/accompaniments", params=params)
    return takes, [person.api("GET", "/accompaniments/take", params=take) for take in takes]


def tune_in(song):
    return [note[:3] for part in song["parts"] if part["role"] == "lead" for note in part["notes"]]


def test_a_visitor_gets_six_styles_for_a_starter_and_never_its_own(visitor):
    piece = visitor.starter("slow-tide")
    takes, found = offers(visitor, wish(piece))
    assert len({take["style"] for take in takes} - {piece["song"]}) == 6
    own = visitor.api("GET", f"/library/{piece['id']}/notes")
    for offer in found:
        assert tune_in(offer["song"]) == [note for note in tune_in(own) if note[0] < 32]
        assert offer["song"]["chords"]
        assert offer["flow"]["reason"] is None


def test_a_take_is_downloaded_and_printed_as_it_was_heard(teacher):
    piece = teacher.upload("waltz.musicxml", waltz_file())
    (take, *_), (offer, *_) = offers(teacher, wish(piece, style=teacher.starter("mercado")["song"]))
    file = teacher.http.get("/api/accompaniments/take/download", params=take | {"format": "midi"})
    saved = music.read_bytes(file.content, "take.mid")
    heard = [[note[2] for note in part["notes"]] for part in offer["song"]["parts"]]
    assert [part.notes.pitch.tolist() for part in saved.parts] == heard
    assert "like Mercado" in teacher.http.get(f"/accompany/print/{urlencode(take)}/?part=2").text


def test_takes_are_ranked_in_their_own_bars_with_the_flow_that_was_shown(visitor):
    takes, found = offers(visitor, wish(visitor.starter("ode-to-joy"), start=5, end=12))
    sent = visitor.api("POST", "/accompaniments/ranking", json={"takes": takes[:2]})
    visitor.api(
        "POST", "/accompaniments/ranking", json={"takes": takes[2:3], "ranking": sent["id"]}
    )
    ranking = visitor.scored(f"/rankings/{sent['id']}")
    assert ranking["bars"] == [5, 12]
    for offer in found[:3]:
        (row,) = (row for row in ranking["rows"] if offer["name"] in row["name"])
        assert row["score"]["flow"]["total"] == pytest.approx(offer["flow"]["total"], abs=0.05)


@pytest.mark.parametrize("ensemble", ["band", "choir"])
def test_a_room_plays_the_very_notes_of_the_take_that_opened_it(visitor, ensemble):
    takes, found = offers(visitor, wish(visitor.starter("happy-birthday"), ensemble=ensemble))
    room = visitor.api("POST", "/accompaniments/room", json=takes[1])["id"]
    songs = visitor.api("GET", f"/rooms/{room}/mix")["song"], found[1]["song"]
    played, offered = (sorted(n[:3] for part in s["parts"] for n in part["notes"]) for s in songs)
    assert played == offered


def test_a_ranking_of_another_melody_refuses_them(teacher, ranking):
    takes = teacher.api("GET", "/accompaniments", params=wish(teacher.starter("twinkle")))
    body = {"takes": takes[:1], "ranking": ranking.split("/")[-1]}
    assert "for another" in teacher.http.post("/api/accompaniments/ranking", json=body).text


def test_a_choir_can_follow_the_rules_that_a_teacher_had_learned(teacher, outsider):
    style = teacher.start_style(hymn_files(), rules=2, n=2)
    teacher.learned(style)
    bach = wish(teacher.starter("twinkle"), ensemble="choir", voice="S")
    own = bach | {"rules": style.split("/")[-1]}
    first, second = (offers(teacher, params)[1][0]["song"] for params in (bach, own))
    assert [part["name"] for part in second["parts"]] == ["Soprano", "Alto", "Tenor", "Bass"]
    assert first["parts"][0] == second["parts"][0]
    assert first["parts"][3] != second["parts"][3]
    assert outsider.http.get("/api/accompaniments", params=own).status_code == 404


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"part": 9}, "pitched notes"),
        ({"end": 99}, "the song ends at bar"),
        ({"start": 5, "end": 2}, "comes after"),
        ({"song": "nonsense"}, "not in your library"),
        ({"style": "nonsense"}, "not in your library"),
    ],
)
def test_a_wish_that_cannot_be_met_is_told_why(visitor, changes, cause):
    params = wish(visitor.starter("twinkle")) | changes
    refusal = visitor.http.get("/api/accompaniments", params=params)
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]


def test_the_command_writes_each_proposal(tmp_path):
    music.write(waltz().only(0), tmp_path / "tune.mid")
    music.write(waltz(), tmp_path / "wältz!.mid")
    line = "accompany tune.mid --style night-bus --style ./wältz!.mid --count 2 --json -o take.mid"
    run = subprocess.run([MOTET, *line.split()], cwd=tmp_path, capture_output=True, text=True)
    rows = json.loads(run.stdout)["proposals"]
    assert {row["style"] for row in rows} == {"night-bus", "./wältz!.mid"}
    for row in rows:
        song = music.read(tmp_path / row["file"])
        assert song.parts[0].notes == music.read(tmp_path / "tune.mid").parts[0].notes
        assert len(song.parts) > 1
        assert row["chords"][-1] == "G"

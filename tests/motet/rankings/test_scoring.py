import csv
import json
import subprocess

import pytest

from tests.support.person import Person
from tests.support.server import MOTET
from tests.support.songs import backing_file, zipped

OWN = "Its own accompaniment"


def total(row):
    return row["score"]["flow"]["total"]


def test_all_are_scored_again_over_the_chosen_bars(teacher, ranking):
    before = teacher.rows(ranking)
    teacher.api("PATCH", ranking, json={"bars": [3, 7]})
    for name, row in teacher.rows(ranking).items():
        pair = teacher.api("GET", f"{ranking}/candidates/{row['id']}")
        assert total(row) != total(before[name])
        assert [bar["number"] for bar in pair["song"]["bars"]] == [3, 4, 5, 6, 7]
        assert len(pair["flow"]["bars"]) == 5
        played = {(note[0], note[2]) for part in pair["song"]["parts"] for note in part["notes"]}
        assert {(note["onset"], note["pitch"]) for note in row["score"]["notes"]} <= played


def test_the_last_choice_of_bars_wins(teacher, ranking):
    expected = {name: total(row) for name, row in teacher.rows(ranking).items()}
    for bars in ([1, 4], [2, 6], [3, 8], teacher.api("GET", ranking)["bars"]):
        teacher.api("PATCH", ranking, json={"bars": bars})
    totals = {name: total(row) for name, row in teacher.rows(ranking).items()}
    assert totals == pytest.approx(expected, abs=1e-4)


def test_equals_are_too_close_to_call_and_a_clash_is_not(teacher):
    files = {"same.mid": backing_file(), "clash.mid": backing_file(semitones=1)}
    rows = teacher.rows(teacher.start_ranking(teacher.starter("slow-tide"), files))
    assert [row["score"]["close_to_next"] for row in rows.values()] == [True, False, False]


@pytest.mark.parametrize("fault", [{"semitones": 3}, {"late": 4}])
def test_a_correction_restores_the_score_and_can_be_undone(teacher, ranking, fault):
    teacher.add_files(ranking, {"off.mid": backing_file(**fault)})
    off = teacher.rows(ranking)["off.mid"]
    corrections = f"{ranking}/candidates/{off['id']}/corrections"

    teacher.api("POST", corrections)
    assert teacher.http.post(f"/api{corrections}").status_code == 409
    rows = teacher.rows(ranking)
    assert total(rows["off.mid"]) == pytest.approx(total(rows[OWN]), abs=0.01)

    teacher.api("DELETE", corrections)
    assert total(teacher.rows(ranking)["off.mid"]) == pytest.approx(total(off), abs=1e-4)


def test_cancelled_scoring_loses_nothing_and_carries_on(teacher, ranking):
    teacher.add_files(ranking, {"all.zip": zipped({f"{n}": backing_file() for n in range(60)})})
    teacher.api("PATCH", ranking, json={"scoring": False})
    assert "stopped" in {row["state"] for row in teacher.rows(ranking).values()}
    teacher.api("PATCH", ranking, json={"scoring": True})
    assert [row["state"] for row in teacher.rows(ranking).values()] == ["scored"] * 63


def test_scoring_carries_on_after_a_crash_and_starts_afresh_after_an_upgrade(own_site):
    person = Person(own_site.wait_for_starters()).sign_up(own_site.owner_link, "Owner")
    files = {f"{n}.mid": backing_file(semitones=n) for n in range(5)}
    ranking = person.start_ranking(person.starter("slow-tide"), files)
    own_site.kill()
    own_site.start()
    rows = person.rows(ranking)
    assert [row["state"] for row in rows.values()] == ["scored"] * 6

    own_site.sql("UPDATE rankings_ranking SET scorer = 'an older one'")
    assert {row["state"] for row in person.api("GET", ranking)["rows"]} != {"scored"}
    assert total(person.rows(ranking)[OWN]) == pytest.approx(total(rows[OWN]), abs=1e-4)


def test_the_command_gives_the_same_results_as_the_site(teacher, tmp_path):
    files = {"a.mid": backing_file("open-windows"), "b.mid": backing_file(), "c.txt": b"milk"}
    ranking = teacher.start_ranking(teacher.starter("slow-tide"), files)
    teacher.api("PATCH", ranking, json={"bars": [2, 8]})
    teacher.api("DELETE", f"{ranking}/candidates/{teacher.rows(ranking)[OWN]['id']}")
    (tmp_path / "all.zip").write_bytes(zipped(files))
    command = [MOTET, "rank", "slow-tide:2-8", "all.zip", "--json"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    *printed, failed = json.loads(run.stdout)
    *rows, bad = teacher.rows(ranking).values()
    assert (run.returncode, failed) == (1, {"name": "c.txt", "error": bad["problem"]})
    assert [line["name"] for line in printed] == ["b.mid", "a.mid"]
    for line, row in zip(printed, rows, strict=True):
        for name in ("flow", "fields", "low", "high", "place", "best_bars"):
            assert line[name] == pytest.approx(row["score"][name], abs=1e-4)


def test_the_csv_has_every_row_and_no_formula(teacher, ranking):
    teacher.add_files(ranking, {"=1+1.mid": backing_file(semitones=1), "bad, é.mid": b"milk"})
    rows = teacher.rows(ranking)
    text = teacher.http.get(f"/api{ranking}/csv").content.decode("utf-8-sig")
    lines = {line["candidate"]: line for line in csv.DictReader(text.splitlines())}
    assert list(lines) == [name.replace("=", "'=") for name in rows]
    assert float(lines["'=1+1.mid"]["flow score"]) == round(total(rows["=1+1.mid"]), 4)
    assert lines["bad, é.mid"]["problem"] == rows["bad, é.mid"]["problem"]


def test_a_link_shows_the_ranking_changes_nothing_and_can_be_revoked(teacher, ranking, visitor):
    rows = teacher.scored(ranking)["rows"]
    shared = teacher.api("PATCH", ranking, json={"shared": True})["link"].rstrip("/")
    seen = visitor.api("GET", shared)
    assert (seen["rows"], seen["mine"]) == (rows, False)
    assert ranking.removeprefix("/rankings/") not in visitor.http.get(f"{shared}/").text
    assert visitor.api("GET", f"{shared}/candidates/{rows[0]['id']}")["song"]["parts"]
    assert visitor.http.patch(f"/api{shared}", json={"title": "Mine"}).status_code == 404
    assert visitor.http.get(f"/api{shared}/studies").status_code == 404

    for on in (False, True):
        teacher.api("PATCH", ranking, json={"shared": on})
        assert visitor.http.get(f"/api{shared}").status_code == 404

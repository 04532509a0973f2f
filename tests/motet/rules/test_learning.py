import json
import random
import subprocess

import pytest

import music
from music.starters import STARTERS
from tests.support.person import Person
from tests.support.server import MOTET, eventually
from tests.support.songs import hymn_files, waltz_file, zipped


def reel(number):
    notes = "".join(random.Random(number).choices("DEFGABcd", k=127))
    return f"X:{number}\nT:Reel {number}\nM:4/4\nL:1/8\nK:D\n{notes}D|]"


def rule_ids(person, style, **knobs):
    return [step["id"] for step in person.api("GET", f"{style}/trace", params=knobs)["steps"]]


def test_the_site_learns_the_trace_that_the_command_does(teacher, tmp_path):
    for name, content in (files := hymn_files()).items():
        (tmp_path / name).write_bytes(content)
    style = teacher.start_style({"hymns.zip": zipped(files)}, rules=4, n=2)
    assert teacher.learned(style)["contents"]["pieces"] == 6
    steps = teacher.api("GET", f"{style}/trace")["steps"]

    command = [MOTET, "learn", tmp_path, "--rules", "4", "--json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["rules"]
    assert [(s["id"], s["sentence"]) for s in steps] == [(r["id"], r["words"]) for r in printed]
    assert [s["bits"] for s in steps] == pytest.approx([r["bits"] for r in printed], abs=1e-3)


def test_a_bad_file_is_left_out_by_name_and_a_book_gives_all_its_tunes(teacher):
    book = "\n\n".join(reel(number) for number in (1, 2, 3))
    files = {"essay.mid": b"%PDF-1.7", "reels.abc": book.encode()}
    style = teacher.learned(teacher.start_style(files, rules=2))
    assert (style["state"], style["contents"]["pieces"]) == ("done", 3)
    assert style["contents"]["voices"] == ["melody"]
    ((name, problem),) = (each.values() for each in style["skipped"])
    assert name == "essay.mid"
    assert "PDF" in problem


@pytest.mark.parametrize(
    ("content", "cause"), [(waltz_file(), "too little music"), (b"milk", "could be read")]
)
def test_too_little_music_gives_a_message_and_no_rules(teacher, content, cause):
    style = teacher.start_style({"only.musicxml": content})
    assert cause in teacher.learned(style)["problem"]
    assert teacher.http.get(f"/api{style}/trace").status_code == 409


def test_pieces_can_be_added_and_the_method_changed(teacher, style):
    before = teacher.api("GET", f"{style}/rules/S")["total"]
    form = {"title": "More hymns", "rules": 1, "sequence_rules": 1, "voices": 2}
    teacher.api("POST", f"{style}/pieces", data=form, files={"files": ("w.xml", waltz_file())})
    contents = teacher.learned(style)["contents"]
    assert (contents["pieces"], len(contents["voices"])) == (7, 2)
    assert teacher.api("GET", f"{style}/rules/S")["total"] == contents["chords"] != before
    assert len(rule_ids(teacher, style)) == 1


def test_a_new_name_reaches_exports(teacher, style):
    teacher.api("PATCH", style, json={"title": "For Year 8"})
    for path in ("trace", "rules/S"):
        stored = teacher.api("GET", f"{style}/{path}/download", params={"format": "json"})
        assert stored["corpus"]["name"] == "For Year 8"


def test_a_visitor_learns_from_starter_pieces_and_is_told_of_the_reduction(visitor):
    songs = [visitor.starter(slug)["song"] for slug in ("maple-leaf-rag", "k545")]
    style = visitor.start_style(songs=songs, rules=2, n=2)
    assert visitor.learned(style)["contents"]["reduced"] == 2
    assert rule_ids(visitor, style)
    assert visitor.http.post("/api/styles", data={"title": "a"}, files={"files": b"x"}).is_error


def test_a_style_outlives_the_library_songs_that_it_came_from(teacher):
    pieces = [teacher.upload(*file) for file in hymn_files(4).items()]
    style = teacher.start_style(songs=[piece["song"] for piece in pieces], rules=1, n=2)
    for piece in pieces:
        teacher.api("DELETE", f"/library/{piece['id']}")
    teacher.learned(style)
    assert teacher.api("GET", f"{style}/rules/S/passages", params={"cell": "72"})["items"]


def test_learning_that_is_cancelled_or_cut_off_carries_on_to_the_same_rules(own_site):
    teacher = Person(own_site).sign_up(own_site.owner_link, "Teacher")
    style = teacher.start_style(hymn_files(), rules=6, n=2)
    eventually(lambda: teacher.api("GET", style)["gathered"])
    assert teacher.api("PATCH", style, json={"learning": False})["state"] == "stopped"
    kept = rule_ids(teacher, style)
    teacher.api("PATCH", style, json={"learning": True})
    own_site.kill()
    own_site.start()
    assert teacher.learned(style)["state"] == "done"

    unbroken = teacher.start_style(hymn_files(), rules=6, n=2)
    teacher.learned(unbroken)
    assert rule_ids(teacher, style)[: len(kept)] == kept
    for scope in ("chords", "sequences"):
        assert rule_ids(teacher, style, scope=scope) == rule_ids(teacher, unbroken, scope=scope)


def test_a_link_shows_a_style_until_it_is_turned_off_and_changes_nothing(teacher, style, visitor):
    link = teacher.api("PATCH", style, json={"shared": True})["link"]
    shared = f"/styles/{link.split('/')[2]}"
    seen = visitor.api("GET", shared)
    assert not seen["mine"]
    assert style.removeprefix("/styles/") not in json.dumps(seen)
    assert visitor.http.patch(f"/api{shared}", json={"title": "Mine"}).status_code == 404
    teacher.api("PATCH", style, json={"shared": False})
    assert visitor.http.get(f"/api{shared}/trace").status_code == 404


def test_nobody_can_change_a_built_in_style(owner, chorales):
    assert owner.http.delete(f"/api{chorales}").status_code == 404


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "Choose 1 to 2,000 pieces"),
        ({"songs": ["nothing"]}, "not in your library"),
        ({"built_in": ["jazz"]}, "'jazz'"),
        ({"n": 9}, "n: "),
    ],
)
def test_a_bad_request_names_its_cause(teacher, form, cause):
    assert cause in teacher.http.post("/api/styles", data={"title": "A"} | form).json()["detail"]


def test_thick_music_is_reduced_to_the_collections_voices_by_site_and_command(teacher, tmp_path):
    files = hymn_files(4) | {"groove.mid": music.encode(STARTERS["slow-tide"].load(), "midi")}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    contents = teacher.learned(teacher.start_style(files, rules=1, n=2))["contents"]
    assert (contents["pieces"], len(contents["voices"]), contents["reduced"]) == (5, 4, 1)

    command = [MOTET, "learn", tmp_path, "--rules", "1", "--json"]
    corpus = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["corpus"]
    assert (corpus["pieces"], corpus["slices"]) == (5, contents["chords"])

import json

import pytest

import music

RECIPE = {"kind": "tune", "seed": "C4 E4 G4", "bars": 8}
CALL = [[0, 0.4, 60], [0.5, 0.4, 62], [1, 0.4, 64], [1.5, 0.4, 67]]


def download(person, work):
    query = {"work": json.dumps(work), "format": "midi"}
    return music.read_bytes(person.http.get("/api/compose/download", params=query).content, "a.mid")


def test_what_is_explained_is_what_is_heard_downloaded_and_kept(visitor):
    tune = visitor.api("POST", "/compose", json=RECIPE)
    explained = [step["winner"]["pitch"] for step in tune["steps"]]
    assert [note[2] for note in tune["song"]["parts"][0]["notes"]] == explained
    assert download(visitor, RECIPE).parts[0].notes.pitch.tolist() == explained
    piece = visitor.api("POST", "/compose/keep", json={"work": RECIPE})
    kept = visitor.api("GET", f"/library/{piece['id']}/notes")
    assert (kept["parts"], kept["chords"]) == (tune["song"]["parts"], tune["song"]["chords"])


def test_a_conversation_is_remembered_by_the_caller_alone(visitor, outsider):
    first = visitor.api("POST", "/compose/answer", json={"played": CALL})
    assert first["turns"][0]["notes"] == "C4 D4 E4 G4"
    again = {"played": CALL, "turns": first["turns"]}
    second = visitor.api("POST", "/compose/answer", json=again)
    assert second == outsider.api("POST", "/compose/answer", json=again)
    assert second["memories"] != first["memories"]
    song = download(visitor, {"kind": "duet", "turns": first["turns"] + second["turns"]})
    answered = len(first["steps"]) + len(second["steps"])
    assert [(p.name, len(p.notes)) for p in song.parts] == [("Call", 8), ("Response", answered)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": "C4 X9"}, "“X9” is not a note"),
        ({"metre": "4/0"}, "is not a metre"),
        ({"metre": "32/1", "bars": 64}, "too long"),
        ({"bars": 65}, "bars"),
        ({"settings": {"low": 70, "high": 60}}, "lowest note is above"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(visitor, change, words):
    answer = visitor.http.post("/api/compose", json=RECIPE | change)
    assert answer.status_code == 422
    assert words in answer.json()["detail"]

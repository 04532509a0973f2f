import re

import pytest

import music
from music import QUARTER, Notes, Part, Song
from tests.support.uploads import Upload, tune


@pytest.fixture
def ask(visitor, chorales):
    return lambda path, **params: visitor.api("GET", f"{chorales}/{path}", params=params)


def notes_in(excerpt):
    parts = excerpt["song"]["parts"]
    return {(onset, pitch) for part in parts for onset, _, pitch, _ in part["notes"]}


def engraved_in(excerpt):
    found = re.findall(
        r'data-onset="([\d.]+)" data-end="[\d.]+" data-pitch="(\d+)"', excerpt["svg"]
    )
    return {(float(onset), int(pitch)) for onset, pitch in found}


def test_a_new_site_has_the_chorale_rules_in_words(ask):
    steps = ask("trace")["steps"]
    assert [step["title"] for step in steps[:2]] == ["Order of the voices", "Chord families"]
    assert [step["bits"] for step in steps] == sorted((s["bits"] for s in steps), reverse=True)


@pytest.mark.parametrize("scope", ["chords", "sequences"])
@pytest.mark.parametrize("turn", [{"difficulty": 2}, {"satisfaction": 0.2}, {"deviation": 0.8}])
def test_each_knob_changes_what_is_seen_and_heard(ask, scope, turn):
    def seen(**knobs):
        return ask("trace", **knobs), ask("rules/S", **knobs)["bars"]

    def heard(**knobs):
        return notes_in(ask("student", **knobs)["excerpt"])

    assert seen(scope=scope, **turn) != seen(scope=scope)
    assert heard(scope=scope, **turn) != heard(scope=scope)
    assert heard(scope=scope, **turn) == heard(scope=scope, **turn)


def test_marked_notes_are_drawn_and_played_and_are_what_the_bar_says(ask):
    (bar,) = (b for b in ask("rules/SATB.pitch-class-set")["bars"] if b["label"]["text"] == "G7")
    for start in (0, 40, 200):
        found = ask("rules/SATB.pitch-class-set/passages", cell=bar["label"]["key"], start=start)
        assert len(found["items"]) == 4
        for excerpt in found["items"]:
            marked = set(map(tuple, excerpt["marked"]))
            assert {pitch % 12 for _, pitch in marked} == {7, 11, 2, 5}
            assert marked <= notes_in(excerpt) & engraved_in(excerpt)


def test_the_exceptions_to_the_order_of_the_voices_are_not_in_order(ask):
    for excerpt in (found := ask("rules/SATB.order/passages", want="exceptions"))["items"]:
        now = max(onset for onset, _ in excerpt["marked"])
        chord = [
            next(pitch for at, length, pitch, _ in part["notes"] if at <= now < at + length)
            for part in excerpt["song"]["parts"]
        ]
        assert chord != sorted(set(chord), reverse=True)
    assert found["items"]


def test_a_search_finds_only_the_callers_own_uploads(teacher, outsider, chorales):
    lines = [72, 74, 72], [64, 65, 64], [55, 71, 55], [48, 43, 48]  # the tenor leaps over the alto
    parts = [
        Part(name, Notes([0, QUARTER, 2 * QUARTER], QUARTER, line))
        for name, line in zip(["Soprano", "Alto", "Tenor", "Bass"], lines, strict=True)
    ]
    teacher.upload("a.musicxml", music.encode(Song(tuple(parts), title="Crossed"), "musicxml"))

    def titles(person):
        path = f"{chorales}/rules/SATB.order/passages"
        return {
            each["title"] for each in person.api("GET", path, params={"want": "break"})["items"]
        }

    assert titles(teacher) - titles(outsider) == {"Crossed"}


def test_a_search_says_when_it_leaves_songs_out(teacher, outsider, chorales):
    Upload.of(teacher, {"book.abc": b"".join(map(tune, range(201)))})

    def about(person):
        return person.api("GET", f"{chorales}/rules/S/passages", params={"want": "break"})["about"]

    assert about(teacher).endswith("the latest 200 of your 201 songs were searched.")
    assert "latest" not in about(outsider)


def test_a_student_of_two_styles_says_what_it_relaxed(visitor, curriculum):
    differences = visitor.api("GET", "/styles/chorales/against/fiddle-tunes")["differences"]
    assert differences
    lessons = {"rule": ["chorales:S", "fiddle-tunes:S.mod12"]}
    assert visitor.api("GET", "/student", params=lessons)["relaxed"]
    lessons = {"rule": ["chorales:S", "chorales:S.mod12"]}
    assert not visitor.api("GET", "/student", params=lessons)["relaxed"]


def test_every_topic_has_a_finding_whose_rule_and_examples_open(visitor, ask, curriculum):
    assert [each["topic"]["number"] for each in curriculum["findings"]] == list(range(1, 76))
    for finding in curriculum["findings"][::6]:
        if (pointer := finding["pointer"]) and pointer["cell"]:
            where = {"cell": pointer["cell"], "context": pointer["context"] or "all"}
            assert ask(f"rules/{pointer['rule']}/passages", **where)["total"]
        examples = visitor.api("GET", f"/curriculum/{finding['topic']['number']}/examples")
        assert len(examples) == len(finding["examples"])
        assert all(set(map(tuple, each["marked"])) <= notes_in(each) for each in examples)


def test_an_export_carries_its_corpus_settings_and_seed(ask):
    for path in ("trace/download", "rules/SB.diff/download"):
        stored = ask(path, format="json", deviation=0.5, seed=7)
        assert stored["corpus"]["pieces"] == 350
        assert (stored["settings"]["deviation"], stored["settings"]["seed"]) == (0.5, 7)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("rules/XY.diff", "voices"),
        ("rules/S.louder/neighbours", "louder"),
        ("trace?deviation=2", "eviation"),
        ("student?satisfaction=nan", "atisfaction"),
        ("student?bars=99", "bars"),
    ],
)
def test_a_bad_question_names_its_cause(visitor, chorales, path, cause):
    response = visitor.http.get(f"/api{chorales}/{path}")
    assert response.status_code == 422
    assert cause in response.json()["detail"]

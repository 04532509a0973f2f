from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.assignments import FULL, Assignment


def test_the_ready_template_is_the_studys_assignment(classroom, pupil):
    paper = Assignment(classroom, template="paper").publish().paper(pupil)
    assert [item["chart"]["n"] for item in paper["items"]] == [1] * 11 + [2] * 14
    assert {item["points"] for item in paper["items"]} == {2}
    assert (paper["facts"]["pass_mark"], paper["facts"]["points"]) == (30, 50)


def test_a_draft_does_not_exist_for_pupils_but_can_be_previewed(classroom, teacher, pupil):
    draft = Assignment(classroom)
    assert pupil.api("GET", f"{classroom.path}/assignments") == []
    assert pupil.http.get(f"{draft.path}/").status_code == 404
    classroom.preview()
    assert draft.hand_in(teacher, FULL).is_success
    classroom.preview(False)
    assert draft.publish().marks() == {}


@pytest.mark.parametrize("template", ["paper", "beginners"])
def test_nothing_sent_to_a_pupil_gives_an_answer_away(classroom, pupil, template):
    assignment = Assignment(classroom, template=template).publish()
    assignment.hand_in(pupil, "I am not sure.")
    pages = [f"{assignment.path}/", f"/api{assignment.path}/paper"]
    sent = "".join(pupil.http.get(page).text for page in pages).casefold()
    for item in assignment.items:
        key = item["key"]
        secrets = [key["explanation"], *(idea["claim"] for idea in key["ideas"])]
        assert [text for text in secrets if text[:40].casefold() in sent] == []
    for word in (
        "leading note",
        "consonan",
        "tonic",
        "cadence",
        "_given_",
        "scale degree",
        "parallels",
        "keywords",
        "suggested",
    ):
        assert word not in sent
    assert ('"G7"'.casefold() in sent) == (template == "beginners")


def test_a_rule_of_ones_own_style_outlives_the_style(classroom, teacher, pupil, style):
    assignment = Assignment(classroom, kind="rules")
    rule = {"style": style.removeprefix("/styles/"), "rule": "SB.diff.mod12"}
    (item,) = teacher.api("POST", f"{assignment.path}/rules", json=rule)["items"]
    bars = teacher.api("GET", f"{style}/rules/SB.diff.mod12")["bars"]
    assignment.publish()
    teacher.api("DELETE", style)

    (asked,) = assignment.paper(pupil)["items"]
    assert asked["chart"]["shares"] == pytest.approx([bar["share"] for bar in bars], abs=1e-5)
    assignment.save(pupil, item["key"]["ideas"][0]["claim"], number=1)
    assignment.hand_in(pupil)
    assert assignment.marks(1)["Ada"]["points"] >= 1


def test_rules_can_be_moved_and_removed_until_it_is_published(classroom, teacher):
    assignment = Assignment(classroom)
    first, second, *rest = (item["id"] for item in assignment.items)
    teacher.api("PUT", f"{assignment.item(1)}/position", json={"position": 4})
    teacher.api("DELETE", assignment.item(1))
    assert [(i["id"], i["name"]) for i in assignment.items] == [
        (id, f"Rule {n}") for n, id in enumerate([*rest, first], 1)
    ]
    assignment.publish()
    rule = {"style": "chorales", "rule": "S"}
    assert teacher.http.post(f"/api{assignment.path}/rules", json=rule).status_code == 409
    assert teacher.http.delete(f"/api{assignment.item(1)}").status_code == 409
    assert second not in [item["id"] for item in assignment.items]


@pytest.mark.parametrize(
    ("typed", "instant"),
    [
        ("2031-03-29T17:00", "2031-03-29T17:00:59Z"),  # all of that minute is in time
        ("2031-03-30T17:00", "2031-03-30T16:00:59Z"),  # the clocks have gone forward
        ("2031-10-26T01:30", "2031-10-26T01:30:59Z"),  # the later of the two
        ("2031-07-01T09:00:00-04:00", "2031-07-01T13:00:00Z"),
    ],
)
def test_a_due_date_is_read_on_the_classs_clocks(assignment, pupil, typed, instant):
    assert assignment.change(due=typed).paper(pupil)["standing"]["due"] == instant


def test_what_cannot_be_is_refused_in_words(assignment, teacher, pupil):
    assignment.save(pupil, FULL)
    for changes, words in [
        ({"due": "2031-03-30T01:30"}, "the clocks go forward"),
        ({"due": "0001-01-01T00:00"}, "The year must be"),
        ({"pass_mark": 11}, "only 10 points"),
        ({"labels": "numbers"}, "frozen"),
        ({"published": False}, "Pupils have started"),
        ({"discussing": True}, "waits for the deadline"),
    ]:
        assert words in teacher.http.patch(f"/api{assignment.path}", json=changes).json()["detail"]


def test_a_removed_pupils_answers_keep_it_from_being_taken_back(assignment, classroom, pupil):
    assignment.hand_in(pupil, FULL)
    classroom.teacher.api("DELETE", f"{classroom.path}/people/{pupil.id}")
    reply = classroom.teacher.http.patch(f"/api{assignment.path}", json={"published": False})
    assert reply.status_code == 409


def test_a_pupils_export_has_no_paper_until_it_is_published(classroom, pupil):
    def exported():
        names = ZipFile(BytesIO(pupil.http.get("/api/me/export").content)).namelist()
        return f"assignments/{draft.id}/paper.json" in names

    draft = Assignment(classroom).change(due="2031-03-01T09:00")
    draft.allow(pupil, extension="2031-03-08T09:00")
    assert not exported()
    draft.publish()
    assert exported()

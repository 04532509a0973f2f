import json
from io import BytesIO
from zipfile import ZipFile

from tests.support.assignments import FULL, HALF, NONE, hours_from_now


def test_the_matched_words_are_marked_out_whatever_characters_come_first(assignment, pupil):
    assignment.hand_in(pupil, "🎵🎵 Mostly stepwize.")
    answer = assignment.marks()["Ada"]["answer"]
    stretches = [(each["text"], each["idea"]) for each in answer["known"]]
    assert stretches == [("🎵🎵 Mostly ", None), ("stepwize", 0), (".", None)]


def test_each_change_to_a_mark_is_in_its_history(assignment, pupil):
    assignment.hand_in(pupil, HALF)
    assignment.give(pupil, points=2, comment="Fair enough")
    assert "most that this can earn" in assignment.give(pupil, points=3).json()["detail"]
    mark = assignment.give(pupil, points=1).json()
    assert (mark["confirmed"], mark["overridden"]) == (True, False)
    assert [(line["who"], line["what"]) for line in mark["history"]] == [
        ("Teacher", "Gave 2 in place of the suggested 1."),
        ("Teacher", "Commented: Fair enough"),
        ("Teacher", "Confirmed 1."),
    ]


def test_confirming_the_rest_leaves_out_what_the_teacher_has_not_seen(
    assignment, teacher, pupil, classmate
):
    for each in (pupil, classmate):
        assignment.hand_in(each, FULL)
    marks = teacher.api("POST", f"{assignment.item(2)}/marks", json={"attempts": {pupil.id: 1}})
    assert [mark["confirmed"] for mark in marks] == [True, False]


def test_grades_and_comments_are_hidden_everywhere_until_released(classroom, assignment, pupil):
    assignment.hand_in(pupil, FULL)
    assignment.give(pupil, points=1.5, comment="Nearly there")
    assignment.allow(pupil, comment="A good start")
    assignment.change(due_now=True, discussing=True)

    def seen():
        export = ZipFile(BytesIO(pupil.http.get("/api/me/export").content))
        exported = json.loads(export.read(f"assignments/{assignment.id}/paper.json"))
        (card,) = pupil.api("GET", f"{classroom.path}/assignments")
        papers = [assignment.paper(pupil), exported]
        grades = [each["standing"]["grade"] for each in (*papers, card)]
        assert all(FULL in json.dumps(paper) for paper in papers)
        words = [text in json.dumps(paper) for paper in papers for text in ("Nearly", "A good")]
        return {grade and grade["points"] for grade in grades}, set(words)

    assert seen() == ({None}, {False})
    assignment.change(released=True)
    assert seen() == ({1.5}, {True})
    assignment.change(released=False)
    assert seen() == ({None}, {False})


def test_work_handed_in_after_the_release_waits_for_the_teacher(assignment, pupil):
    paper = assignment.change(released=True).hand_in(pupil, FULL).json()
    assert (paper["standing"]["grade"], paper["feedback"]) == (None, {})


def test_the_rubric_is_hidden_from_whoever_can_still_hand_in(
    classroom, assignment, pupil, classmate
):
    extended = classroom.join("Cleo")
    for each in (pupil, extended):
        assignment.hand_in(each, FULL)
    assignment.change(due_now=True).allow(extended, extension=hours_from_now(1))
    assignment.change(discussing=True)

    def sees(person):
        listed = person.http.get(f"/api{assignment.path}/proposals").is_success
        assert listed == bool(assignment.paper(person)["items"][0]["key"])
        return listed

    assert [sees(each) for each in (pupil, classmate, extended)] == [True, False, False]
    assignment.allow(pupil, reopened=True)
    assert not sees(pupil)


def test_an_accepted_keyword_regrades_everyone_and_keeps_overrides(
    classroom, assignment, teacher, pupil, classmate
):
    unseen = classroom.join("Cleo")
    for each in (pupil, classmate, unseen):
        assignment.hand_in(each, NONE)
    assignment.give(pupil, points=0)
    assignment.give(classmate, points=0.5)
    assignment.change(due_now=True, discussing=True)
    (proposal,) = assignment.propose(pupil, "wiggling").json()
    path = f"{assignment.path}/proposals/{proposal['id']}"
    for voter, agrees in [(classmate, True), (classmate, False), (unseen, True)]:
        (voted,) = voter.api("PUT", f"{path}/vote", json={"agrees": agrees})
    assert (voted["ayes"], voted["noes"], voted["author"]) == (2, 1, None)
    assert {each["name"] for each in teacher.api("GET", f"{path}/effect")} == {"Ada", "Cleo"}

    assignment.decide(proposal)
    marks = assignment.marks()
    assert {name: mark["points"] for name, mark in marks.items()} == {
        "Ada": 1,
        "Ben": 0.5,
        "Cleo": 1,
    }
    assert "The override of 0.5 stands" in marks["Ben"]["history"][-1]["what"]
    assert pupil.http.put(f"/api{path}/vote", json={"agrees": False}).status_code == 409


def test_a_contested_keyword_goes_only_if_the_teacher_agrees(assignment, pupil):
    assignment.hand_in(pupil, HALF)
    assignment.change(due_now=True, discussing=True)
    for accepted, points in [(False, 1), (True, 0)]:
        assignment.decide(assignment.propose(pupil, "steps", contests=True).json()[-1], accepted)
        assert assignment.marks()["Ada"]["points"] == points


def test_a_proposal_that_could_change_nothing_is_refused(assignment, pupil):
    assignment.hand_in(pupil, HALF)
    assignment.change(due_now=True, discussing=True).propose(pupil, "wiggles")
    for keyword, more, words in [
        ("conjunct motion", {}, "already counts"),
        ("Wiggling", {}, "already proposed"),
        ("the music", {}, "too general"),
        ("slides", {"reason": " "}, "Give a reason"),
        ("slides", {"contests": True}, "not one of"),
        ("slides", {"idea": 2}, "only 2 ideas"),
    ]:
        assert words in assignment.propose(pupil, keyword, **more).json()["detail"]
    assignment.change(discussing=False)
    assert "closed" in assignment.propose(pupil, "glides").json()["detail"]


def test_a_stale_rubric_does_not_replace_a_newer_one(assignment, teacher):
    key, path = assignment.items[1]["key"], f"/api{assignment.item(2)}/rubric"
    assert [teacher.http.put(path, json=key).status_code for _ in range(2)] == [200, 409]

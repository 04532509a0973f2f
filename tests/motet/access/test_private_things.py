"""What the table cannot say in one call: private things named in passing, and changes of state."""

from tests.support.assignments import FULL, Assignment
from tests.support.classroom import Classroom
from tests.support.lessons import Lesson


def test_nobody_borrows_the_style_of_a_song_that_is_not_theirs(world):
    private, tune = world.song, world.teacher.starter("amazing-grace")["song"]
    wish = {"song": tune, "part": 0, "start": 1, "end": 8}
    takes = world.other.api("GET", "/accompaniments", params=wish)
    assert private not in {take["style"] for take in takes}
    for person, allowed in ((world.teacher, True), (world.other, False)):
        asked = person.http.get("/api/accompaniments/take", params=takes[0] | {"style": private})
        assert asked.is_success == allowed


def test_nobody_follows_the_rules_of_a_style_that_is_not_theirs(world):
    recipe = {"seed": "C4 E4 G4", "style": world.style}
    assert world.other.http.post("/api/compose", json=recipe).status_code == 404
    components = world.teacher.api("POST", "/compose", json=recipe)["components"]
    assert "rules" in [each["name"] for each in components]


def test_a_hidden_lesson_is_not_listed_for_pupils_until_it_is_led(world):
    classroom = Classroom(world.teacher)
    pupil, lesson = classroom.join("Ada"), Lesson.given_to(classroom)
    classroom.teacher.api("PATCH", lesson.path, json={"hidden": True})
    assert pupil.api("GET", f"{classroom.path}/lessons")["lessons"] == []
    classroom.teacher.api("PATCH", lesson.path, json={"live": "step-1/learn"})
    assert pupil.api("GET", lesson.path)["live"] == "step-1/learn"


def test_an_archived_class_can_read_its_work_but_not_change_it(world):
    classroom = Classroom(world.teacher)
    pupil, lesson = classroom.join("Ada"), Lesson.given_to(classroom)
    assignment = Assignment(classroom).publish()
    assignment.save(pupil, FULL)
    classroom.archive()
    assert assignment.hand_in(pupil).status_code == 409
    assert FULL in pupil.http.get(f"{assignment.path}/").text
    assert lesson.step(pupil, "step-1")["questions"]
    refused = pupil.http.put(f"/api{lesson.path}/questions/step-1-q1", json={"choice": "a"})
    assert refused.status_code == 409

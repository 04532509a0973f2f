"""What holds across a class's lessons and assignments."""

import io
import zipfile

import pytest

from tests.support.assignments import FULL, NONE, Assignment
from tests.support.classroom import Classroom
from tests.support.lessons import Lesson
from tests.support.person import PASSWORD
from tests.support.queries import count_queries

pytestmark = pytest.mark.usefixtures("chorales")


class Work:
    """A lesson and an assignment, set for a class."""

    def __init__(self, classroom):
        self.classroom, self.teacher = classroom, classroom.teacher
        self.lesson, self.assignment = Lesson.given_to(classroom), Assignment(classroom).publish()
        self.step = self.lesson.steps[0]

    def do(self, pupil, answer=FULL):
        question = self.step["questions"][0]
        self.lesson.choose(pupil, question["id"], question["right"])
        assert self.assignment.hand_in(pupil, answer).is_success

    def teachers_routes(self):
        return [
            *(
                f"{self.classroom.path}/{part}"
                for part in ("lessons", "lessons/progress", "assignments", "gradebook")
            ),
            f"{self.lesson.path}/steps/{self.step['id']}/answers",
            f"{self.assignment.path}/results",
            f"{self.assignment.item(2)}/marks",
        ]

    def as_the_teacher_sees_it(self, teacher=None):
        return [(teacher or self.teacher).api("GET", route) for route in self.teachers_routes()]


@pytest.fixture
def work(classroom):
    return Work(classroom)


def test_class_pages_make_as_many_queries_for_300_pupils_as_for_3(site, staff):
    def requests(working, listed, groups):
        classroom = Classroom(staff[0])
        work, path = Work(classroom), classroom.path
        pupils = classroom.pupils(*(f"Ada {number}" for number in range(working)))
        classroom.enrol(listed)
        classroom.split(groups)
        for pupil in pupils:
            work.do(pupil)
        pages = ["/classes/", f"{path}/", f"{work.lesson.path}/", f"{work.assignment.path}/"]
        pages += [f"/api{path}/{part}" for part in ("groups", "lessons", "assignments")]
        routes = [f"{path}/people", f"{path}/door", f"{path}/gradebook/download?format=csv"]
        teachers = [
            *pages,
            f"{path}/cards/",
            *(f"/api{one}" for one in routes + work.teachers_routes()),
        ]
        return [*((staff[0], page) for page in teachers), *((pupils[0], page) for page in pages)]

    small, large = requests(2, 1, 1), requests(8, 292, 10)
    counts = count_queries(site, small + large)
    pages = [page for _, page in large]
    assert list(zip(pages, counts[len(small) :], strict=True)) == list(
        zip(pages, counts, strict=False)
    )


def test_a_preview_leaves_no_trace_during_or_after(classroom, colleague, work):
    classroom.add_teacher(colleague)
    work.do(classroom.join("Ada"))
    routes, before = work.teachers_routes(), work.as_the_teacher_sees_it()
    classroom.preview()
    work.do(classroom.teacher, NONE)
    assert [colleague.api("GET", route) for route in routes] == before
    classroom.preview(False)
    assert work.as_the_teacher_sees_it() == before


def test_a_removed_pupils_work_is_out_of_sight_until_they_return(classroom, work):
    empty, ada = work.as_the_teacher_sees_it(), classroom.join("Ada")
    work.do(ada)
    full = work.as_the_teacher_sees_it()
    classroom.teacher.api("DELETE", f"{classroom.path}/people/{ada.id}")
    assert work.as_the_teacher_sees_it() == empty != full
    assert ada.http.get(f"/api{work.assignment.path}/paper").status_code == 404
    ada.api("POST", "/classes/join", json={"code": classroom.code})
    assert work.as_the_teacher_sees_it() == full


def test_a_teacher_exports_and_deletes_one_pupils_work_and_no_others(classroom, work):
    work.do(classroom.join("Ben"), NONE)
    before, ada = work.as_the_teacher_sees_it(), classroom.join("Ada")
    work.do(ada)
    account = f"/api{classroom.path}/pupils/{ada.id}"
    archive = zipfile.ZipFile(io.BytesIO(classroom.teacher.http.get(f"{account}/export").content))
    assert {"lessons", "assignments"} <= {name.split("/")[0] for name in archive.namelist()}
    text = b"".join(map(archive.read, archive.namelist())).decode()
    assert FULL in text
    assert NONE not in text
    assert classroom.teacher.http.delete(account).is_success
    assert work.as_the_teacher_sees_it() == before
    assert not ada.signed_in


def test_a_class_keeps_its_work_when_the_teacher_who_set_it_is_deleted(teacher, colleague):
    classroom = Classroom(teacher)
    classroom.add_teacher(colleague)
    work, ada = Work(classroom), classroom.join("Ada")
    work.do(ada)
    assert work.assignment.give(ada, points=1).is_success
    states = work.lesson.states(ada)
    teacher.api("DELETE", "/me", json={"password": PASSWORD})
    work.assignment.teacher = colleague
    assert work.assignment.marks()["Ada"]["points"] == 1
    assert work.lesson.states(ada) == states
    assert set(states.values()) != {"new"}


def test_an_archived_class_takes_no_work_and_can_be_deleted_with_it(classroom, work):
    ada, question = classroom.join("Ada"), work.step["questions"][0]
    work.do(ada)
    classroom.archive()
    choice = {"json": {"choice": question["right"]}}
    assert (
        ada.http.put(f"/api{work.lesson.path}/questions/{question['id']}", **choice).status_code
        == 409
    )
    assert work.assignment.hand_in(ada).status_code == 409
    assert work.assignment.paper(ada)["receipts"]
    classroom.teacher.api("DELETE", classroom.path)
    assert ada.http.get(f"/api{work.assignment.path}/paper").status_code == 404

import csv
from io import BytesIO

from openpyxl import load_workbook

from tests.support.assignments import FULL, HALF, Assignment, hours_from_now
from tests.support.classroom import Classroom
from tests.support.queries import count_queries

FORMULA = '=HYPERLINK("http://x")'


def test_both_exports_hold_the_grades_and_keep_text_as_text(classroom, assignment, teacher, pupil):
    sly = classroom.join(FORMULA)
    classroom.join("Zoë")
    assignment.change(pass_mark=2, title="{=1+1}").hand_in(pupil, FULL)
    assignment.change(due_now=True, late_penalty=50).hand_in(sly, HALF)
    assignment.change(released=True)

    def download(format):
        path = f"/api{classroom.path}/gradebook/download"
        return teacher.http.get(path, params={"format": format}).content

    sheet = load_workbook(BytesIO(download("xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    header, *rows = ((name, *rest) for name, _, *rest in sheet.values)
    assert header == ("Pupil", "{=1+1} (out of 10)", "{=1+1}: status")
    assert set(rows) == {
        (FORMULA, 0.5, "not passed, late (0.5 taken off)"),
        ("Ada", 2, "passed"),
        ("Zoë", None, "missing"),
    }
    _, *lines = csv.reader(download("csv").decode("utf-8-sig").splitlines())
    assert {(row[0], row[2]) for row in lines} == {
        (f"'{FORMULA}", "0.5"),
        ("Ada", "2"),
        ("Zoë", ""),
    }


def test_results_give_each_rules_average(assignment, teacher, pupil, classmate):
    assignment.hand_in(pupil, FULL)
    assignment.hand_in(classmate, HALF)
    results = teacher.api("GET", f"{assignment.path}/results")
    assert [item["mean"] for item in results["items"]] == [0, 1.5, 0, 0, 0]
    table = teacher.http.get(f"/api{assignment.path}/results/download?format=csv").text
    _, ada, _ = csv.reader(table.splitlines())
    assert ada[2:4] + ada[5:10] == ["2", "provisional", "0", "2", "0", "0", "0"]


def test_pages_make_as_many_queries_for_300_pupils_as_for_3(site, teacher, chorales):
    def pages(writers, others):
        classroom = Classroom(teacher)
        classroom.enrol(others)
        assignment = Assignment(classroom).publish()
        pupils = classroom.pupils(*(f"Writer {n}" for n in range(writers)))
        for pupil in pupils:
            assignment.hand_in(pupil, HALF)
            assignment.give(pupil, points=2)
        assignment.change(due=hours_from_now(-1), discussing=True, released=True)
        for pupil, keyword in zip(pupils, ["wiggles", "glides", "creeps"], strict=False):
            proposal = assignment.propose(pupil, keyword).json()[-1]
        shared = [f"{classroom.path}/assignments", f"{assignment.path}/proposals"]
        taught = [
            f"{classroom.path}/gradebook",
            f"{classroom.path}/gradebook/download?format=xlsx",
            f"{assignment.path}/results",
            f"{assignment.path}/results/download?format=csv",
            f"{assignment.path}/proposals/{proposal['id']}/effect",
            f"{assignment.item(2)}/marks",
        ]
        return [(teacher, f"/api{page}") for page in shared + taught] + [
            (pupils[0], f"/api{page}") for page in [*shared, f"{assignment.path}/paper"]
        ]

    small, large = pages(1, 2), pages(6, 294)
    counts = count_queries(site, small + large)
    assert counts[: len(small)] == counts[len(small) :]

"""A class behind one address joins, signs in, works and hands in, all at the same moment.

    python -m benchmarks.classroom [--pupils 35]

Everyone waits at the start of each stage, and then goes with no pause to read or type. The
teacher's open pages refresh meanwhile. The baseline is one pupil doing the same on an idle site.
It fails if any request is refused, or if the teacher afterwards lacks anything that a pupil sent.
"""

import argparse
import csv
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from threading import Barrier, Event

import httpx

from tests.support.assignments import FULL, Assignment
from tests.support.classroom import Classroom
from tests.support.lessons import Lesson
from tests.support.person import Person
from tests.support.server import Server

ROW = "{:18}" + " {:>11}" * 6
REFRESH = 0.25  # as often as an open page asks again while things are changing


class Pupil(Person):
    """Notes how long each request takes, and any that is refused."""

    def __init__(self, server: Server, name: str) -> None:
        super().__init__(server)
        self.name = name
        self.waits: list[float] = []
        self.refused: list[str] = []
        self.typed: dict[int, str] = {}  # by item
        self.versions: dict[int, int] = {}
        self.http.event_hooks["response"] = [self._note]

    def _note(self, response: httpx.Response) -> None:
        response.read()
        self.waits.append(response.elapsed.total_seconds())
        if response.is_error:
            self.refused.append(f"{response.status_code} {response.url.path}")


class Period:
    """One class's time in the classroom. Each stage is what one pupil does."""

    def __init__(self, teacher: Person, size: int) -> None:
        self.classroom = Classroom(teacher)
        self.lesson = Lesson.given_to(self.classroom)
        self.assignment = Assignment(self.classroom).publish()
        self.steps, self.items = self.lesson.steps, [item["id"] for item in self.assignment.items]
        self.pupils = [Pupil(teacher.server, f"Pupil {number}") for number in range(size)]
        self.stages: dict[str, Callable[[Pupil], None]] = {
            "Join by code": self.join,
            "Sign in by card": self.sign_in,
            "Do a lesson": self.learn,
            "Type five answers": self.answer,
            "Hand in": self.hand_in,
        }

    def join(self, pupil: Pupil) -> None:
        pupil.http.get("/join")
        body = {"code": self.classroom.code, "name": pupil.name}
        pupil.card = pupil.api("POST", "/classes/join", json=body)["card"]
        pupil.http.get(f"{self.classroom.path}/")

    def sign_in(self, pupil: Pupil) -> None:
        pupil.http.cookies.clear()
        pupil.http.get("/account/login/")
        if pupil.sign_in(pupil.card["username"], pupil.card["password"]).url.path != "/classes/":
            pupil.refused.append("signing in")

    def learn(self, pupil: Pupil) -> None:
        for step in self.steps:
            for question in step["questions"]:
                self.lesson.choose(pupil, question["id"], question["right"])
            self.lesson.write(pupil, step["id"], step["task"]["original"]["pitch"])

    def answer(self, pupil: Pupil) -> None:
        self.assignment.paper(pupil)
        for item in self.items:
            for text in (FULL[:20], f"{FULL} So says {pupil.name} of {item}."):
                body = {"known": text, "new": "", "version": pupil.versions.get(item, 0)}
                draft = pupil.api("PUT", f"{self.assignment.path}/drafts/{item}", json=body)
                pupil.typed[item], pupil.versions[item] = text, draft["version"]

    def hand_in(self, pupil: Pupil) -> None:
        body = {"key": pupil.name, "versions": pupil.versions}
        paper = pupil.api("POST", f"{self.assignment.path}/hand-ins", json=body)
        [pupil.receipt] = paper["receipts"]

    def run(self, stage: Callable[[Pupil], None]) -> tuple[float, list[float]]:
        """The seconds until the last pupil is through, and those of each request."""
        gate = Barrier(len(self.pupils))

        def take_part(pupil: Pupil) -> list[float]:
            pupil.waits.clear()
            gate.wait()
            stage(pupil)
            return pupil.waits

        with ThreadPoolExecutor(len(self.pupils)) as pool:
            start = time.perf_counter()
            waits = [wait for own in pool.map(take_part, self.pupils) for wait in own]
            return time.perf_counter() - start, waits

    @contextmanager
    def watched(self) -> Iterator[None]:
        over = Event()

        def watch() -> None:
            while not over.wait(REFRESH):
                for page in ("people", "lessons/progress", "gradebook"):
                    self.classroom.teacher.api("GET", f"{self.classroom.path}/{page}")

        with ThreadPoolExecutor(1) as pool:
            watching = pool.submit(watch)
            try:
                yield
            finally:
                over.set()
            watching.result()

    def losses(self) -> Iterator[str]:
        teacher, path = self.classroom.teacher, self.classroom.path
        export = teacher.http.get(f"/api{path}/gradebook/download", params={"format": "csv"})
        graded = {row[0] for row in csv.reader(export.text.splitlines()) if row[2]}
        for pupil in self.pupils:
            copy = teacher.http.get(f"/api{self.assignment.path}/hand-ins/{pupil.receipt['id']}")
            yield from (f"{text!r}" for text in pupil.typed.values() if text not in copy.text)
            if set(self.lesson.states(pupil).values()) != {"done"}:
                yield f"{pupil.name}'s lesson"
            if pupil.name not in graded:
                yield f"{pupil.name}'s grade"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=35)
    size = parser.parse_args().pupils
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.wait_for_starters().wait_until_idle()
        teacher = Person(server).sign_up(server.owner_link, "Teacher")
        for period in (Period(teacher, 1), Period(teacher, 1)):  # the first warms the caches
            alone = {name: period.run(stage)[0] for name, stage in period.stages.items()}

        period = Period(teacher, size)
        print(
            ROW.format("", "requests", "all done", "one alone", "ratio", "median wait", "longest")
        )
        with period.watched():
            for name, stage in period.stages.items():
                taken, waits = period.run(stage)
                times = [f"{t:.2f} s" for t in (taken, alone[name], median(waits), max(waits))]
                ratio = f"{taken / alone[name]:.0f}×"
                print(ROW.format(name, len(waits), *times[:2], ratio, *times[2:]))
        refused = [refusal for pupil in period.pupils for refusal in pupil.refused]
        lost = list(period.losses())
        print(f"{size} pupils: {len(refused)} requests refused, {len(lost)} pieces of work lost")

        start = time.perf_counter()
        Classroom(teacher).enrol(300)
        print(f"Making a class of 300 from a list: {time.perf_counter() - start:.2f} s")
    if refused or lost:
        sys.exit("\n".join(refused + lost))


if __name__ == "__main__":
    main()

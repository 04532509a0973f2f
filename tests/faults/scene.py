"""A kept site with everyone at work on it at once."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

from tests.faults.keeping import RELEASES, motet
from tests.faults.surveying import sign_in
from tests.faults.workload import PATIENCE, Editor, Host, Learner, Pupil, Ranker, Uploader
from tests.support.assignments import Assignment
from tests.support.cluster import Cluster
from tests.support.person import Person
from tests.support.server import eventually


class RestoredCluster(Cluster):
    """It starts from the latest kept backup, and so need not read the starter pieces."""

    prepared = None

    def add_web(self):
        if not self.webs:
            restore = motet("restore", RELEASES[-1].backup, folder=self.folder, **self.settings)
            assert restore.returncode == 0, restore.stderr
        return super().add_web()


def new_assignment(teacher, kept):
    """One question, on a rule of the kept style."""
    classroom = SimpleNamespace(teacher=teacher, path=kept["names"]["class"])
    assignment = Assignment(classroom, kind="rules")
    rule = {"style": kept["names"]["style"].split("/")[-1], "rule": kept["survey"]["rules"][0]}
    teacher.api("POST", f"{assignment.path}/rules", json=rule)
    return assignment.publish()


def second_device(person):
    other = Person(person.server)
    other.http.cookies = person.http.cookies
    return other


class Scene:
    def __init__(self, webs, seed=0, drafts_a_hand_in=3):
        self.webs, self.kept, self.drafts_a_hand_in = webs, RELEASES[-1], drafts_a_hand_in
        self.chance = random.Random(seed)
        self.failed = 0  # jobs that ended with a reason, as one may whose workers keep dying
        teacher, *pupils = sign_in(webs[0], self.kept["names"]).values()
        room, assignment = teacher.open_room(), new_assignment(teacher, self.kept)
        link = teacher.share(room)
        self.editors = [Editor(self, second_device(pupil).join(link), room) for pupil in pupils]
        self.actors = [
            *self.editors,
            *(Pupil(self, pupil, assignment) for pupil in pupils),
            *(kind(self, second_device(teacher)) for kind in (Uploader, Ranker, Host, Learner)),
        ]
        self._over, self._hurry = Event(), {actor: Event() for actor in self.actors}
        self._acts = Counter()

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.actors))
        self._running = [self._threads.submit(self._play, actor) for actor in self.actors]
        return self

    def __exit__(self, failure, *_):
        self._over.set()
        self._prompt()
        self._threads.shutdown(wait=not failure)
        if not failure:
            self._raise_mishaps()

    def carry_on(self):
        """Wait until everyone has got something more done."""
        before = self._acts.copy()
        self._prompt()

        def everyone_has():
            self._raise_mishaps()
            return all(self._acts[actor] > before[actor] for actor in self.actors)

        eventually(everyone_has, PATIENCE)

    def problems(self):
        return [problem for actor in self.actors for problem in actor.problems()]

    @property
    def held_up(self):
        return sum((actor.held_up for actor in self.actors), Counter())

    @property
    def acknowledged(self):
        counts = Counter()
        for actor in self.actors:
            counts[type(actor).__name__] += len(actor.acknowledged)
            counts["hand-ins"] += len(getattr(actor, "handed_in", ()))
        return +counts

    def _play(self, actor):
        while not self._over.is_set():
            self._hurry[actor].clear()
            actor.act()
            self._acts[actor] += 1
            if not self._over.is_set():
                self._hurry[actor].wait(actor.chance.uniform(0, actor.pause))
        if actor in self.editors:
            actor.leave()

    def _prompt(self):
        for event in self._hurry.values():
            event.set()

    def _raise_mishaps(self):
        for each in self._running:
            if each.done():
                each.result()

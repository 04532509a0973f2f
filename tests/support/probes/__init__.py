"""Jobs that say when each step starts, and can be held in the middle of one or kill their worker.

They are put straight into the database, so it is as if the message about each had been lost.
"""

import uuid

from tests.support.server import QUICK, eventually

SETTINGS = QUICK | {"DJANGO_SETTINGS_MODULE": "tests.support.probes.settings"}


class Probes:
    """For a cluster that was given `SETTINGS`."""

    def __init__(self, cluster, folder):
        self.cluster, self.folder = cluster, folder
        (folder / "started").touch()

    def add(self, name, *marks, count=1, steps=1, owner=None, deaths=0):
        """`marks` may be "held" and "deadly"."""
        (self.folder / name).mkdir()
        for mark in marks:
            (self.folder / name / mark).touch()
        person = f"(SELECT id FROM accounts_person WHERE username = '{owner and owner.username}')"
        rows = ", ".join(
            f"('{uuid.uuid4()}', 'probe', {person}, '{self.folder / name}', '', 'waiting', "
            f"0, {steps}, '', now(), false, now(), {deaths})"
            for _ in range(count)
        )
        self.cluster.sql(
            "INSERT INTO jobs_job (id, kind, owner_id, label, payload, state, done, total, "
            f"result, created, single, ready, deaths) VALUES {rows}"
        )

    def occupy(self):
        """Hold every heavy worker, until `release("busy")`."""
        self.add("busy", "held", count=len(self.cluster.heavy))
        eventually(lambda: len(self.started("busy")) == len(self.cluster.heavy))

    def release(self, name):
        (self.folder / name / "held").unlink()

    def started(self, name=None):
        """The name, step and process of each start, in order."""
        lines = map(str.split, (self.folder / "started").read_text().splitlines())
        return [(of, int(step), int(pid)) for of, step, pid in lines if name in (None, of)]

    def ended(self, name):
        """The state, steps done and result of each job, once none is waiting."""
        query = f"SELECT state, done, result FROM jobs_job WHERE label = '{self.folder / name}'"
        eventually(lambda: not self.cluster.sql(f"{query} AND state = 'waiting'"))
        return self.cluster.sql(query)

    def clear(self):
        self.cluster.sql("DELETE FROM jobs_job WHERE kind = 'probe'")
        for held in self.folder.glob("*/held"):
            held.unlink()

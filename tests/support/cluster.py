"""A scaled site on loopback: web processes and workers that share only PostgreSQL and Redis."""

import subprocess
from contextlib import ExitStack

from tests.support.balancer import Balancer
from tests.support.server import MOTET, Process, Server, Site, own_environment
from tests.support.services import PostgreSQL, Redis


class Worker(Process):
    def __init__(self, folder, queue, **settings):
        super().__init__(folder, **settings)
        self.queue = queue

    def command(self):
        return [MOTET, "worker", "--queue", self.queue]

    def _answers(self):
        return f"Working the {self.queue} queue on" in self.output


class Cluster(Site):
    """Each of `postgres`, `redis`, `webs`, `live` and `heavy` has `kill()` and `start()`."""

    def __init__(
        self, folder, webs=2, live=1, heavy=1, empty=False, postgres_within=None, **settings
    ):
        self.folder, self.postgres_within, self.settings = folder, postgres_within, settings
        self.empty = empty
        self.counts = webs, live, heavy
        self.webs, self.live, self.heavy = [], [], []

    def __enter__(self):
        with ExitStack() as self._stack:
            self.postgres = self._stack.enter_context(PostgreSQL(self.postgres_within))
            self.redis = self._stack.enter_context(Redis())
            self.settings = {
                "DATABASE_URL": self.postgres.url,
                "REDIS_URL": self.redis.url,
                "MOTET_SECRET_KEY": "one key for all the hosts of this test, long enough to be one",
            } | self.settings
            self.environment = own_environment(self.folder, **self.settings)
            webs, live, heavy = self.counts
            if self.prepared and not self.empty:
                restore = [MOTET, "restore", self.prepared.backup()]
                subprocess.run(restore, env=self.environment, check=True)
            for _ in range(webs):
                self.add_web()
            for queue in ["live"] * live + ["heavy"] * heavy:
                self.add_worker(queue)
            for process in self.processes:
                process.wait()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def processes(self):
        return [*self.webs, *self.live, *self.heavy]

    @property
    def output(self):
        return "\n".join(process.output for process in self.processes)

    def add_web(self):
        """Launch another. Call its `wait()` before using it."""
        folder = self.folder / f"web-{len(self.webs)}"
        return self._launch(self.webs, Server(folder, **self.settings))

    def add_worker(self, queue):
        others = getattr(self, queue)
        folder = self.folder / f"{queue}-{len(others)}"
        return self._launch(others, Worker(folder, queue, **self.settings))

    def _launch(self, others, process):
        others.append(process.launch())
        self._stack.callback(process.kill)
        return process


class ScaledSite(Cluster):
    """A cluster behind one address, to stand in for a `Server`."""

    def __enter__(self):
        super().__enter__()
        self.port = self._stack.enter_context(Balancer([web.port for web in self.webs])).port
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        for process in self.processes:
            process.kill()

    def start(self):
        for process in [process.launch() for process in self.processes]:
            process.wait()
        return self

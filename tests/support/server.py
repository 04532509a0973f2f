"""A real `motet serve` on loopback, for tests and benchmarks."""

import atexit
import os
import random
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import httpx
import psycopg

MOTET = str(Path(sys.executable).parent / "motet")
ROOT = Path(__file__).parents[2]
QUICK = {
    "DJANGO_SETTINGS_MODULE": "tests.support.quick_settings",
    "PYTHONPATH": os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(ROOT)])),
}
TLS = httpx.create_ssl_context()  # or each client spends 30 ms on making its own

get = partial(httpx.get, verify=TLS, timeout=30)


def free_port():
    """One below those given to outgoing connections, so that it stays free across a restart."""
    while True:
        port = random.SystemRandom().randrange(12_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(check, seconds=90, pause=0.03):
    """Poll until `check` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return result


def own_environment(folder, **settings):
    """This process's environment, less anything that points at a real site's data."""
    theirs = ("MOTET_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    return kept | {"MOTET_DATA_DIR": str(folder / "data"), **settings}


class Process:
    """A `motet` command that runs until it is stopped, with a data folder of its own."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.environment = own_environment(folder, **settings)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        return self.launch().wait()

    def launch(self):
        self.folder.mkdir(exist_ok=True)
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                self.command(), env=self.environment, stdout=output, stderr=output
            )
        atexit.register(self.process.kill)
        return self

    def wait(self):
        def ready():
            assert self.process.poll() is None, self.output
            return self._answers()

        eventually(ready, seconds=180)
        return self

    def kill(self):
        """As a power cut would: with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return (self.folder / "output").read_text()


class Site:
    """What a test may ask of any site, given its `url`, `output`, `folder` and `environment`."""

    prepared = None  # what new sites start from, if the run has that: see prepared.py

    def sql(self, statement, *values):
        """Run a statement on the site's database, with a value for each "?". Returns any rows."""
        if url := self.environment.get("DATABASE_URL"):
            database = psycopg.connect(url)
            statement = statement.replace("%", "%%").replace("?", "%s")
        else:
            database = sqlite3.connect(self.folder / "data" / "motet.sqlite3", timeout=60)
        with closing(database), database:
            cursor = database.execute(statement, values)
            return cursor.fetchall() if cursor.description else []

    def tables(self):
        if "DATABASE_URL" in self.environment:
            query = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        else:
            query = "SELECT name FROM sqlite_master WHERE type = 'table'"
        return [name for (name,) in self.sql(query)]

    @property
    def owner_link(self):
        found = re.search(r"/account/code/\w+/", self.output)
        return found and found[0]

    def wait_for_starters(self):
        eventually(lambda: not get(f"{self.url}/api/library").json()["preparing"])
        return self

    def wait_until_idle(self):
        """Until the built-in styles are learned, which is the last thing that a new site does."""

        def idle():
            styles = get(f"{self.url}/api/styles").json()
            return {style["state"] for style in styles} == {"done"}

        eventually(idle, seconds=900, pause=1)


class Server(Process, Site):
    """An `empty` one has its starters to read and its styles to learn, as at a first start."""

    def __init__(self, folder, empty=False, **settings):
        super().__init__(folder, **settings)
        self.empty = empty or "DATABASE_URL" in settings
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [MOTET, "serve", "--port", str(self.port)]

    def launch(self):
        data = self.folder / "data"
        if self.prepared and not self.empty and not data.exists():
            shutil.copytree(self.prepared.data(), data)
        return super().launch()

    def _answers(self):
        try:
            return get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False

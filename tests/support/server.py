"""A real `motet serve` on loopback, for tests and benchmarks."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

MOTET = str(Path(sys.executable).parent / "motet")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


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


class Server(Process):
    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [MOTET, "serve", "--port", str(self.port)]

    @property
    def owner_link(self):
        found = re.search(r"/account/code/\w+/", self.output)
        return found and found[0]

    def wait_for_starters(self):
        eventually(lambda: not httpx.get(f"{self.url}/api/library").json()["preparing"])
        return self

    def wait_until_idle(self):
        """Until the built-in styles are learned, which is the last thing that a new site does."""

        def idle():
            styles = httpx.get(f"{self.url}/api/styles").json()
            return {style["state"] for style in styles} == {"done"}

        eventually(idle, seconds=900, pause=1)

    def _answers(self):
        try:
            return httpx.get(f"{self.url}/healthz", timeout=30).is_success
        except httpx.TransportError:
            return False

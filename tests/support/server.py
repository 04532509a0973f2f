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


class Server:
    def __init__(self, folder, **settings):
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = own_environment(folder, **settings)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def command(self):
        return [MOTET, "serve", "--port", str(self.port)]

    def start(self):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                self.command(), env=self.environment, stdout=output, stderr=output
            )
        eventually(self._answers)
        return self

    def kill(self):
        """As a power cut would: with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return (self.folder / "output").read_text()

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
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.url}/healthz", timeout=30).is_success
        except httpx.TransportError:
            return False

"""PostgreSQL and Redis of the tests' own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.server import eventually, free_port

INITDB = shutil.which("initdb") or next(Path("/usr/lib/postgresql").glob("*/bin/initdb"), None)
REDIS = shutil.which("redis-server")

needed = pytest.mark.skipif(
    not ((INITDB and REDIS) or os.environ.get("CI")), reason="needs PostgreSQL and Redis installed"
)


class Service:
    """It can be stopped or killed, and started again on the same port."""

    STOP = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.process = self._launch()

        def ready():
            assert self.process.poll() is None, f"{type(self).__name__} would not start"
            return self._answers()

        eventually(ready)
        return self

    def stop(self):
        self.process.send_signal(self.STOP)
        self.process.wait()

    def kill(self):
        """As a power cut would, with all its child processes."""
        self.process.send_signal(signal.SIGSTOP)  # so that it makes no more of them
        children = psutil.Process(self.process.pid).children()
        for process in (*children, self.process):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        eventually(lambda: all(map(_is_gone, children)))


class PostgreSQL(Service):
    STOP = signal.SIGINT  # which does not wait for clients to leave

    def __init__(self, within=None):
        super().__init__()
        self.url = f"postgres://motet@127.0.0.1:{self.port}/postgres"
        self.programs = Path(INITDB).resolve().parent
        self.address = ["-h", "127.0.0.1", "-p", str(self.port)]
        # It refuses to run as root, and its own user cannot get into pytest's folders.
        self.folder = tempfile.mkdtemp(prefix="motet-postgres-", dir=within)
        self.options = {"user": "postgres" if os.geteuid() == 0 else None, "cwd": self.folder}
        if self.options["user"]:
            shutil.chown(self.folder, self.options["user"])
        initdb = [self.programs / "initdb", "-D", self.folder, "-U", "motet", "-A", "trust"]
        subprocess.run(
            [*initdb, "-E", "UTF8", "-N"], check=True, capture_output=True, **self.options
        )

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _launch(self):
        command = [self.programs / "postgres", "-D", self.folder, "-k", self.folder, *self.address]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, **quiet, **self.options)

    def _answers(self):
        return subprocess.call([self.programs / "pg_isready", "-q", *self.address]) == 0


class Redis(Service):
    """It keeps nothing on disk, so a restart loses the queues and the cache."""

    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"

    def _launch(self):
        command = [REDIS, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def _is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True

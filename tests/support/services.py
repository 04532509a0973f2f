"""PostgreSQL and Redis of the tests' own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import eventually, free_port

INITDB = shutil.which("initdb") or next(Path("/usr/lib/postgresql").glob("*/bin/initdb"), None)
REDIS = shutil.which("redis-server")


@contextmanager
def running(command, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def postgresql():
    programs, port = Path(INITDB).resolve().parent, str(free_port())
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder}
        initdb = [
            programs / "initdb",
            "-D",
            folder,
            "-U",
            "motet",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "-N",
        ]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        address = ["-h", "127.0.0.1", "-p", port]
        with running([programs / "postgres", "-D", folder, "-k", folder, *address], **options):
            eventually(lambda: subprocess.call([programs / "pg_isready", "-q", *address]) == 0)
            yield f"postgres://motet@127.0.0.1:{port}/postgres"


@contextmanager
def redis():
    port = str(free_port())
    with running([REDIS, "--bind", "127.0.0.1", "--port", port, "--save", ""]):
        yield f"redis://127.0.0.1:{port}"

"""A data folder in which a new site has done its first work, for test sites to start from.

Reading the starters and learning the built-in styles takes minutes. The folder is kept until the
source changes. A run of the whole suite makes it; a smaller run uses it if it is there, and
otherwise lets its sites begin empty.
"""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock

from tests.support.server import MOTET, ROOT, Server, eventually, own_environment

PACKAGES = ("music", "lattice", "scoring", "composer", "platform")


class Prepared:
    def __init__(self):
        self.cache = ROOT / ".site_cache"
        self.folder = self.cache / _source_digest()

    def data(self):
        """The folder to copy. It is made first if need be, by whoever asks first."""
        with FileLock(self.cache / "lock"):
            if not self.folder.exists():
                self._make()
        return self.folder / "data"

    def backup(self):
        """The same as a file for `motet restore`, which is how it gets into PostgreSQL."""
        data, file = self.data(), self.folder / "backup"
        with FileLock(self.cache / "lock"), tempfile.TemporaryDirectory() as scratch:
            if not file.exists():
                shutil.copytree(data, Path(scratch, "data"))
                environment = own_environment(Path(scratch))
                subprocess.run([MOTET, "backup", file], env=environment, check=True)
        return file

    def _make(self):
        for outdated in filter(Path.is_dir, self.cache.iterdir()):
            shutil.rmtree(outdated)
        making = self.cache / "making"
        making.mkdir()
        with Server(making, empty=True) as server:
            server.wait_for_starters().wait_until_idle()
            eventually(lambda: not server.sql("SELECT 1 FROM jobs_job WHERE state = 'waiting'"))
            assert "Traceback" not in server.output, server.output
        server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        (making / "data" / "secret_key").unlink()  # so that each site makes its own
        making.rename(self.folder)


def _source_digest():
    digest = hashlib.sha256((ROOT / "requirements.lock").read_bytes())
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*")):
        if path.is_file() and not {"__pycache__", "static"} & set(path.relative_to(ROOT).parts):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]

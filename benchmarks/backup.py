"""Backing up and restoring a small site and a large one, beside SQLite's own copy of each.

python -m benchmarks.backup [MEGABYTES]
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing
from pathlib import Path

from tests.faults.keeping import RELEASES
from tests.support import services
from tests.support.server import MOTET, own_environment

FILE = 50_000  # bytes, of each upload that swells the site


def measure(*arguments, folder, **settings):
    began = time.perf_counter()
    process = subprocess.Popen(
        [MOTET, *arguments], env=own_environment(folder, **settings), stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{time.perf_counter() - began:5.1f} s {usage.ru_maxrss / 1024:4.0f} MB"


def swell(rows, megabytes):
    """Random bytes, which do not compress, and so cost the most."""
    for _ in range(megabytes * 1_000_000 // FILE):
        row = uuid.uuid4().hex, os.urandom(FILE)
        rows.execute("INSERT INTO library_revision VALUES (?, 'Noise', '{}', ?)", row)
    rows.commit()


def main(largest=300):
    for megabytes in (0, largest):
        with tempfile.TemporaryDirectory() as name, services.PostgreSQL() as postgres:
            folder, file = Path(name), Path(name) / "backup.zip"
            with closing(sqlite3.connect(database := RELEASES[-1].unpack(folder))) as rows:
                swell(rows, megabytes)
                began = time.perf_counter()
                rows.execute("VACUUM INTO ?", [str(folder / "copy")])
            copying = time.perf_counter() - began
            print(f"A site of {database.stat().st_size / 1e6:.0f} MB: time and peak memory")
            print(f"  SQLite's VACUUM INTO     {copying:5.1f} s")
            there = {"folder": folder / "there", "DATABASE_URL": postgres.url}
            print("  back up SQLite          ", measure("backup", file, folder=folder))
            print("  restore into SQLite     ", measure("restore", file, folder=folder / "new"))
            print("  restore into PostgreSQL ", measure("restore", file, **there))
            print("  back up PostgreSQL      ", measure("backup", file, **there))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

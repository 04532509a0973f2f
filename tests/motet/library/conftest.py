import sqlite3
from contextlib import closing

import pytest


@pytest.fixture
def sql(site):
    """Runs a statement on the site's database, to see what is freed and to let time pass."""

    def run(statement, *values):
        [path] = (site.folder / "data").glob("*.sqlite3")
        with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    return run

"""The small site that each release leaves behind, for every later one to open.

`python -m tests.faults.keeping` makes this release's. Once it is out, leave its folder alone.
"""

import json
import lzma
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from packaging.version import Version

from tests.faults.furnishing import furnish
from tests.faults.surveying import sign_in, survey
from tests.support.server import MOTET, Server, own_environment

KEPT = Path(__file__).parent / "kept"
KEY = "the key of a site that exists only in tests, and so is no secret at all"
# Any site makes these again, and the built-in styles alone would take 5 MB.
TRIMMING = """
    DELETE FROM rules_member WHERE style_id IN (SELECT id FROM rules_style WHERE owner_id IS NULL);
    DELETE FROM rules_style WHERE owner_id IS NULL;
    DELETE FROM rules_examination;
    DELETE FROM jobs_job WHERE owner_id IS NULL;
    DELETE FROM jobs_worker;
    VACUUM;
"""


class Kept:
    def __init__(self, folder):
        self.folder, self.backup = folder, folder / "backup.zip"

    def __getitem__(self, part):
        return json.loads((self.folder / "contents.json").read_text())[part]

    def unpack(self, folder):
        """Give a server's folder the database and the key, as that release left them."""
        (data := folder / "data").mkdir(parents=True)
        database = lzma.decompress((self.folder / "motet.sqlite3.xz").read_bytes())
        (data / "motet.sqlite3").write_bytes(database)
        (data / "secret_key").write_text(KEY)
        return data / "motet.sqlite3"


RELEASES = [
    Kept(folder) for folder in sorted(KEPT.glob("[0-9]*"), key=lambda path: Version(path.name))
]


def motet(*arguments, folder, **settings):
    """Run a command on the site whose server's folder this is."""
    environment = own_environment(folder, **settings)
    return subprocess.run([MOTET, *arguments], env=environment, capture_output=True, text=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        with Server(folder := Path(name), empty=True, MOTET_SECRET_KEY=KEY) as site:
            names = furnish(site.wait_for_starters())
            contents = {"names": names, "survey": survey(sign_in(site, names), names)}
        with closing(sqlite3.connect(database := folder / "data" / "motet.sqlite3")) as rows:
            rows.executescript(TRIMMING)
            # The server's child may still have it open, and then closing would not do this.
            assert not rows.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            assert not rows.execute("PRAGMA foreign_key_check").fetchall()
            tables = rows.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            empty = [t for (t,) in tables if not rows.execute(f"SELECT 1 FROM {t}").fetchone()]
        (kept := KEPT / version("motet")).mkdir(exist_ok=True)
        (kept / "motet.sqlite3.xz").write_bytes(lzma.compress(database.read_bytes()))
        (kept / "contents.json").write_text(json.dumps(contents, indent=1, ensure_ascii=False))
        motet("backup", kept / "backup.zip", folder=folder, MOTET_SECRET_KEY=KEY).check_returncode()
    print(f"Made {kept}. These tables are empty in it: {', '.join(sorted(empty))}")


if __name__ == "__main__":
    main()

import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

from motet.backups import archive
from tests.faults.keeping import RELEASES, motet
from tests.faults.surveying import sign_in, survey, within
from tests.support import services
from tests.support.cluster import Worker
from tests.support.server import Server, eventually, own_environment

KEPT = RELEASES[-1]
UNDONE = ("jobs", "0002_turns_and_workers")  # it alters a table that has rows


def make_older(folder, **settings):
    """Take a migration back, which leaves the database as an earlier release would have."""
    environment = own_environment(folder, DJANGO_SETTINGS_MODULE="motet.settings", **settings)
    command = [sys.executable, "-m", "django", "migrate", "jobs", "0001", "--skip-checks"]
    subprocess.run(command, env=environment, check=True, capture_output=True)


def assert_whole(site):
    names = KEPT["names"]
    assert within(KEPT["survey"], survey(sign_in(site, names), names)) == KEPT["survey"]


def test_an_older_database_is_backed_up_and_upgraded_and_its_backup_restores(tmp_path):
    KEPT.unpack(tmp_path)
    make_older(tmp_path)
    with Server(tmp_path) as site:
        (backup,) = tmp_path.glob("data/backups/before-upgrade-*")
        assert f"It is backed up in {backup}" in site.output
        assert_whole(site)
    assert UNDONE not in archive.inspect(backup).migrations

    assert motet("restore", backup, folder=tmp_path / "other").returncode == 0
    with Server(tmp_path / "other") as site:
        assert "Upgrading" not in site.output
        assert_whole(site)


@services.needed
def test_hosts_that_start_together_upgrade_once(tmp_path):
    with ExitStack() as stack:
        shared = {
            "DATABASE_URL": stack.enter_context(services.PostgreSQL()).url,
            "REDIS_URL": stack.enter_context(services.Redis()).url,
            "MOTET_SECRET_KEY": "one key for all the hosts of this test, long enough to be one",
        }
        assert motet("restore", KEPT.backup, folder=tmp_path, **shared).returncode == 0
        make_older(tmp_path, **shared)
        worker = Worker(tmp_path / "worker", "heavy", **shared).launch()
        stack.callback(worker.kill)
        eventually(lambda: "Waiting for `motet serve`" in worker.output)
        webs = [Server(tmp_path / name, **shared).launch() for name in "ab"]
        for web in webs:
            stack.callback(web.kill)
        for process in (*webs, worker):
            assert "Traceback" not in process.wait().output
        assert len(list(tmp_path.glob("*/data/backups/before-upgrade-*"))) == 1
        assert_whole(webs[1])


def test_a_newer_database_is_refused_and_can_be_rolled_back(tmp_path):
    with closing(sqlite3.connect(KEPT.unpack(tmp_path))) as rows, rows:
        rows.execute("CREATE TABLE rooms_hologram AS SELECT 'unheard of' AS name")
        rows.execute("INSERT INTO django_migrations VALUES (9999, 'rooms', '9999_x', '2040-01-01')")
    refused = motet("serve", "--port", "0", folder=tmp_path)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "A newer Motet" in refused.stderr

    assert motet("restore", KEPT.backup, "--replace", folder=tmp_path).returncode == 0
    (safety,) = tmp_path.glob("data/backups/before-restore-*")
    assert archive.inspect(safety).tables["rooms_hologram"].rows == 1
    with Server(tmp_path) as site:
        assert_whole(site)


def test_an_upgrade_that_fails_changes_nothing(tmp_path):
    database = KEPT.unpack(tmp_path)
    make_older(tmp_path)
    with closing(sqlite3.connect(database)) as rows:
        # The migrations of `jobs` come first, and succeed.
        with rows:
            rows.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
        before = list(rows.iterdump())
        assert "already exists" in motet("serve", "--port", "0", folder=tmp_path).stderr
        assert list(rows.iterdump()) == before

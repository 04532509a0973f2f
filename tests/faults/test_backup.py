import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motet.backups import archive
from tests.faults.keeping import RELEASES, motet
from tests.faults.surveying import sign_in, survey, within
from tests.support import services
from tests.support.person import Person, tempo
from tests.support.server import Server

KEPT = RELEASES[-1]


def succeed(*arguments, **where):
    done = motet(*arguments, **where)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def refusal(*arguments, **where):
    done = motet(*arguments, **where)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def dump(database):
    with closing(sqlite3.connect(database)) as rows:
        return list(rows.iterdump())


def altered(path, member, change):
    """A copy of the kept backup, which as a zip is sound."""
    with ZipFile(KEPT.backup) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return path


def with_manifest(path, **fields):
    return altered(path, archive.MANIFEST, lambda text: json.dumps(json.loads(text) | fields))


@services.needed
@pytest.mark.parametrize("kept", RELEASES, ids=lambda kept: kept.folder.name)
def test_a_site_moves_to_postgresql_and_back_while_serving(kept, tmp_path):
    """Each site has a secret key of its own."""
    names, file = kept["names"], tmp_path / "moving.zip"
    with services.PostgreSQL() as postgres:
        there = {"folder": tmp_path / "there", "DATABASE_URL": postgres.url}
        succeed("restore", kept.backup, **there)
        with Server(**there) as site:
            people = sign_in(site, names)
            assert within(kept["survey"], survey(people, names)) == kept["survey"]
            guest, gone = Person(site), Person(site)
            room = guest.open_room()
            last_id = gone.api("GET", f"/rooms/{gone.open_room()}")["you"]
            gone.api("DELETE", "/me", json={})
            before, after = back_up_while_editing(guest, room, file, there)
            assert "The site is running" in refusal("restore", file, "--replace", **there)
        assert "What was here before" in succeed("restore", kept.backup, "--replace", **there)

    succeed("restore", file, folder=tmp_path / "back")
    with Server(tmp_path / "back") as site:
        for person in (*people.values(), guest):  # with the sessions that they had
            person.http.base_url = site.url
        assert within(kept["survey"], survey(people, names)) == kept["survey"]
        assert all(person.signed_in for person in sign_in(site, names).values())
        assert before <= length_of_whole_log(guest, room) <= after
        newcomer = Person(site)
        assert newcomer.api("GET", f"/rooms/{newcomer.open_room()}")["you"] > last_id


def test_a_serving_embedded_site_is_backed_up_and_not_restored_over(tmp_path):
    KEPT.unpack(folder := tmp_path / "site")
    with Server(folder) as site:
        room = (guest := Person(site)).open_room()
        file = tmp_path / "backup.zip"
        before, after = back_up_while_editing(guest, room, file, {"folder": folder})
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert "The site is running" in refusal("restore", file, "--replace", folder=folder)
        guest.edit(room, tempo(222))

    database = folder / "data" / "motet.sqlite3"
    latest = dump(database)
    assert "Add --replace" in refusal("restore", file, folder=folder)
    assert dump(database) == latest
    succeed("restore", file, "--replace", folder=folder)
    with Server(folder) as site:
        guest.http.base_url = site.url
        assert before <= length_of_whole_log(guest, room) <= after
    (safety,) = folder.glob("data/backups/before-restore-*")
    succeed("restore", safety, "--replace", folder=folder)
    edits = [[line for line in each if '"rooms_op"' in line] for each in (dump(database), latest)]
    assert edits[0] == edits[1]


def back_up_while_editing(person, room, file, site):
    """Gives the log's length before and after."""
    before = seq = person.edit(room, tempo(60))["seq"]
    with ThreadPoolExecutor() as threads:
        backup = threads.submit(succeed, "backup", file, **site)
        while not backup.done():
            edit = {"type": "edit", "id": f"edit{seq}", "changes": [tempo(61 + seq % 100)]}
            seq = person.post_patiently(f"/api/rooms/{room}/log", json=edit).json()["seq"]
    backup.result()
    return before, seq


def length_of_whole_log(person, room):
    """A room and its log are in two tables, which must be of the same moment."""
    now, log = person.api("GET", f"/rooms/{room}/log"), []
    while page := person.api("GET", f"/rooms/{room}/history", params={"after": len(log)}):
        log += page
    assert now["seq"] == len(log)
    assert log[-1]["changes"] == [tempo(now["arrangement"]["tempo"])]
    return len(log)


def test_a_bad_backup_changes_nothing(tmp_path):
    database = KEPT.unpack(tmp_path)
    before, file = dump(database), tmp_path / "bad.zip"

    def refused():
        return refusal("restore", file, "--replace", folder=tmp_path)

    file.write_bytes(KEPT.backup.read_bytes()[:-100])
    assert "is damaged" in refused()
    with_manifest(file, migrations=[["rooms", "9999_from_the_future"]])
    assert "made by a newer Motet" in refused()
    # This one is found out only when every table has been dropped and filled again.
    altered(file, "tables/accounts_person.jsonl", lambda rows: rows.replace(b"\n[2,", b"\n[999,"))
    assert "invalid foreign key" in refused()
    assert dump(database) == before


@pytest.mark.parametrize("fields", [{"release": "999.0"}, {"format": 999, "tables": "reshaped"}])
def test_a_later_release_s_backup_is_refused(tmp_path, fields):
    with pytest.raises(archive.BackupError, match="made by a newer Motet"):
        archive.inspect(with_manifest(tmp_path / "later.zip", **fields))


def test_missing_rows_are_noticed(tmp_path):
    file = altered(tmp_path / "short.zip", "tables/rooms_op.jsonl", lambda r: r.split(b"\n", 1)[1])
    with pytest.raises(archive.BackupError, match="rows of rooms_op are missing"):
        archive.inspect(file)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, KEPT.backup.stat().st_size - 1), st.integers(1, 255))
def test_a_wrong_byte_is_noticed_or_harmless(tmp_path_factory, place, flip):
    data = bytearray(KEPT.backup.read_bytes())
    data[-place] ^= flip  # small numbers are favoured, and the zip's index is at its end
    (file := tmp_path_factory.getbasetemp() / "flipped.zip").write_bytes(data)
    try:
        tables = archive.inspect(file).tables
    except archive.BackupError:
        return
    with ZipFile(file) as flipped, ZipFile(KEPT.backup) as sound:
        assert tables == archive.Manifest.model_validate_json(sound.read(archive.MANIFEST)).tables
        assert all(flipped.read(name) == sound.read(name) for name in sound.namelist())


def test_a_damaged_database_is_set_aside(tmp_path):
    database = KEPT.unpack(tmp_path)
    database.write_bytes(wreck := b"not a database any more" * 1000)
    assert "damaged. Add --replace" in refusal("restore", KEPT.backup, folder=tmp_path)
    succeed("restore", KEPT.backup, "--replace", folder=tmp_path)
    assert next(tmp_path.glob("data/backups/damaged-*/motet.sqlite3")).read_bytes() == wreck
    assert any('INTO "rooms_op"' in line for line in dump(database))


def test_a_backup_overwrites_only_a_backup(tmp_path):
    database = KEPT.unpack(tmp_path)
    assert "is not a Motet backup" in refusal("backup", database, folder=tmp_path)
    (file := tmp_path / "nightly.zip").write_bytes(KEPT.backup.read_bytes())
    assert "no site here" in refusal("backup", file, folder=tmp_path / "mistyped")
    assert file.read_bytes() == KEPT.backup.read_bytes()
    assert not list(tmp_path.glob(".*"))

"""The database's disk fills up while people work, and is then cleared."""

import os
import resource
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.faults.keeping import RELEASES, motet
from tests.faults.scene import RestoredCluster, Scene
from tests.support import services
from tests.support.server import Server, eventually


@pytest.fixture
def disk():
    """A small file system in memory, or None where this user may not mount one."""
    with tempfile.TemporaryDirectory(prefix="motet-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=160m,mode=1777", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            yield None
            return
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    assert disk.is_mount()
    with (disk / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
        while ballast.write(bytes(1 << 20)):
            pass
    yield
    (disk / "ballast").unlink()


@contextmanager
def limited(server):
    """Its files may not grow, which is the nearest thing that needs no rights."""
    process, (_, most) = (
        psutil.Process(server.process.pid),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    process.rlimit(psutil.RLIMIT_FSIZE, (1 << 20, most))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, (most, most))


def run_out(scene):
    """Use up what room the database has inside its files."""
    person = scene.actors[-1].person
    for size in (1 << 19, 1 << 15):
        for _ in range(25):
            file = {"file": ("noise.mid", os.urandom(size))}
            if (answer := person.http.post("/api/library", files=file)).status_code != 200:
                break
        assert answer.status_code == 507, answer.text
        assert "disk" in answer.json()["detail"]
    eventually(lambda: scene.held_up[507])
    assert person.api("GET", "/rooms"), "what is stored can still be read"


def test_sqlite_says_that_the_disk_is_full_and_loses_nothing(disk, tmp_path):
    RELEASES[-1].unpack(disk or tmp_path)
    data = {"MOTET_DATA_DIR": str((disk or tmp_path) / "data")}
    with Server(tmp_path, **data) as site:
        with Scene([site]) as scene:
            scene.carry_on()
            with filled(disk) if disk else limited(site):
                run_out(scene)
                if disk:
                    backup = motet("backup", disk / "full.zip", folder=tmp_path, **data)
                    assert "No space left on device" in backup.stderr
                    assert not list(disk.glob("*full.zip*"))
                    assert motet("backup", tmp_path / "b.zip", folder=tmp_path, **data).stdout
            scene.carry_on()
        assert scene.problems() == []
        assert "Traceback" not in site.output, site.output


@services.needed
def test_postgresql_says_that_the_disk_is_full_and_loses_nothing(disk, tmp_path):
    if not disk:
        pytest.skip("needs the right to mount a small file system")
    with RestoredCluster(tmp_path, webs=1, postgres_within=disk) as cluster:
        with Scene(cluster.webs) as scene:
            scene.carry_on()
            with filled(disk):
                run_out(scene)
            if cluster.postgres.process.poll() is not None:  # it stops if its log cannot grow
                cluster.postgres.start()
            scene.carry_on()
        assert scene.problems() == []

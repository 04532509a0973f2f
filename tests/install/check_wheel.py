import json
import sys
import tarfile
import zipfile
from fnmatch import filter as matching

import pytest

from tests.install.installing import do_the_main_job, install, run

PACKAGES = ("composer/", "lattice/", "music/", "platform/motet/", "scoring/")
BUNDLE = "motet/static/app/"
NEEDED = [
    "*.dist-info/licenses/LICENSE",
    "composer/accompaniment/chords/weights.npz",
    "lattice/teaching/courses/*.toml",
    "motet/static/app/licences.txt",
    "motet/templates/base.html",
    "music/analysis/weights.*",
    "music/starters/scores/*.abc",
    "scoring/NOTICE",
    "scoring/flow.safetensors",
    "scoring/paper/paper.safetensors",
]
NEVER = [
    "*.pyc",
    "*.sf[23]",
    "*.sqlite3",
    "*.sqlite3-*",
    "*.env",
    "*secret_key",
    "*node_modules*",
    "*.map",
]


@pytest.fixture(scope="module")
def no_node(tmp_path_factory):
    return {"PATH": str(tmp_path_factory.mktemp("empty"))}


@pytest.fixture(scope="module")
def sdist(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    run(sys.executable, "-m", "build", "--sdist", "--outdir", folder, source)
    return next(folder.glob("*.tar.gz"))


@pytest.fixture(scope="module")
def wheel(sdist, no_node):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", sdist, cwd=sdist.parent, **no_node)
    return next(sdist.parent.glob("*.whl"))


def tracked(source):
    return set(run("git", "ls-files", "-z", cwd=source).strip("\0").split("\0"))


def test_the_sdist_is_the_source_and_the_bundle(source, sdist):
    with tarfile.open(sdist) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    built = {name for name in names if name.startswith(f"platform/{BUNDLE}")}
    assert f"platform/{BUNDLE}manifest.json" in built
    assert names - built == tracked(source) | {"PKG-INFO"}
    assert [name for pattern in NEVER for name in matching(names, pattern)] == []


def test_the_wheel_is_the_packages_and_the_bundle(source, wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
        manifest = json.loads(archive.read(f"{BUNDLE}manifest.json"))
    ours = {name for name in names if not name.startswith(BUNDLE) and ".dist-info/" not in name}
    packaged = (name for name in tracked(source) if name.startswith(PACKAGES))
    assert ours == {name.removeprefix("platform/") for name in packaged}
    assert {BUNDLE + entry["file"] for entry in manifest.values()} <= names
    assert [pattern for pattern in NEEDED if not matching(names, pattern)] == []


def test_the_wheel_installs_without_node_a_site_that_does_the_main_job(
    source, wheel, venv, new_page
):
    install(venv, wheel, source, PATH=str(venv / "bin"))
    do_the_main_job(venv, new_page)

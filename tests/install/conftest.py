"""Installing takes minutes, so pytest runs these `check_` files only when they are named."""

import shutil
from pathlib import Path

import pytest

from tests.browser.conftest import browser, new_page  # noqa: F401
from tests.install.installing import run

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """A repository of the working tree as it would be committed, with nothing built."""
    folder = tmp_path_factory.mktemp("source")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Motet", "-c", "user.email=motet@localhost"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, cwd=folder)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def venv(tmp_path):
    folder = tmp_path / "venv"
    yield folder
    shutil.rmtree(folder, ignore_errors=True)  # it is 2 GB, and pytest would keep it

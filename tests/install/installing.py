"""Installing Motet as its users do, and doing its main job with what was installed."""

import os
import subprocess
import sys
from dataclasses import replace

from playwright.sync_api import expect

import music
from music.starters import STARTERS
from tests.support import browser as steps
from tests.support.browser import button, loudness, settle, shown, slot
from tests.support.person import PASSWORD, Person
from tests.support.server import Server
from tests.support.songs import waltz_file

# Libraries are compiled as they are first imported, while a new site reads its starters.
PATIENCE = 180_000  # milliseconds


def apart(environment):
    """Without Python's own variables, through which the checkout could be imported."""
    return {name: value for name, value in environment.items() if not name.startswith("PYTHON")}


def run(*command, cwd=None, **variables):
    environment = apart(os.environ) | variables
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(venv, what, source, **variables):
    """Into a new environment, with the libraries that the package itself asks for."""
    run(sys.executable, "-m", "venv", venv)
    pip = [venv / "bin" / "pip", "install", "--no-compile"]
    run(*pip, "--constraint", source / "requirements.lock", what, cwd=venv, **variables)


class Installed(Server):
    """`motet serve` from an environment, with nothing else on its PATH."""

    def __init__(self, venv):
        super().__init__(venv.parent / "site", empty=True, PATH=str(venv / "bin"))
        self.environment = apart(self.environment)
        self.motet = venv / "bin" / "motet"

    def command(self):
        return [self.motet, *super().command()[1:]]

    def manage(self, *arguments, typed=""):
        done = subprocess.run(
            [self.motet, "manage", *arguments],
            env=self.environment,
            input=typed,
            capture_output=True,
            text=True,
            start_new_session=True,  # or a password is asked for at the terminal
        )
        assert done.returncode == 0, done.stderr
        return done.stdout


def do_the_main_job(venv, new_page):
    with Installed(venv) as site:
        page = new_page(site.url)
        page.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        steps.sign_up(page, site.owner_link, "Owner")
        _mix_two_uploads(page)
        _take_it_away(page)
        page.close()

        username, password = site.manage("owners").strip(), PASSWORD.upper()
        site.manage("changepassword", username, typed=f"{password}\n" * 2)
        owner = Person(site)
        owner.sign_in(username, password)
        assert owner.signed_in
        assert "Traceback" not in site.output, site.output


def _mix_two_uploads(page):
    groove = replace(STARTERS["night-bus"].load(), title="Late Groove")
    button(page, "New room").click()
    button(page, "Add a song").click()
    for title, name, content in (
        ("Little Waltz", "waltz.musicxml", waltz_file()),
        ("Late Groove", "Late Groove.mid", music.encode(groove, "midi")),
    ):
        steps.upload(page, name, content)
        expect(button(page, f"Added {title}")).to_be_visible()
    button(page, "Close").click()
    button(page, "Use its tune: Little Waltz").click()
    button(page, "Use its backing: Late Groove").click()
    expect(slot(page, "Melody")).to_contain_text("Little Waltz")
    expect(slot(page, "Texture")).to_contain_text("Late Groove")
    settle(page)
    assert all(shown(page).values())  # the piano roll, notation, flow curve and flow score
    button(page, "Play song").click()
    assert loudness(page) > 0.01


def _take_it_away(page):
    files = {}
    for format in ("MIDI", "MusicXML", "WAV"):
        button(page, "Download").click()
        with page.expect_download() as download:
            page.get_by_role("link", name=format).click()
        files[format] = download.value.path()
    assert len(music.read(files["MIDI"]).pitched) == len(music.read(files["MusicXML"]).pitched) > 20
    sound = files["WAV"].read_bytes()
    assert sound.startswith(b"RIFF")
    assert len(set(sound[1000:])) > 200  # and not silence

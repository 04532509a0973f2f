import http.client
import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from music.formats import MAX_BYTES
from tests.support.person import Person, tempo
from tests.support.server import MOTET, Server, own_environment

MANAGE = [sys.executable, str(Path(__file__).parents[3] / "manage.py")]


def test_only_the_owner_can_read_the_data_folder_and_its_key(site):
    if "MOTET_SECRET_KEY" in site.environment:
        pytest.skip("a scaled site is given its key")
    for path in (site.folder / "data", site.folder / "data" / "secret_key"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_on_loopback_it_answers_only_to_its_own_names(visitor):
    assert visitor.http.get("/", headers={"Host": "localhost"}).status_code == 200
    assert visitor.http.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_pages_allow_nothing_from_elsewhere(visitor):
    assert "default-src 'self'" in visitor.http.get("/").headers["content-security-policy"]


def test_the_soundfont_is_served_in_ranges_and_kept(visitor):
    url = re.search(r'"soundfont": "([^"]+)"', visitor.http.get("/").text)[1]
    start = visitor.http.get(url, headers={"Range": "bytes=0-3"})
    assert (start.status_code, start.content) == (206, b"RIFF")
    assert "immutable" in start.headers["cache-control"]


def test_an_oversized_upload_is_refused_before_it_is_sent(site):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)
    connection.request("POST", "/api/library", headers={"Content-Length": str(2 * MAX_BYTES)})
    response = connection.getresponse()
    assert (response.status, b"too large" in response.read()) == (413, True)
    connection.close()


def test_a_rate_limit_stops_one_person_and_not_their_neighbour(site):
    hasty, neighbour = Person(site), Person(site)
    # Twice the limit and one, since a new minute may begin on the way.
    answers = {hasty.http.post("/api/rooms", json={}).status_code for _ in range(61)}
    assert answers == {200, 429}
    assert neighbour.http.post("/api/rooms", json={}).status_code == 200


def test_a_port_in_use_is_one_plain_line(site, tmp_path):
    command = [MOTET, "serve", "--port", str(site.port)]
    run = subprocess.run(command, env=own_environment(tmp_path), capture_output=True, text=True)
    assert run.returncode == 1
    assert re.fullmatch(r"motet: .*already in use.*\n", run.stderr)


def test_runserver_runs_the_whole_site(tmp_path):
    class Runserver(Server):
        def command(self):
            return [*MANAGE, "runserver", str(self.port), "--noreload"]

    with Runserver(tmp_path) as server:
        person = Person(server)
        with person.socket(person.open_room(recipe=None)) as socket:
            socket.edit(tempo(90))
            assert socket.expect("mix", seq=1)["mix"]["song"]["tempos"] == [[0, 90]]

"""What others are told to open: at the console, in links and in QR codes."""

import click
import pytest

from motet.addresses import reach_of, reachable
from motet.runtime.qr import drawn
from tests.support.person import Person
from tests.support.qr import scan
from tests.support.server import Server

ADAPTERS = [
    ("lo", "127.0.0.1"),
    ("docker0", "172.17.0.1"),
    ("en1", "169.254.3.4"),
    ("wlan0", "192.168.1.20"),
]


@pytest.mark.parametrize(
    ("asked", "listening", "allowed", "hosts"),
    [
        ("localhost:8000", "127.0.0.1", ["localhost"], []),
        ("[::1]:8000", "::1", ["*"], []),
        ("localhost:8000", "0.0.0.0", ["localhost", "*"], ["192.168.1.20:8000", "172.17.0.1:8000"]),
        ("0.0.0.0:8000", "::", ["*"], ["192.168.1.20:8000", "172.17.0.1:8000"]),
        ("localhost", "0.0.0.0", ["localhost", "music.school"], ["music.school"]),
        ("music.school", "127.0.0.1", ["music.school"], ["music.school"]),  # behind a proxy
    ],
)
def test_pupils_are_given_an_address_that_reaches_the_site(asked, listening, allowed, hosts):
    assert reachable(asked, listening, allowed, ADAPTERS) == hosts


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", "localhost:8000 motet.localhost 127.0.0.1 [::1]:80 ::1 ::ffff:127.0.0.1"),
        ("network", "192.168.1.20:8000 10.0.0.7 100.64.0.1 [fd00::2]:80 lab Lab-Mac.local:8000"),
        ("anywhere", "motet.school.example motet.school.example:8443 93.184.216.34"),
    ],
)
def test_an_address_tells_how_far_it_carries(reach, hosts):
    assert {reach_of(host) for host in hosts.split()} == {reach}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "cp932", "koi8-r", "ascii"])
def test_the_code_scans_on_any_console(encoding):
    link = "http://192.168.100.200:8000/join"
    text = click.unstyle("\n".join(drawn(link, encoding)))
    assert scan(text.encode(encoding).decode(encoding)) == [link]
    assert max(map(len, text.splitlines())) < 80


def test_on_loopback_it_says_how_to_let_a_class_in(site, teacher):
    assert "--host 0.0.0.0" in site.output
    found = teacher.api("GET", "/addresses", params={"path": "/rooms/"})
    assert (found["reach"], found["obstacle"]) == ("computer", "loopback")


def test_links_and_the_console_use_the_public_address(tmp_path):
    public = "http://motet.school.example"
    with Server(tmp_path, MOTET_URL=public, PYTHONIOENCODING="cp1252") as site:
        assert scan(site.output) == [f"{public}/join"]
        assert public + site.owner_link in site.output
        owner = Person(site).sign_up(site.owner_link, "Owner")
        found = owner.api("GET", "/addresses", params={"path": "/rooms/"})
    assert found["reach"] == "anywhere"
    assert [address["link"] for address in found["addresses"]] == [f"{public}/rooms/"]

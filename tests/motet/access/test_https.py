"""Behind a TLS proxy, with MOTET_URL as the only setting."""

import subprocess

import httpx
import pytest

from tests.motet.access.guessing import guess_code, guess_codes, many_addresses
from tests.support.classroom import Classroom
from tests.support.server import MOTET, own_environment


def check(folder, **settings):
    command = [MOTET, "manage", "check", "--deploy", "--fail-level", "DEBUG"]
    environment = own_environment(folder, **settings)
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_djangos_deployment_check_is_clean(tmp_path):
    done = check(tmp_path, MOTET_URL="https://Motet.School.example/")
    assert (done.returncode, done.stderr) == (0, "")
    assert "no issues (0 silenced)" in done.stdout


@pytest.mark.parametrize(
    "setting",
    [
        {"MOTET_URL": "motet.school.example"},
        {"MOTET_OIDC_ISSUER": "http://login.school.example"},
        {"MOTET_OIDC_TEACHERS": "staff"},
        {"MOTET_LOG_LEVEL": "loud"},
    ],
)
def test_a_wrong_setting_is_named(tmp_path, setting):
    done = check(tmp_path, **setting)
    assert done.returncode
    assert next(iter(setting)) in done.stderr.splitlines()[-1]


def test_cookies_are_secure_and_browsers_are_told_to_stay_on_https(school):
    cookies = {cookie.name: cookie.secure for cookie in school.owner.http.cookies.jar}
    assert cookies.items() >= {(f"motet_{it}", True) for it in ("session", "csrf", "known")}
    assert "max-age=31536000" in school.owner.http.get("/").headers["strict-transport-security"]


def test_plain_http_is_sent_to_https_except_for_the_health_check(school):
    assert httpx.get(f"{school.server.url}/rooms/").headers["location"] == f"{school.url}/rooms/"
    assert httpx.get(f"{school.server.url}/healthz").is_success
    assert school.owner.http.get("/", headers={"Host": "evil.example"}).status_code == 400


def test_a_site_with_no_proxy_believes_no_forwarded_header(visitor):
    answer = visitor.http.get("/", headers={"X-Forwarded-Proto": "https"})
    assert answer.is_success
    assert "strict-transport-security" not in answer.headers


def test_a_socket_opens_only_for_the_sites_own_https_pages(school):
    path = f"/rooms/{school.owner.open_room(recipe=None)}/socket"
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
    answers = {
        school.url: 101,
        school.url.replace("https", "http"): 403,
        "https://evil.example": 403,
    }
    for origin, status in answers.items():
        with school.owner.http.stream("GET", path, headers=upgrade | {"Origin": origin}) as answer:
            assert answer.status_code == status


@many_addresses
def test_guesses_count_against_the_address_that_the_proxy_saw(school):
    assert guess_codes([school.person("127.0.0.7")]) <= 100
    assert guess_code(school.person("127.0.0.8"), Classroom(school.owner).code).is_success
    assert "wrong class codes from this network in a minute who=127.0.0.7" in school.server.output

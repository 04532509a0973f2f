"""Another site's page cannot act in a visitor's name."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.motet.access.table import ROWS

WRITES = [row for row in ROWS if row.verb != "GET" and not row.is_socket]
# Only the address has to fit, since the token is checked before anything is looked up.
ANY_ID = "0a0a0a0a-0a0a-4a0a-8a0a-0a0a0a0a0a0a"


def addresses(row):
    return [row.route.replace("{}", filler) for filler in (ANY_ID, "1")] + [
        row.route.replace("{}", ANY_ID, 1).replace("{}", "1")
    ]


@pytest.mark.parametrize(
    "forged", [{"X-CSRFToken": ""}, {"X-CSRFToken": "x" * 32}, {"Origin": "http://evil.example"}]
)
def test_every_write_needs_the_token_and_our_origin(owner, forged):
    for row in WRITES:
        tries = (owner.http.request(row.verb, url, headers=forged) for url in addresses(row))
        answer = next(each for each in tries if each.status_code != 404)
        assert answer.status_code == 403, row
        assert "CSRF" in answer.text or "form was out of date" in answer.text, row


@pytest.mark.parametrize(
    "origin", ["http://evil.example", "null", "http://127.0.0.1:1", "http://{host}.evil.example"]
)
def test_a_socket_is_refused_to_another_sites_page(world, origin):
    host = world.site.url.removeprefix("http://")
    with world.teacher.socket(world.room, origin=world.site.url) as socket:
        socket.expect("presence")
    with pytest.raises(InvalidStatus):
        world.teacher.socket(world.room, origin=origin.format(host=host))


def test_no_page_may_be_framed_or_run_a_script_of_its_own(visitor):
    for path in ("/", "/account/login/", "/nowhere", "/api/library", "/static/motet.svg"):
        headers = visitor.http.get(path).headers
        policy = set(headers["content-security-policy"].split("; "))
        assert policy >= {"default-src 'self'", "frame-ancestors 'none'", "form-action 'self'"}
        assert "script-src 'self' 'wasm-unsafe-eval'" in policy
        assert headers["x-content-type-options"] == "nosniff"

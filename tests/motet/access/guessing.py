"""A guesser who drops their cookies and forges their address."""

import secrets
import sys
import time
from itertools import cycle

import httpx
import pytest

from tests.support.person import Person

many_addresses = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has all of 127/8")


def newcomer(site, address):
    server = getattr(site, "webs", [site])[0]  # a scaled site's balancer would hide the address
    return Person(server, transport=httpx.HTTPTransport(local_address=address, verify=False))


def disguise(person):
    """Headers for a new browser at a new address, as far as a guesser can fake them."""
    token = secrets.token_hex(16)
    person.http.cookies.clear()
    address = f"203.0.113.{secrets.randbelow(256)}"
    return {"Cookie": f"motet_csrf={token}", "X-CSRFToken": token, "X-Forwarded-For": address}


def until_refused(guess, guessers):
    """How many guesses were answered in the minute of the first refusal."""
    minutes = []
    for guesser, _ in zip(cycle(guessers), range(1000), strict=False):
        minutes.append(time.time() // 60)
        if guess(guesser).status_code == 429:
            return minutes.count(minutes[-1]) - 1
    raise AssertionError("never refused")


def guess_code(person, code="WRONG234"):
    body = {"code": code, "name": secrets.token_hex(4)}
    return person.http.post("/api/classes/join", json=body, headers=disguise(person))


def guess_password(person):
    form = {"login": "nobody", "password": secrets.token_hex(4)}
    return person.http.post("/account/login/", data=form, headers=disguise(person))


def guess_codes(guessers):
    return until_refused(guess_code, guessers)

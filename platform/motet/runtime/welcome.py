"""What `motet serve` prints as it starts: where the site is, and how a class gets to it."""

import sys
from collections.abc import Iterator
from ipaddress import ip_address
from urllib.parse import urlsplit

import click
from django.conf import settings

from motet.accounts.invitations import owner_invitation
from motet.addresses import own_addresses, reach_of, reachable
from motet.runtime.qr import drawn


def welcome(host: str, listening: str) -> None:
    """`host` is the name and port by which this computer reaches the address `listening`."""
    click.echo("\n".join(_lines(host, listening)))


def _lines(host: str, listening: str) -> Iterator[str]:
    url = settings.SITE_URL or f"http://{host}"
    yield f"Motet is at {url}"
    if settings.SITE_URL and ip_address(listening).is_loopback:
        yield f"It listens only on {host}, so others need a proxy to that, or --host 0.0.0.0"
    if shared := _shared_origins(host, listening):
        first, *others = shared
        if first != url:
            yield f"Others on this network can open {first}"
        if others:
            yield f"If that does not load for them, try {' or '.join(others)}"
        yield f"A class joins at {first}/join, or by scanning this:\n"
        yield from drawn(f"{first}/join", getattr(sys.stdout, "encoding", None) or "ascii")
        yield ""
    elif settings.SITE_URL:
        yield "Links will work only on this computer, until MOTET_URL names an address for others."
    elif ip_address(listening).is_loopback:
        yield "Only this computer can open it. To let a class connect, add --host 0.0.0.0"
    else:
        yield "Motet knows of no address for others to open. Is this computer on a network?"
    if invitation := owner_invitation():
        yield f"Make the owner's account, once, at {url}{invitation.get_absolute_url()}"


def _shared_origins(host: str, listening: str) -> list[str]:
    if url := settings.SITE_URL:
        return [] if reach_of(urlsplit(url).netloc) == "computer" else [url]
    hosts = reachable(host, listening, settings.ALLOWED_HOSTS, own_addresses())
    return [f"http://{each}" for each in hosts]

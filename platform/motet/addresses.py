"""Where other people's devices can reach this site, which need not be where this browser did."""

from collections.abc import Iterable, Sequence
from ipaddress import ip_address

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from motet.schema import Schema

# Networks that join a computer to its own containers, or to somewhere else, and not to the room.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg")


class Address(Schema):
    origin: str
    link: str
    qr: str  # the link, as an image's data URL


class Addresses(Schema):
    reachable: bool  # false if they work only on the computer that runs the site
    addresses: list[Address]  # the likeliest first


def addresses_of(request: HttpRequest, path: str) -> Addresses:
    listening = getattr(settings, "LISTENING_ON", "127.0.0.1")
    # Only someone at this computer is told its other addresses.
    own = _own_addresses() if _only_here(request.META["REMOTE_ADDR"]) else ()
    found = reachable(request.get_host(), listening, settings.ALLOWED_HOSTS, own)
    origins = [f"{request.scheme}://{host}" for host in found or [request.get_host()]]
    return Addresses(
        reachable=bool(found),
        addresses=[Address(origin=each, link=each + path, qr=_qr(each + path)) for each in origins],
    )


def reachable(
    asked: str, listening: str, allowed: Sequence[str], own: Iterable[tuple[str, str]]
) -> list[str]:
    """Hosts, given the one that was `asked` for, and this computer's adapters and addresses."""
    name, port = split_domain_port(asked)
    if not _only_here(name):
        return [asked]
    if _only_here(listening) and not ip_address(listening).is_unspecified:
        return []
    ranked = sorted(own, key=lambda adapter: adapter[0].lower().startswith(VIRTUAL))
    named = [host for host in allowed if not host.startswith(("*", "."))]
    return [
        f"{host}:{port}" if port else host
        for host in dict.fromkeys([*named, *(address for _, address in ranked)])
        if not _only_here(host) and validate_host(host, allowed)
    ]


def _qr(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)


def _only_here(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified or address.is_link_local


def _own_addresses() -> Iterable[tuple[str, str]]:
    for adapter in ifaddr.get_adapters():
        yield from ((adapter.nice_name, ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))

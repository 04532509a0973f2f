"""Where other people's devices can reach this site, which need not be where this browser did."""

from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Literal
from urllib.parse import urlsplit

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from motet.schema import Schema

# Networks that join a computer to its own containers, or to somewhere else, and not to the room.
VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware"),
    *("hyper-v", "tun", "utun", "tailscale", "wg"),
)
# Endings of names that only a local network knows.
LOCAL = (".local", ".lan", ".home", ".home.arpa", ".internal", ".intranet", ".corp", ".localdomain")

Reach = Literal["computer", "network", "anywhere"]
# Why links work only on this computer: where the site listens, what MOTET_URL says, or that
# no address on a network is known.
Obstacle = Literal["loopback", "setting", "no address"]


class Address(Schema):
    origin: str
    link: str
    qr: str  # the link, as an image's data URL


class Addresses(Schema):
    reach: Reach  # from where they work
    obstacle: Obstacle | None
    addresses: list[Address]  # the likeliest first


def addresses_of(request: HttpRequest, path: str) -> Addresses:
    listening = getattr(settings, "LISTENING_ON", "127.0.0.1")
    asked = request.get_host()
    if settings.SITE_URL:
        origins, reach = [settings.SITE_URL], reach_of(urlsplit(settings.SITE_URL).netloc)
    else:
        # Only someone at this computer is told its other addresses.
        own = own_addresses() if reach_of(request.META["REMOTE_ADDR"]) == "computer" else ()
        hosts = reachable(asked, listening, settings.ALLOWED_HOSTS, own) or [asked]
        origins = [f"{request.scheme}://{host}" for host in hosts]
        # An address that nobody has been seen to use may well lie behind a firewall.
        reach = reach_of(asked) if hosts == [asked] else "network"
    return Addresses(
        reach=reach,
        obstacle=_obstacle(listening) if reach == "computer" else None,
        addresses=[Address(origin=each, link=each + path, qr=_qr(each + path)) for each in origins],
    )


def reachable(
    asked: str, listening: str, allowed: Sequence[str], own: Iterable[tuple[str, str]]
) -> list[str]:
    """Hosts, given the one that was `asked` for, and this computer's adapters and addresses."""
    if reach_of(asked) != "computer":
        return [asked]
    if ip_address(listening).is_loopback:
        return []
    _, port = split_domain_port(asked)
    ranked = sorted(own, key=lambda adapter: adapter[0].lower().startswith(VIRTUAL))
    named = [host for host in allowed if not host.startswith(("*", "."))]
    return [
        f"{host}:{port}" if port else host
        for host in dict.fromkeys([*named, *(address for _, address in ranked)])
        if reach_of(host) != "computer" and validate_host(host, allowed)
    ]


def reach_of(host: str) -> Reach:
    """How far a name or address carries, going by its form alone. It may have a port."""
    name = split_domain_port(host)[0] or host
    if (address := _as_address(name)) is None:
        if name.split(".")[-1] == "localhost":
            return "computer"
        return "network" if "." not in name or name.endswith(LOCAL) else "anywhere"
    if address.is_loopback or address.is_unspecified or address.is_link_local:
        return "computer"
    return "anywhere" if address.is_global else "network"


def own_addresses() -> Iterable[tuple[str, str]]:
    for adapter in ifaddr.get_adapters():
        yield from ((adapter.nice_name, ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))


def _as_address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _obstacle(listening: str) -> Obstacle:
    if settings.SITE_URL:
        return "setting"
    return "loopback" if ip_address(listening).is_loopback else "no address"


def _qr(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)

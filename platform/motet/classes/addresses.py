"""Where pupils' devices can reach this site, which need not be where the teacher's browser did."""

from collections.abc import Iterable, Sequence
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

# Networks that join a computer to its own containers, or to somewhere else, and not to the room.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg")


def origins(request: HttpRequest) -> list[str]:
    """Likeliest first. There are none if the site can be reached only from this computer."""
    listening = getattr(settings, "LISTENING_ON", "127.0.0.1")
    found = reachable(request.get_host(), listening, settings.ALLOWED_HOSTS, _own_addresses())
    return [f"{request.scheme}://{host}" for host in found]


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


def _only_here(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified or address.is_link_local


def _own_addresses() -> Iterable[tuple[str, str]]:
    for adapter in ifaddr.get_adapters():
        yield from ((adapter.nice_name, ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))

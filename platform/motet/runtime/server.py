"""Serving the site with uvicorn, for `motet serve` and `manage.py runserver` alike."""

import ctypes
import ipaddress
import os
import platform
import socket
from importlib import import_module

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connections

from motet.backups.upgrading import upgrade
from motet.runtime.loading import loading
from motet.runtime.static import check_files
from motet.runtime.welcome import welcome

LARGEST_MESSAGE = 64 * 1024  # on a socket
M_ARENA_MAX = -8  # from glibc's malloc.h


def get_ready(host: str, port: int) -> socket.socket:
    """Claim the port, bring the database up to date, and say where the site is."""
    check_files()
    listener = _listen(host, port)
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
    if "MOTET_ALLOWED_HOSTS" not in os.environ and not settings.SITE_URL:
        # On loopback, answering only to our own names keeps other sites out (DNS rebinding).
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name if address.is_loopback else "*"]
    settings.LISTENING_ON = bound  # so that a class can be told an address that reaches it
    upgrade()
    welcome(f"{name}:{port}", bound)
    connections.close_all()
    return listener


def run(listener: socket.socket) -> None:
    if platform.libc_ver()[0] == "glibc":
        # Or each request's thread gets a heap of its own, and each keeps the arrays that it frees.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    config = uvicorn.Config(
        "motet.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # `guards` reads them, where the settings say that there is a proxy
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # it would compress each broadcast once per socket
        timeout_graceful_shutdown=3,
    )
    with loading():
        config.load()
        # Now, or the first request would do it while the workers' threads are loading torch.
        import_module(settings.ROOT_URLCONF)
    uvicorn.Server(config).run(sockets=[listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # a class is given an IPv4 address
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        raise ImproperlyConfigured(f"{cause}: {host}:{port}. Try another host or port.") from None
    # asyncio sets this only on listeners of its own. Without it a small message can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

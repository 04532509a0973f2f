"""A site as a school runs it: behind a TLS proxy, with an OpenID Connect provider."""

import asyncio
import logging
import os
import ssl
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from threading import Thread
from types import SimpleNamespace

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from oidc_provider_mock import run_server_in_thread

from tests.support.person import Person
from tests.support.server import Server, free_port

CLIENT_SECRET = "the-client-secret-of-this-test"


def certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (path := folder / "tls.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
        + builder.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    return path


async def pour(source, sink):
    with suppress(OSError):
        while block := await source.read(65536):
            sink.write(block)
            await sink.drain()
    sink.close()


@contextmanager
def tls_proxy(folder, port, to):
    """Like nginx, it adds the client's address after any that the client has sent."""

    async def relay(client, answer):
        with suppress(OSError, asyncio.IncompleteReadError):
            lines = (await client.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
            if not any(line.lower().startswith("upgrade:") for line in lines):
                lines = [line for line in lines if not line.lower().startswith("connection:")]
                lines.append("Connection: close")
            address = answer.get_extra_info("peername")[0]
            lines += [f"X-Forwarded-For: {address}", "X-Forwarded-Proto: https", "", ""]
            site, ask = await asyncio.open_connection("127.0.0.1", to)
            ask.write("\r\n".join(lines).encode("latin-1"))
            await asyncio.gather(pour(client, ask), pour(site, answer))
        answer.close()

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate(folder))
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    opening = asyncio.start_server(relay, "127.0.0.1", port, ssl=tls)
    listener = asyncio.run_coroutine_threadsafe(opening, loop).result()
    yield
    loop.call_soon_threadsafe(listener.close)


class School:
    def __init__(self, server, url, issuer):
        self.server, self.url, self.issuer = server, url, issuer
        self.owner = self.person().sign_up(server.owner_link, "Owner")

    def person(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(local_address=address, verify=False)
        # Over HTTPS, Django wants to be told the origin, as a browser would.
        return Person(
            SimpleNamespace(url=self.url), transport=transport, headers={"Origin": self.url}
        )

    def register(self, sub, **claims):
        httpx.put(f"{self.issuer}/users/{sub}", json=claims).raise_for_status()
        return sub

    def leave_for_provider(self, person, next=""):
        away = person.http.get("/account/school/", params={"next": next}, follow_redirects=False)
        return away.headers["location"]

    def come_back(self, sub, person=None, next=""):
        """Sign in at the provider. The page that they come back to is their `landed`."""
        person = person or self.person()
        back = httpx.post(self.leave_for_provider(person, next), data={"sub": sub})
        person.landed = person.http.get(back.headers["location"])
        return person


@contextmanager
def school_site(folder):
    os.environ["AUTHLIB_INSECURE_TRANSPORT"] = "1"  # the provider is on plain loopback
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    port = free_port()
    with run_server_in_thread() as provider:
        url, issuer = f"https://127.0.0.1:{port}", f"http://127.0.0.1:{provider.server_port}"
        settings = {
            "MOTET_URL": url,
            "MOTET_LOG_LEVEL": "debug",
            "MOTET_OIDC_NAME": "Hillside School",
            "MOTET_OIDC_ISSUER": issuer,
            "MOTET_OIDC_CLIENT_ID": "motet",
            "MOTET_OIDC_CLIENT_SECRET": CLIENT_SECRET,
            "MOTET_OIDC_TEACHERS": "groups=staff, @staff.hillside.example",
            "MOTET_OIDC_PUPILS": "hd=hillside.example",
        }
        with Server(folder, **settings) as server, tls_proxy(folder, port, server.port):
            yield School(server, url, issuer)

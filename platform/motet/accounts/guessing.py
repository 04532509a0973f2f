"""Limits on guessing passwords and class codes, which one guesser cannot turn against a school.

A browser's tries stop long before its school's would. Someone who drops their cookies meets the
limit for their address, which counts only wrong tries.
"""

from dataclasses import dataclass
from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from motet.accounts.models import Person
from motet.rates import Rate

KNOWN_COOKIE = "motet_known"
MOST_KNOWN = 40  # accounts that one browser remembers: a classroom computer sees many
YEAR = 365 * 24 * 3600


def address_of(request: HttpRequest) -> str:
    """With IPv6 it is a network, since one computer may use any address in its own."""
    address: str = request.META["REMOTE_ADDR"]
    if ":" in address and "." not in address:
        return str(ip_network((address.partition("%")[0], 64), strict=False))
    return address


@dataclass(frozen=True)
class Guesses:
    what: str
    per_browser: int
    wrong_per_address: int
    way_round: str  # for the others at a guesser's address

    def count_browser(self, request: HttpRequest) -> None:
        browser = _digest(request.META.get("CSRF_COOKIE"))
        Rate(self.what, self.per_browser).count(f"browser-{browser}")

    def count_address(self, request: HttpRequest) -> None:
        """Before the try is looked at, so that tries sent all at once are counted too."""
        self._wrong.count(address_of(request))

    def was_right(self, request: HttpRequest) -> None:
        self._wrong.refund(address_of(request))

    @property
    def _wrong(self) -> Rate:
        advice = f"Wait a minute, or {self.way_round}."
        return Rate(f"wrong {self.what} from this network", self.wrong_per_address, advice)


def is_known(request: HttpRequest, person: Person) -> bool:
    """Whether this browser has signed in as them, with the password that they have now."""
    return _mark(person) in _marks(request)


def remember(request: HttpRequest, response: HttpResponse, person: Person) -> None:
    marks = list(dict.fromkeys([_mark(person), *_marks(request)]))[:MOST_KNOWN]
    response.set_cookie(
        KNOWN_COOKIE,
        ".".join(marks),
        max_age=YEAR,
        path="/account/",
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def _marks(request: HttpRequest) -> list[str]:
    return [mark for mark in request.COOKIES.get(KNOWN_COOKIE, "").split(".") if mark.isalnum()]


def _mark(person: Person) -> str:
    return _digest((person.pk, person.password))


def _digest(value: object) -> str:
    return salted_hmac(__name__, str(value), algorithm="sha256").hexdigest()[:20]

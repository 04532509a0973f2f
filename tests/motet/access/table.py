"""Reading table.txt, and making the call that one of its cells stands for."""

import re
from dataclasses import dataclass
from pathlib import Path

from tests.motet.access.bodies import BODIES

CAST = ["visitor", "guest", "pupil", "classmate", "teacher", "other", "owner"]
COMING_AND_GOING = "Coming and going"


@dataclass(frozen=True)
class Row:
    section: str
    verb: str
    address: str
    cells: dict

    def __str__(self):
        return f"{self.verb} {self.address}"

    @property
    def route(self):
        return shape(self.address.partition("?")[0])

    @property
    def names(self):
        return re.findall(r"{(\w+)}", self.address)

    @property
    def is_socket(self):
        return self.verb.islower()

    @property
    def is_page(self):
        return self.verb == "GET" and not self.address.startswith(("/api/", "/healthz"))

    @property
    def caller(self):
        """Someone who gets furthest, and for choice the teacher."""
        order = ["teacher", *CAST]
        return next(
            (who for best in ("yes", "go") for who in order if self.cells[who] == best), None
        )

    def url(self, world):
        return self.address.format(**{name: getattr(world, name) for name in self.names})

    def body(self, world, person):
        body = BODIES.get(f"{self.verb} {self.route}", {})
        return body(world, person) if callable(body) else body

    def call(self, world, who, verb=None, **instead):
        person = getattr(world, who)
        url, sent = self.url(world), self.body(world, person) if verb is None else {}
        return person.http.request(verb or self.verb, url, follow_redirects=False, **sent | instead)


def shape(route):
    """A route without the names of its parameters."""
    return re.sub(r"{[^}]*}|<[^>]*>", "{}", route)


def cell_of(response):
    if response.is_redirect:
        return "in" if response.headers["location"].startswith("/account/login/") else "go"
    return "yes" if response.is_success else str(response.status_code)


def _read():
    for line in Path(__file__).with_name("table.txt").read_text().splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#") and line.split() != CAST:
            *cells, verb, address = line.split()
            yield Row(section, verb, address, dict(zip(CAST, cells, strict=True)))


ROWS = list(_read())
SECTIONS = list(dict.fromkeys(row.section for row in ROWS))
# What can be tried again and again on one cast.
REQUESTS = [row for row in ROWS if not row.is_socket and row.section != COMING_AND_GOING]

"""The site's people, a page at a time."""

import unicodedata
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, cast

from django.db.models import Count, F, Q, QuerySet, Value
from django.db.models.functions import Coalesce, Lower, NullIf

from motet.accounts.models import Person
from motet.owner import storage
from motet.schema import Schema

PAGE = 24

SiteRole = Literal["owner", "member", "pupil", "guest"]
Crowd = Literal["accounts", "colleagues", "pupils", "guests", "off"]
PeopleOrder = Literal["name", "recent", "storage"]

CROWDS: dict[Crowd, Q] = {
    "accounts": ~Q(role=Person.Role.GUEST),
    "colleagues": Q(role=Person.Role.MEMBER),
    "pupils": Q(role=Person.Role.PUPIL),
    "guests": Q(role=Person.Role.GUEST),
    "off": Q(is_active=False),
}
ORDERS: dict[PeopleOrder, Any] = {
    "name": Lower(Coalesce(NullIf("name", Value("")), "username")),
    "recent": F("last_login").desc(nulls_last=True),
    "storage": "pk",  # and then by the survey
}


class SitePerson(Schema):
    id: int
    name: str
    username: str | None  # a guest has none
    role: SiteRole
    active: bool
    joined: datetime
    signed_in: datetime | None
    storage: dict[str, int]  # bytes, by kind


class SitePeople(Schema):
    people: list[SitePerson]
    total: int
    page: int  # from 1
    pages: int


def head_count() -> dict[Crowd, int]:
    counts = Person.objects.aggregate(**{name: Count("pk", filter=q) for name, q in CROWDS.items()})
    return {name: counts[name] for name in CROWDS}


def find(text: str, crowd: Crowd, order: PeopleOrder, page: int) -> SitePeople:
    """A page past the end gives the last, since deleting someone may have emptied it."""
    ids = _matching(Person.objects.filter(CROWDS[crowd]).order_by(ORDERS[order], "pk"), text)
    if order == "storage":
        used = storage.totals(storage.survey())
        ids.sort(key=lambda id: -used[id])
    pages = max(1, -(-len(ids) // PAGE))
    page = min(page, pages)
    shown = ids[(page - 1) * PAGE : page * PAGE]
    return SitePeople(people=describe(shown), total=len(ids), page=page, pages=pages)


def describe(ids: Sequence[int]) -> list[SitePerson]:
    found, sizes = Person.objects.in_bulk(ids), storage.measure(ids)
    return [_view(found[id], sizes) for id in ids if id in found]


def _view(person: Person, sizes: storage.Sizes) -> SitePerson:
    return SitePerson(
        id=person.pk,
        name=str(person),
        username=None if person.is_guest else person.username,
        role="owner" if person.is_superuser else cast(SiteRole, person.role),
        active=person.is_active,
        joined=person.date_joined,
        signed_in=person.last_login,
        storage={kind: used[person.pk] for kind, used in sizes.items()},
    )


def _matching(people: QuerySet[Person], text: str) -> list[int]:
    """Matched here, since neither database ignores accents, nor SQLite case beyond ASCII."""
    if not (words := _plain(text).split()):
        return list(people.values_list("pk", flat=True))
    names = (
        (id, _plain(name if role == Person.Role.GUEST else f"{name} {username}"))
        for id, name, username, role in people.values_list("pk", "name", "username", "role")
    )
    return [id for id, name in names if all(word in name for word in words)]


def _plain(text: str) -> str:
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in letters if not unicodedata.combining(each))
    return text.casefold()

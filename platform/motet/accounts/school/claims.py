"""What the site takes from a provider's claims. It keeps no more, and matches nobody by name."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, Self

from django.conf import settings

from motet.accounts.models import Person
from motet.schema import Schema, one_line

Claims = Mapping[str, Any]


class Newcomer(Schema):
    school_id: str
    name: str
    role: Person.Role | None  # the one that the owner's rules give them, if any
    next: str | None = None

    @classmethod
    def of(cls, claims: Claims, next: str | None) -> Self:
        # A subject is unique only at its issuer, and a school may change providers.
        subject = json.dumps([claims["iss"], claims["sub"]])
        name = one_line(str(claims.get("name") or claims.get("given_name") or ""))
        role = None
        # The teachers' rules come first, since the pupils' domain often holds everybody.
        if _meets(claims, settings.SCHOOL_TEACHERS):
            role = Person.Role.MEMBER
        elif _meets(claims, settings.SCHOOL_PUPILS):
            role = Person.Role.PUPIL
        digest = hashlib.sha256(subject.encode()).hexdigest()
        return cls(school_id=digest, name=name[:40], role=role, next=next)


def _meets(claims: Claims, rules: Iterable[str]) -> bool:
    return any(_meets_rule(claims, rule.strip()) for rule in rules)


def _meets_rule(claims: Claims, rule: str) -> bool:
    """A rule is `claim=value`, or `@domain` for an address that the provider has verified."""
    if rule.startswith("@"):
        verified = claims.get("email_verified") in (True, "true")
        return verified and str(claims.get("email")).lower().endswith(rule.lower())
    name, _, wanted = rule.partition("=")
    found = claims.get(name)
    return wanted in (found if isinstance(found, list) else [found])

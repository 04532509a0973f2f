"""Making, finding and using up invitations."""

import re
from datetime import timedelta

from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import get_random_string

from motet.accounts.models import Invitation, Person
from motet.rates import Rate

NEW_INVITATIONS = Rate("invitations", 60)
LIFETIME = timedelta(days=14)
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that reads as another character

accepted = Signal()  # sent with `invitation` and `person`, in the transaction that uses it up


def invite(kind: str, sender: Person | None = None, label: str = "") -> Invitation:
    if sender:
        NEW_INVITATIONS.count(sender.pk)
    return Invitation.objects.create(
        kind=kind,
        sender=sender,
        label=label,
        code=get_random_string(24, ALPHABET),
        expires=timezone.now() + LIFETIME,
    )


def owner_invitation() -> Invitation | None:
    """The one-time link that makes the site's owner, or None once there is one."""
    links = Invitation.objects.filter(kind=Invitation.Kind.OWNER)
    if Person.objects.filter(is_superuser=True).exists():
        links.delete()
        return None
    return links.open().first() or invite(Invitation.Kind.OWNER)


def find(code: str) -> Invitation | None:
    return Invitation.objects.open().filter(code=bare(code)).first()


def bare(code: str) -> str:
    """A code as it is stored, however it was spaced or capitalised."""
    return re.sub("[^A-Z0-9]", "", code.upper())


def use_up(invitation: Invitation) -> bool:
    """False if someone else used it first."""
    return bool(Invitation.objects.open().filter(pk=invitation.pk).update(used=True))

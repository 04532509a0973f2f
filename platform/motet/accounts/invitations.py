"""Making, finding and using up invitations."""

import re
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import get_random_string

from motet.accounts.models import Invitation, Person

LIFETIME = timedelta(days=14)
CLASS_PLACES = 200
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that reads as another character


def invite(kind: str, sender: Person | None = None, label: str = "") -> Invitation:
    for_class = kind == Invitation.Kind.CLASS
    return Invitation.objects.create(
        kind=kind,
        sender=sender,
        label=label,
        code=get_random_string(8 if for_class else 24, ALPHABET),
        places=CLASS_PLACES if for_class else 1,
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
    """The open invitation with this code, however it was spaced or capitalised."""
    return Invitation.objects.open().filter(code=re.sub("[^A-Z0-9]", "", code.upper())).first()


def take_place(invitation: Invitation) -> bool:
    """Use up one place. False if someone else took the last one first."""
    return bool(Invitation.objects.open().filter(pk=invitation.pk).update(places=F("places") - 1))

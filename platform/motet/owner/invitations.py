"""Every open invitation on the site, whoever sent it."""

from datetime import datetime

from django.db.models import F, QuerySet

from motet.accounts.models import Invitation, Person
from motet.schema import Schema


class SiteInvitation(Schema):
    id: int
    label: str
    sender: str
    expires: datetime
    link: str | None  # only for its sender, since a co-teacher's link opens a class


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.open().filter(kind=Invitation.Kind.COLLEAGUE)


def listed(owner: Person) -> list[SiteInvitation]:
    found = open_invitations().select_related("sender").order_by("-expires")
    return [
        _view(each, owner, teaching=each.classroom is not None)
        for each in found.annotate(classroom=F("teacherinvitation__classroom"))
    ]


def _view(invitation: Invitation, owner: Person, teaching: bool) -> SiteInvitation:
    theirs = invitation.sender == owner
    return SiteInvitation(
        id=invitation.pk,
        label="A co-teacher" if teaching and not theirs else invitation.label,
        sender=str(invitation.sender),
        expires=invitation.expires,
        link=invitation.get_absolute_url() if theirs and not teaching else None,
    )

from datetime import datetime
from typing import Annotated, Literal

from django.conf import settings
from django.http import FileResponse, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import Field, StringConstraints

from motet import audit
from motet.accounts import managing
from motet.accounts.api import Session, site_owner
from motet.accounts.cards import LoginCard
from motet.accounts.invitations import invite
from motet.accounts.models import Invitation, Person
from motet.backups import records
from motet.jobs.status import WorkStatus, work_status
from motet.owner import invitations, people, storage
from motet.owner.invitations import SiteInvitation
from motet.owner.people import Crowd, PeopleOrder, SitePeople, SitePerson
from motet.rates import Rate
from motet.schema import Schema, tidied

LARGEST = 8  # the people shown under storage
BACKUPS = Rate("backups", 3)


class OwnerOnly(Session):
    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        return bool(site_owner(request))


router = Router(tags=["owner"], auth=OwnerOnly())


class LatestBackup(Schema):
    made: datetime
    size: int


class SiteOverview(Schema):
    people: dict[Crowd, int]
    database: int  # bytes
    disk: storage.DiskSpace | None
    backup: LatestBackup | None
    work: WorkStatus
    scaled: bool  # whether workers are processes of their own


class PeopleQuery(Schema):
    q: Annotated[str, StringConstraints(max_length=200), tidied] = ""
    crowd: Crowd = "accounts"
    order: PeopleOrder = "name"
    page: int = Field(1, ge=1)


class AccountChange(Schema):
    active: bool | None = None
    role: Literal["owner", "member", "pupil"] | None = None


class NewInvitation(Schema):
    label: Annotated[str, StringConstraints(min_length=1, max_length=60), tidied]


class SiteStorage(Schema):
    database: int  # bytes, as are the rest
    kinds: dict[str, int]
    built_in: int  # how much of those is the starter pieces and the built-in styles
    largest: list[SitePerson]


@router.get("/owner", response=SiteOverview)
def get_overview(request: HttpRequest) -> SiteOverview:
    """Cheap enough to ask for every few seconds."""
    latest = records.latest()
    return SiteOverview(
        people=people.head_count(),
        database=storage.database_size(),
        disk=storage.disk_space(),
        backup=LatestBackup(made=latest.made, size=latest.size) if latest else None,
        work=work_status(),
        scaled=bool(settings.REDIS_URL),
    )


@router.get("/owner/people", response=SitePeople)
def find_people(request: HttpRequest, query: Query[PeopleQuery]) -> SitePeople:
    return people.find(query.q, query.crowd, query.order, query.page)


@router.patch("/owner/people/{int:person_id}", response=SitePerson)
def change_person(request: HttpRequest, person_id: int, body: AccountChange) -> SitePerson:
    owner, person = site_owner(request), get_object_or_404(Person, pk=person_id)
    if body.role is not None:
        managing.set_role(owner, person, body.role)
    if body.active is not None:
        managing.switch(owner, person, body.active)
    return people.describe([person.pk])[0]


@router.post("/owner/people/{int:person_id}/password", response=LoginCard)
def reset_person(request: HttpRequest, person_id: int) -> LoginCard:
    return managing.reset_password(request, get_object_or_404(Person, pk=person_id))


@router.delete("/owner/people/{int:person_id}")
def delete_person(request: HttpRequest, person_id: int) -> None:
    managing.delete(site_owner(request), get_object_or_404(Person, pk=person_id))


@router.get("/owner/invitations", response=list[SiteInvitation])
def list_invitations(request: HttpRequest) -> list[SiteInvitation]:
    return invitations.listed(site_owner(request))


@router.post("/owner/invitations", response=list[SiteInvitation])
def make_invitation(request: HttpRequest, body: NewInvitation) -> list[SiteInvitation]:
    invite(Invitation.Kind.COLLEAGUE, site_owner(request), body.label)
    return list_invitations(request)


@router.delete("/owner/invitations/{int:invitation_id}", response=list[SiteInvitation])
def withdraw_invitation(request: HttpRequest, invitation_id: int) -> list[SiteInvitation]:
    get_object_or_404(invitations.open_invitations(), pk=invitation_id).delete()
    audit.note("withdrew an invitation", by=site_owner(request), invitation=invitation_id)
    return list_invitations(request)


@router.get("/owner/storage", response=SiteStorage)
def get_storage(request: HttpRequest) -> SiteStorage:
    sizes = storage.survey(afresh=True)
    return SiteStorage(
        database=storage.database_size(),
        kinds={kind: used.total() for kind, used in sizes.items()},
        built_in=sum(used[None] for used in sizes.values()),
        largest=people.describe([id for id, _ in storage.totals(sizes).most_common(LARGEST)]),
    )


@router.get("/owner/backup")
def download_backup(request: HttpRequest) -> FileResponse:
    """A new backup of the whole site, for `motet restore`."""
    owner = site_owner(request)
    BACKUPS.count(owner.pk)
    audit.note("downloaded a backup", by=owner)
    return records.download()

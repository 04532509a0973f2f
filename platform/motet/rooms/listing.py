"""A room as its page is told it: all that is not in the log."""

from datetime import datetime
from uuid import UUID

from django.urls import reverse

from lattice.fragments import CONFLICTS, DEFAULT_PRIORITY, Kind
from motet.accounts.models import Person
from motet.rooms.access import Standing
from motet.rooms.models import Poll, Room
from motet.schema import Schema


class Member(Schema):
    id: int
    name: str
    guest: bool


class RoomSummary(Schema):
    id: UUID
    title: str
    owner: int
    you: int
    members: list[Member]
    updated: datetime


class CommentView(Schema):
    id: int
    section: str
    bar: int
    author: Member
    words: str
    created: datetime


class PollOption(Schema):
    label: str
    voters: list[int]


class PollView(Schema):
    id: int
    author: int | None
    question: str
    section: str  # where to listen, or empty for all through
    options: list[PollOption]
    goes_back: bool  # the winner replaces the whole song


class VersionView(Schema):
    seq: int
    name: str


class RoomView(RoomSummary):
    standing: Standing
    listeners: list[int]
    frozen: bool
    newcomers_edit: bool
    link: str | None  # a path; only the owner is told
    listen_link: str | None
    claims: dict[str, int]  # who holds each place
    comments: list[CommentView]
    polls: list[PollView]
    versions: list[VersionView]
    styles: dict[str, str]  # the title of each that the room has kept
    conflicts: list[tuple[Kind, Kind]] = list(CONFLICTS)
    priority: list[Kind] = list(DEFAULT_PRIORITY)  # where a section does not say who wins


def summary(room: Room, viewer: Person) -> RoomSummary:
    return RoomSummary(
        id=room.pk,
        title=room.title,
        owner=room.owner_id,
        you=viewer.pk,
        members=[_member(person) for person in room.members.all()],
        updated=room.updated,
    )


def room_view(room: Room, viewer: Person) -> RoomView:
    owns, listeners = room.owner_id == viewer.pk, list(room.listeners.values_list("pk", flat=True))
    return RoomView(
        **dict(summary(room, viewer)),
        standing="owner" if owns else "listener" if viewer.pk in listeners else "editor",
        listeners=listeners,
        frozen=room.frozen,
        newcomers_edit=room.newcomers_edit,
        link=reverse("join", args=[room.key]) if room.key and owns else None,
        listen_link=reverse("hear", args=[room.listen_key]) if room.listen_key else None,
        claims=dict(room.claims.values_list("place", "person")),
        comments=[
            CommentView(**vars(comment), author=_member(comment.author))
            for comment in room.comments.select_related("author")
        ],
        polls=[_poll(poll) for poll in room.polls.prefetch_related("votes")],
        versions=[VersionView(**version) for version in room.versions.values("seq", "name")],
        styles=dict(room.styles.values_list("pk", "title")),
    )


def _member(person: Person) -> Member:
    return Member(id=person.pk, name=str(person), guest=person.is_guest)


def _poll(poll: Poll) -> PollView:
    options = [PollOption(label=option["label"], voters=[]) for option in poll.options]
    for vote in poll.votes.all():
        options[vote.option].voters.append(vote.person_id)
    return PollView(
        id=poll.pk,
        author=poll.author_id,
        question=poll.question,
        section=poll.section,
        options=options,
        goes_back=any(option["seq"] is not None for option in poll.options),
    )

"""Having a say: comments on bars, and votes between alternatives. Listeners have one too."""

from collections import Counter
from typing import Annotated
from uuid import UUID

from django.db import transaction
from pydantic import Field, StringConstraints

from composer import Change, edits
from composer.arrangement import MOST_BARS, Id
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rates import Rate
from motet.rooms import access, editing, history
from motet.rooms.messages import Seq, announce_change
from motet.rooms.models import Poll, Room
from motet.schema import Schema, Title, tidied

REMARKS = Rate("comments and votes", 60)
MOST_COMMENTS = 500
MOST_POLLS = 10


class NewComment(Schema):
    section: Id
    bar: Annotated[int, Field(ge=1, le=8 * MOST_BARS)]
    words: Annotated[str, StringConstraints(min_length=1, max_length=300), tidied]


class Alternative(Schema):
    """An edit, or a return to a moment of the room's history."""

    label: Title
    changes: Annotated[list[Change], Field(max_length=100)] = []
    seq: Seq | None = None

    def edit(self, room: Room) -> list[Change]:
        if self.seq is None:
            return self.changes
        return edits.difference(room.document, history.document_at(room, self.seq))


class NewPoll(Schema):
    question: Title
    section: Id | None = None
    options: Annotated[list[Alternative], Field(min_length=2, max_length=6)]


def comment(room: Room, person: Person, new: NewComment) -> None:
    REMARKS.count(person.pk)
    if new.section not in room.document["sections"]:
        raise RefusedError("That section has been removed.")
    if room.comments.count() >= MOST_COMMENTS:
        raise RefusedError(f"A room keeps {MOST_COMMENTS} comments. Clear some away first.")
    room.comments.create(author=person, **new.model_dump())
    announce_change(room)


@transaction.atomic
def open_poll(room: Room, person: Person, new: NewPoll) -> None:
    REMARKS.count(person.pk)
    if room.polls.count() >= MOST_POLLS:
        raise RefusedError(f"There are {MOST_POLLS} votes open. Close one first.")
    for option in new.options:
        after = editing.tried(room, person, option.edit(room))
        room.hold(after.shelf)  # everyone must be able to hear a song that only its proposer has
        checked, paths = edits.document(after), dict.fromkeys(each.at for each in option.changes)
        option.changes = [Change(at=at, to=edits.value_at(checked, at)) for at in paths]
    options = [option.model_dump(mode="json") for option in new.options]
    room.polls.create(
        author=person, question=new.question, section=new.section or "", options=options
    )
    announce_change(room)


def alternative(poll: Poll, option: int) -> Alternative:
    if not 0 <= option < len(poll.options):
        raise RefusedError("This vote has no such alternative.")
    return Alternative.model_validate(poll.options[option])


@transaction.atomic
def vote(room_id: UUID, person: Person, poll_id: int, option: int) -> None:
    REMARKS.count(person.pk)
    room, poll = _undecided(room_id, person, poll_id)
    alternative(poll, option)
    poll.votes.update_or_create(person=person, defaults={"option": option})
    announce_change(room)


@transaction.atomic
def settle(room_id: UUID, person: Person, poll_id: int, option: int) -> None:
    """Close a vote and make the winner's edit. Whoever closes it chooses only among a tie."""
    room, poll = _undecided(room_id, person, poll_id)
    access.require_author(room, person, poll.author_id)
    access.require_editor(room, person)
    winner, votes = alternative(poll, option), Counter(poll.votes.values_list("option", flat=True))
    if votes[option] < max(votes.values(), default=0):
        raise RefusedError("Another alternative has more votes.", 409)
    words = f"closed the vote “{poll.question}”: {winner.label} won"
    editing.append(room, person, winner.edit(room), f"vote-{poll.pk}-{room.seq}", words=words)
    poll.delete()
    announce_change(room)


def _undecided(room_id: UUID, person: Person, poll_id: int) -> tuple[Room, Poll]:
    room = access.locked(room_id, person)
    if poll := room.polls.filter(pk=poll_id).first():
        return room, poll
    raise RefusedError("This vote has closed.", 409)

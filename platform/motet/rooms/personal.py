"""A person's rooms, when their data is exported or deleted."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from motet.accounts.data import Files, exporter, file_name, leaving
from motet.accounts.models import Person
from motet.library.personal import song_file
from motet.rooms import actions, sources
from motet.rooms.messages import announce_change
from motet.rooms.models import Comment, Op, Rendering, Room, Vote


@exporter
def rooms(person: Person) -> Files:
    """The music of the rooms that they are in, and what they did in any room."""
    joined = set(person.rooms.values_list("pk", flat=True))
    theirs = Q(pk__in=joined)
    for left in (Op, Comment):
        theirs |= Q(pk__in=left.objects.filter(author=person).values("room"))
    for number, room in enumerate(Room.objects.filter(theirs), 1):
        folder = f"rooms/{number} {file_name(room.title)}"
        yield f"{folder}/your part.json", _part(room, person)
        if room.pk in joined:
            yield f"{folder}/arrangement.json", room.document
            for rendering in Rendering.objects.filter(room=room).exclude(song=b""):
                yield song_file(f"{folder}/mashup", rendering.song)
            for version in room.versions.filter(author=person).defer("mix"):
                yield song_file(f"{folder}/versions/{file_name(version.name)}", version.song)


def _part(room: Room, person: Person) -> dict[str, object]:
    votes = Vote.objects.filter(poll__room=room, person=person)
    return {
        "edits": list(room.log.filter(author=person).values("seq", "created", "words", "changes")),
        "comments": list(room.comments.filter(author=person).values("created", "bar", "words")),
        "polls": list(room.polls.filter(author=person).values("question", "options")),
        "votes": list(votes.values("poll__question", "option")),
    }


@receiver(leaving)
def bequeath_rooms(person: Person, **_: Any) -> None:
    """A shared room goes to a teacher in it, or else to a pupil, or else to a guest."""
    for room in person.rooms.all():
        others = room.members.exclude(pk=person.pk).order_by("pk")
        if room.owner_id == person.pk and others:
            actions.hand_over(room, min(others, key=lambda other: (other.is_guest, other.is_pupil)))
        announce_change(room, rights=True)
    transaction.on_commit(sources.discard_unused)

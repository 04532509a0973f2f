"""A person's answers, hand-ins and part in discussions, when they export or delete their data."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from motet.accounts.data import exporter, leaving
from motet.accounts.identity import adopted
from motet.accounts.models import Person
from motet.assignments.api.papers import paper_of
from motet.assignments.copies import Copy
from motet.assignments.models import HandIn, Mention, Proposal, Vote, Work
from music import encode, storage


@exporter
def files(person: Person) -> Iterator[tuple[str, object]]:
    """It holds what their own pages would show, so no grade is in it before it is released."""
    works = Work.objects.filter(person=person).exclude(assignment__published=None)
    for work in works.select_related("assignment", "person"):
        assignment, folder = work.assignment, f"assignments/{work.assignment_id}"
        yield f"{folder}/paper.json", paper_of(work).model_dump(mode="json")
        for each in work.hand_ins.all():
            yield f"{folder}/hand-in {each.number}.json", each.content
            if each.song:
                song, _ = storage.unpack(bytes(each.song))
                yield f"{folder}/hand-in {each.number}.mid", encode(song, "midi")
        proposals = Proposal.objects.filter(item__assignment=assignment, author=person)
        votes = Vote.objects.filter(proposal__item__assignment=assignment, person=person)
        said = {
            "proposals": list(
                proposals.values("keyword", "contests", "reason", "accepted", "reply")
            ),
            "votes": list(votes.values("proposal", "agrees")),
        }
        if any(said.values()):
            yield f"{folder}/discussion.json", said


@receiver(leaving)
def leave_credits(person: Person, **_: Any) -> None:
    """Their name goes from the mashups that others have handed in."""
    for mention in Mention.objects.filter(person=person).order_by("hand_in"):
        hand_in = HandIn.objects.select_for_update().only("content").get(pk=mention.hand_in_id)
        copy = Copy.model_validate(hand_in.content)
        assert copy.mashup
        copy.mashup.forget(mention.name)
        hand_in.content = copy.model_dump(mode="json")
        hand_in.save(update_fields=["content"])


@receiver(adopted)
def follow_guest(guest: Person, person: Person, **_: Any) -> None:
    Mention.objects.filter(person=guest).update(person=person)

"""A person's answers, hand-ins and part in discussions, for their data export."""

from collections.abc import Iterator

from motet.accounts.data import exporter
from motet.accounts.models import Person
from motet.assignments.api.papers import paper_of
from motet.assignments.models import Proposal, Vote, Work
from music import encode, storage


@exporter
def files(person: Person) -> Iterator[tuple[str, object]]:
    """It holds what their own pages would show, so no grade is in it before it is released."""
    for work in Work.objects.filter(person=person).select_related("assignment", "person"):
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

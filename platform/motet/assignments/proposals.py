"""The rubric discussion: pupils make a case, the class votes, and a teacher decides."""

from dataclasses import replace

from django.db import transaction

from lattice.marking import Idea, read_keyword
from motet.accounts.models import Person
from motet.assignments import grading
from motet.assignments.models import Assignment, Proposal, Vote
from motet.classes.live import announce
from motet.errors import RefusedError, refusing

MOST_EACH = 30  # proposals by one person on one assignment
MOST_KEYWORDS = 30  # for one idea


@transaction.atomic
def propose(proposal: Proposal) -> None:
    item, keyword = proposal.item, proposal.keyword
    _lock_open(item.assignment)
    ideas = item.question.rubric.ideas
    if proposal.idea >= len(ideas):
        raise RefusedError(f"This rule's rubric has only {len(ideas)} ideas.")
    with refusing():
        meaning = read_keyword(keyword)
    held = ideas[proposal.idea].keywords
    if proposal.contests and keyword not in held:
        raise RefusedError(f"“{keyword}” is not one of that idea's keywords.", 409)
    if not proposal.contests and (same := [k for k in held if read_keyword(k) == meaning]):
        raise RefusedError(f"That already counts, as “{same[0]}”.", 409)
    pupils = item.assignment.classroom.pupils
    waiting = item.proposals.filter(idea=proposal.idea, accepted=None, author__in=pupils)
    if any(read_keyword(other.keyword) == meaning for other in waiting):
        raise RefusedError("Someone has already proposed that. Vote for it instead.", 409)
    made = Proposal.objects.filter(item__assignment=item.assignment, author=proposal.author)
    if made.count() >= MOST_EACH:
        raise RefusedError(f"You can make {MOST_EACH} proposals on one assignment.")
    proposal.save()
    Vote.objects.create(proposal=proposal, person=proposal.author, agrees=True)
    _tell(proposal)


@transaction.atomic
def vote(proposal: Proposal, person: Person, agrees: bool | None) -> None:
    _lock_open(proposal.item.assignment)
    _require_undecided(proposal)
    proposal.votes.filter(person=person).delete()
    if agrees is not None:
        proposal.votes.create(person=person, agrees=agrees)
    _tell(proposal)


def decide(proposal: Proposal, teacher: Person, accepted: bool, reply: str) -> None:
    item = proposal.item
    suggest = grading.rehearse_regrade(item, ideas_after(proposal)) if accepted else None
    with transaction.atomic():
        item.assignment.lock()
        _require_undecided(proposal)
        if suggest:
            item.refresh_from_db(fields=["frozen", "edition"])
            cause = f"“{proposal.keyword}” was {'taken out' if proposal.contests else 'added'}"
            grading.regrade(item, teacher, ideas_after(proposal), cause, suggest)
        proposal.accepted, proposal.reply = accepted, reply
        proposal.save()
        _tell(proposal)


@transaction.atomic
def withdraw(proposal: Proposal, by_teacher: bool) -> None:
    proposal.item.assignment.lock()
    if not by_teacher:
        _require_undecided(proposal)
    _tell(proposal)
    proposal.delete()


def ideas_after(proposal: Proposal) -> tuple[Idea, ...]:
    ideas = list(proposal.item.question.rubric.ideas)
    idea = ideas[proposal.idea]
    keywords = tuple(keyword for keyword in idea.keywords if keyword != proposal.keyword)
    keywords += () if proposal.contests else (proposal.keyword,)
    if len(keywords) > MOST_KEYWORDS:
        raise RefusedError(f"An idea can have {MOST_KEYWORDS} keywords. Take one out first.")
    ideas[proposal.idea] = replace(idea, keywords=keywords)
    return tuple(ideas)


def _lock_open(assignment: Assignment) -> None:
    assignment.lock()
    if not assignment.discussing:
        raise RefusedError("The discussion is closed.", 409)


def _require_undecided(proposal: Proposal) -> None:
    if not Proposal.objects.filter(pk=proposal.pk, accepted=None).exists():
        raise RefusedError("That proposal has already been decided or withdrawn.", 409)


def _tell(proposal: Proposal) -> None:
    announce(proposal.item.assignment.classroom_id, "discussion")

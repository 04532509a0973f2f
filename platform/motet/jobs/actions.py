from typing import Any

from django.db import transaction
from django.dispatch import receiver

from motet.accounts.identity import adopted
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.jobs.models import Job
from motet.jobs.tasks import take_turn
from motet.runtime.workers import wake

MOST_WAITING = 1000  # of one person's jobs


def start_job(
    kind: str, label: str, owner: Person | None = None, payload: bytes = b"", total: int = 1
) -> Job:
    """Queue a job. It is as safe as the transaction that this is called in."""
    if owner and owner.job_set.filter(state=Job.State.WAITING).count() >= MOST_WAITING:
        raise RefusedError(
            f"You have {MOST_WAITING:,} jobs waiting, which is the limit. Let some finish first.",
            status=429,
        )
    job = Job.objects.create(kind=kind, label=label, owner=owner, payload=payload, total=total)
    transaction.on_commit(lambda: wake(take_turn))
    return job


def start_once(kind: str, label: str, total: int = 1) -> Job:
    """Queue one of the site's own jobs, unless it is waiting already, whichever host asked."""
    job, new = Job.objects.get_or_create(
        kind=kind, single=True, state=Job.State.WAITING, defaults={"label": label, "total": total}
    )
    if new:
        transaction.on_commit(lambda: wake(take_turn))
    return job


@receiver(adopted)
def hand_over_jobs(guest: Person, person: Person, **_: Any) -> None:
    Job.objects.filter(owner=guest).update(owner=person)

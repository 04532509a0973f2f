from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from motet.accounts.identity import adopted
from motet.accounts.models import Person
from motet.jobs.models import Job
from motet.jobs.tasks import run_step

KEPT_FOR = timedelta(days=7)


def start_job(
    kind: str, label: str, owner: Person | None = None, payload: bytes = b"", total: int = 1
) -> Job:
    job = Job.objects.create(kind=kind, label=label, owner=owner, payload=payload, total=total)
    transaction.on_commit(lambda: run_step.delay(str(job.pk)))
    return job


def resume_jobs() -> None:
    """Queue again whatever a stop interrupted, and forget what ended long ago."""
    ended = Job.objects.exclude(state=Job.State.WAITING)
    ended.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    for job_id in Job.objects.filter(state=Job.State.WAITING).values_list("pk", flat=True):
        run_step.delay(str(job_id))


@receiver(adopted)
def hand_over_jobs(guest: Person, person: Person, **_: Any) -> None:
    Job.objects.filter(owner=guest).update(owner=person)

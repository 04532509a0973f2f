import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from motet.errors import FAULT, RefusedError, outage
from motet.jobs import turns
from motet.jobs.models import Job
from motet.jobs.roll import this
from motet.jobs.steps import MORE, STEPS, failed
from motet.runtime.workers import app, every, wake

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=7)
MOST_DEATHS = 4  # of workers, on one step
DEADLY = (
    f"Motet gave up on this, because its worker stopped {MOST_DEATHS} times while doing it. "
    "It may need more memory than the server has."
)


@every(seconds=1)
@app.task(queue="heavy")
def take_turn() -> None:
    """Do the step whose turn it is, if there is one, and ask for another."""
    try:
        if job := turns.claim(this.worker.pk):
            _attempt(job)
            wake(take_turn)
    except Exception as error:
        if not outage(error):
            raise
        logger.warning("Jobs are held up: %s", error)


@every(seconds=3600)
@app.task(queue="heavy")
def forget_old_jobs() -> None:
    ended = Job.objects.exclude(state=Job.State.WAITING)
    ended.filter(created__lt=timezone.now() - KEPT_FOR).delete()


def _attempt(job: Job) -> None:
    # This matches nothing once the job is cancelled, or its worker has been taken for dead.
    held = Job.objects.filter(pk=job.pk, state=Job.State.WAITING, worker=job.worker)
    try:
        if job.deaths >= MOST_DEATHS:
            logger.error("Job %s (%s) keeps stopping its worker", job.pk, job.kind)
            raise RefusedError(DEADLY)
        _do_step(job, held)
    except RefusedError as error:
        _give_up(job, held, str(error))
    except Exception as error:
        if outage(error):
            raise  # it is no fault of the job's, which goes on waiting
        logger.exception("Job %s (%s) failed", job.pk, job.kind)
        _give_up(job, held, FAULT)


def _do_step(job: Job, held: QuerySet[Job]) -> None:
    store = STEPS[job.kind](job)
    with transaction.atomic():
        if not held.select_for_update().exists():
            return
        result, done = store(), job.done + 1
        stepped = {"result": result, "done": done, "worker": None, "deaths": 0}
        if result == MORE or done < job.total:
            held.update(**stepped, total=max(job.total, done + 1), ready=timezone.now())
        else:
            held.update(**stepped, state=Job.State.DONE, payload=b"")


@transaction.atomic
def _give_up(job: Job, held: QuerySet[Job], reason: str) -> None:
    if held.update(state=Job.State.FAILED, result=reason, payload=b"", worker=None):
        failed.send(Job, job=job, reason=reason)

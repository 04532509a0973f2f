import logging

from django.db import transaction

from motet.errors import FAULT, RefusedError
from motet.jobs.models import Job
from motet.jobs.steps import MORE, STEPS
from motet.runtime.workers import app

logger = logging.getLogger(__name__)


@app.task(queue="heavy")
def run_step(job_id: str) -> None:
    """Do one step, then go to the back of the queue so that others get a turn."""
    job = Job.objects.filter(pk=job_id, state=Job.State.WAITING).first()
    if job is None:
        return
    # This matches nothing once the job is cancelled, or another worker has done the step.
    unchanged = Job.objects.filter(pk=job_id, state=Job.State.WAITING, done=job.done)
    try:
        store = STEPS[job.kind](job)
        with transaction.atomic():
            if not unchanged.select_for_update().exists():
                return
            result, done = store(), job.done + 1
            if result == MORE or done < job.total:
                unchanged.update(result=result, done=done, total=max(job.total, done + 1))
                transaction.on_commit(lambda: run_step.delay(job_id))
            else:
                unchanged.update(result=result, done=done, state=Job.State.DONE, payload=b"")
    except RefusedError as error:
        unchanged.update(state=Job.State.FAILED, result=str(error), payload=b"")
    except Exception:
        logger.exception("Job %s (%s) failed", job_id, job.kind)
        unchanged.update(state=Job.State.FAILED, result=FAULT, payload=b"")

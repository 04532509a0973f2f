"""The roll of living workers. One that falls silent loses its step to the others."""

import os
import socket
import threading
import time
import uuid
from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from motet.jobs.models import Job, Worker
from scoring import devices

SILENCE = timedelta(seconds=settings.WORKER_SILENCE)
BEAT = settings.WORKER_SILENCE / 6  # seconds between a worker's signs of life


class _Thread(threading.local):
    worker: Worker


this = _Thread()


def living() -> QuerySet[Worker]:
    return Worker.objects.filter(seen__gt=Now() - SILENCE)


def strike_off(dead: QuerySet[Worker]) -> None:
    """Free the steps that dead workers were on, and count the death against each."""
    dead.delete()
    held = Job.objects.filter(state=Job.State.WAITING, worker__isnull=False)
    orphans = held.exclude(worker__in=Worker.objects.values("pk"))
    orphans.update(worker=None, deaths=F("deaths") + 1)


class Entry:
    """One worker's place on the roll."""

    def __init__(self, queue: str) -> None:
        self.worker = Worker(
            id=uuid.uuid4(), host=socket.gethostname(), process=os.getpid(), queue=queue
        )
        self._last_beat = self._in_touch_since = -float("inf")

    def keep(self) -> None:
        """Show a sign of life, if one is due."""
        if time.monotonic() - self._last_beat >= BEAT:
            self.beat()

    def beat(self) -> None:
        self.worker.seen, self.worker.device = Now(), devices.description()
        self.worker.save()
        now, silence = time.monotonic(), SILENCE.total_seconds()
        # After an outage everyone looks dead, and needs time to show otherwise.
        if now - self._last_beat > silence / 2:
            self._in_touch_since = now
        self._last_beat = now
        if now - self._in_touch_since > silence:
            strike_off(Worker.objects.filter(seen__lte=Now() - SILENCE))

    def sign_off(self) -> None:
        """For a worker that is told to stop, which is nothing against its step."""
        Job.objects.filter(state=Job.State.WAITING, worker=self.worker.pk).update(worker=None)
        Worker.objects.filter(pk=self.worker.pk).delete()

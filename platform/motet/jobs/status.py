"""The queues and workers, as the owner is told them."""

from datetime import datetime

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from motet.jobs import roll
from motet.jobs.models import Job
from motet.rooms.models import UNHEARD, Room
from motet.schema import Schema


class QueueStatus(Schema):
    name: str
    length: int  # rooms whose score is behind, or jobs that have not ended
    oldest_wait: float  # in seconds
    workers: int


class WorkerStatus(Schema):
    host: str
    process: int
    queue: str
    device: str
    seen: datetime
    doing: str  # a kind of job, never its label, which is private; empty when idle


class WorkStatus(Schema):
    queues: list[QueueStatus]
    workers: list[WorkerStatus]


def work_status() -> WorkStatus:
    waiting = Job.objects.filter(state=Job.State.WAITING)
    kinds = dict(waiting.exclude(worker=None).values_list("worker", "kind"))
    workers = [
        WorkerStatus(
            host=each.host,
            process=each.process,
            queue=each.queue,
            device=each.device,
            seen=each.seen,
            doing=kinds.get(each.pk, "rooms" if each.busy and each.queue == "live" else ""),
        )
        for each in roll.living().order_by("-queue", "host", "process")
    ]

    def queue(name: str, rows: QuerySet[Job] | QuerySet[Room], since: str) -> QueueStatus:
        found, now = rows.aggregate(length=Count("pk"), oldest=Min(since)), timezone.now()
        return QueueStatus(
            name=name,
            length=found["length"],
            oldest_wait=max((now - (found["oldest"] or now)).total_seconds(), 0),
            workers=sum(worker.queue == name for worker in workers),
        )

    behind = Room.objects.filter(UNHEARD)
    queues = [queue("live", behind, "updated"), queue("heavy", waiting, "ready")]
    return WorkStatus(queues=queues, workers=workers)

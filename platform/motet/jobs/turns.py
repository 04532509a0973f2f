"""Whose step comes next: the person served longest ago, and their kind of work served longest ago.

So someone's first upload waits for one step of each other person's, however much they have queued.
The site's own work counts as one person's.
"""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.db.models import Max, Min, Q
from django.db.models.functions import Now

from motet.jobs.models import Job

REMEMBERED = timedelta(minutes=2)  # a turn longer ago than this is as good as none
NEVER = datetime.min.replace(tzinfo=UTC)


def claim(worker: UUID) -> Job | None:
    """Take the next step for a worker. Nobody else will start it while that worker lives."""
    # A worker does one step at a time, so anything that it still holds was cut short by an outage.
    free = Q(worker=None) | Q(worker=worker), Q(state=Job.State.WAITING)
    while line := _next_line(Q(*free)):
        queued = Job.objects.filter(*free, line).order_by("ready", "pk")
        first = Job.objects.filter(pk__in=list(queued.values_list("pk", flat=True)[:1]))
        # Another worker may just have given that line its turn, or may be taking the same job.
        if _next_line(Q(*free)) == line and first.filter(*free).update(worker=worker, served=Now()):
            return first.first()
    return None


def _next_line(free: Q) -> Q | None:
    """A line is one person's jobs of one kind."""
    recent = Job.objects.filter(Q(state=Job.State.WAITING) | Q(served__gt=Now() - REMEMBERED))
    lines = list(
        recent.order_by()
        .values_list("owner", "kind")
        .annotate(last=Max("served"), first=Min("ready", filter=free))
    )
    served: dict[object, datetime] = {}
    for owner, _, last, _ in lines:
        served[owner] = max(served.get(owner, NEVER), last or NEVER)
    waiting = {
        (served[owner], last or NEVER, first): Q(owner=owner, kind=kind)
        for owner, kind, last, first in lines
        if first
    }
    return waiting[min(waiting)] if waiting else None

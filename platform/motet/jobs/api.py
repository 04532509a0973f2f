from typing import Literal
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router

from motet.accounts.api import someone
from motet.jobs.models import Job
from motet.schema import Schema

router = Router(tags=["jobs"])


class JobView(Schema):
    id: UUID
    label: str
    state: Literal["waiting", "done", "failed"]
    done: int
    total: int
    result: str

    @classmethod
    def of(cls, job: Job) -> "JobView":
        return cls.model_validate(job, from_attributes=True)


def _own_job(request: HttpRequest, job_id: UUID) -> Job:
    return get_object_or_404(Job.objects.defer("payload"), pk=job_id, owner=someone(request))


@router.get("/jobs/{job_id}", response=JobView)
def get_job(request: HttpRequest, job_id: UUID) -> JobView:
    """When it is done, `result` is the id of what it made. When it failed, the reason."""
    return JobView.of(_own_job(request, job_id))


@router.delete("/jobs/{job_id}")
def cancel_job(request: HttpRequest, job_id: UUID) -> None:
    """Cancel a job, or dismiss one that has ended."""
    _own_job(request, job_id).delete()

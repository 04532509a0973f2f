"""Kinds of job. Each is a function that does the job's next step.

A step does its slow work first, holding no lock, and returns a function that stores the outcome.
That function runs once, in the transaction that counts the step as done, and returns the job's
result. A step that is cut short is simply run again. A job that cannot count its steps in advance
returns MORE until it has finished. A job's steps run in order, so work that several workers should
share is several jobs.
"""

from collections.abc import Callable

from django.dispatch import Signal

from motet.jobs.models import Job

Store = Callable[[], str]
Step = Callable[[Job], Store]

MORE = "more to do"

STEPS: dict[str, Step] = {}

failed = Signal()  # with the `job` and the `reason`, in the transaction that gives it up


def step(kind: str) -> Callable[[Step], Step]:
    def register(function: Step) -> Step:
        STEPS[kind] = function
        return function

    return register

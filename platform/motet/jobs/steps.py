"""Kinds of job. Each is a function that does the job's next step.

A step does its slow work first, holding no lock, and returns a function that stores the outcome.
That function runs once, in the transaction that counts the step as done, and returns the job's
result. A step that is cut short is simply run again. A job that cannot count its steps in advance
returns MORE until it has finished.
"""

from collections.abc import Callable

from motet.jobs.models import Job

Store = Callable[[], str]
Step = Callable[[Job], Store]

MORE = "more to do"

STEPS: dict[str, Step] = {}


def step(kind: str) -> Callable[[Step], Step]:
    def register(function: Step) -> Step:
        STEPS[kind] = function
        return function

    return register

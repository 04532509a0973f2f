"""Where the live worker does its arithmetic.

A `motet worker` has an interpreter to itself. The embedded server's worker would share one with the
sockets and with long jobs, and each would slow the others, so it hands the work to a child process.
"""

import multiprocessing
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import django
from django.conf import settings
from pebble import ProcessExpired, ProcessPool

Given = TypeVar("Given")
Result = TypeVar("Result")


def run(work: Callable[[Given], Result], given: Given) -> Result:
    """`work` may read the database, but must leave writing and announcing to its caller."""
    if settings.REDIS_URL:
        return work(given)
    try:
        return child().schedule(_explaining, [work, given]).result()  # type: ignore[no-any-return]
    except ProcessExpired:  # only a second death is put down to the work
        return child().schedule(_explaining, [work, given]).result()  # type: ignore[no-any-return]


@cache
def child() -> ProcessPool:
    # Forking a threaded server is unsafe.
    pool = ProcessPool(1, initializer=_start, context=multiprocessing.get_context("spawn"))
    pool.schedule(str)  # so that it loads the models before a room needs them
    return pool


def _start() -> None:
    django.setup()
    from motet.runtime.workers import load_models_or_cpu

    load_models_or_cpu()


def _explaining(work: Callable[[Given], Result], given: Given) -> Result:
    from motet.errors import explained

    try:
        return work(given)
    except Exception as error:
        raise explained(error) or error from None  # its cause would not survive the journey

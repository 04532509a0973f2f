"""Celery: the `live` queue is for what a room is waiting on, `heavy` for everything else.

What there is to do is in the database, and a message only wakes a worker to look. An idle worker
also looks every second, so a message that is lost costs no more than that.
"""

import gc
import logging
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, Any

from celery import Celery, signals
from celery.worker.consumer import Consumer
from django.conf import settings
from django.db import Error, connections
from kombu import Connection
from kombu.exceptions import OperationalError
from redis import RedisError

import scoring
from motet.jobs import roll
from motet.jobs.models import Worker
from motet.runtime import aside
from scoring import devices

if TYPE_CHECKING:
    from celery import Task

    Regular = Task[[], None]  # it finds its work in the database, and does no harm if run twice

logger = logging.getLogger(__name__)

PAUSE = 1  # seconds between an idle worker's looks, and between tries to reach the broker

_regulars: dict["Regular", float] = {}


def make_app() -> Celery:
    made = Celery("motet", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
app.set_default()


def every(seconds: float) -> Callable[["Regular"], "Regular"]:
    """Have each worker of a task's queue ask for it at its start, and then so often."""

    def register(task: "Regular") -> "Regular":
        _regulars[task] = seconds
        return task

    return register


def wake(task: "Regular") -> None:
    """Ask for a regular task now. If the broker is away, it will run when the broker is back."""
    with suppress(OperationalError, RedisError, OSError):
        task.delay()


def load_models(device: str) -> None:
    """Raises ValueError if there is no such device."""
    devices.use(device)
    scoring.warm_up()
    gc.freeze()  # or each full collection walks all of torch, and an edit waits 300 ms for it


def work(queue: str, on_ready: Callable[[], object] = str) -> None:
    """Run a queue's tasks, one at a time, until the process ends."""
    entry = roll.Entry(queue)
    roll.this.worker = entry.worker
    while not _reaching_database(entry.beat):
        time.sleep(PAUSE)
    Thread(target=_keep_watch, args=[entry], name=f"watch-{queue}", daemon=True).start()
    on_ready()
    try:
        # Workers that share an app stall each other.
        make_app().WorkController(
            pool_cls="solo",
            consumer_cls=_PromptConsumer,
            queues=[queue],
            hostname=f"{queue}-{os.getpid()}",
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        ).start()
    finally:
        _reaching_database(entry.sign_off)


def start_threads() -> None:
    """For a web process. It scores suggestions itself, and when embedded it works both queues."""
    sys.setswitchinterval(0.0005)  # so that a busy thread barely delays the sockets
    if settings.REDIS_URL:
        Thread(target=load_models, args=["cpu"], daemon=True).start()
    else:
        _reaching_database(lambda: roll.strike_off(Worker.objects.all()))  # its own, before it died
        Thread(target=work, args=["heavy"], name="worker-heavy", daemon=True).start()
        Thread(target=_work_live, name="worker-live", daemon=True).start()


def load_models_or_cpu() -> None:
    try:
        load_models(settings.DEVICE)
    except ValueError as error:
        logger.error("MOTET_DEVICE is ignored: %s", error)
        load_models("cpu")


def _work_live() -> None:
    aside.child()
    load_models_or_cpu()
    work("live", lambda: logger.info("Working both queues on %s", devices.description()))


def _keep_watch(entry: roll.Entry) -> None:
    due = {task: 0.0 for task in _regulars if getattr(task, "queue", "") == entry.worker.queue}
    while True:
        for task in due:
            piling_up = entry.worker.busy and _regulars[task] <= PAUSE
            if time.monotonic() >= due[task] and not piling_up:
                due[task] = time.monotonic() + _regulars[task]
                wake(task)
        time.sleep(min(PAUSE, roll.BEAT))
        _reaching_database(entry.keep)


def _reaching_database(action: Callable[[], None]) -> bool:
    try:
        action()
    except Error as error:
        logger.warning("A worker cannot use the database: %s", error)
        connections.close_all()
        return False
    return True


@signals.task_prerun.connect
def _starting(**_: Any) -> None:
    roll.this.worker.busy = True


@signals.task_postrun.connect
def _ended(**_: Any) -> None:
    roll.this.worker.busy = False


class _PromptConsumer(Consumer):
    """Celery's own pauses between tries grow to half a minute."""

    def ensure_connected(self, conn: Connection) -> Connection:
        def complain(error: Exception, _: float) -> None:
            logger.warning("A worker cannot reach the broker: %s", error)

        return conn.ensure_connection(complain, interval_start=PAUSE, interval_step=0)

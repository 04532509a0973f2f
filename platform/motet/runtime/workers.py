"""Celery: the `live` queue is for what a room is waiting on, `heavy` for everything else."""

import gc
import os
import sys
from threading import Thread

from celery import Celery

import scoring

QUEUES = ("live", "heavy")

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "motet.settings")


def make_app() -> Celery:
    made = Celery("motet", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
app.set_default()


def work(queue: str) -> None:
    """Run a queue's tasks, one at a time, until the process ends."""
    if queue == "live":
        scoring.warm_up()
        gc.freeze()  # or each full collection walks all of torch, and an edit waits 300 ms for it
    # Workers that share an app stall each other.
    make_app().WorkController(
        pool_cls="solo",
        queues=[queue],
        hostname=f"{queue}-{os.getpid()}",
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()


def start_threads() -> None:
    """Work both queues inside this process."""
    sys.setswitchinterval(0.0005)  # so that a busy worker barely delays the sockets
    for queue in QUEUES:
        Thread(target=work, args=[queue], name=f"worker-{queue}", daemon=True).start()

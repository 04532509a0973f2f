import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone


class Job(models.Model):
    """The record of long work. These rows are the queue: the broker only wakes the workers."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=40)  # a key of `steps.STEPS`
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    label = models.CharField(max_length=255)
    payload = models.BinaryField(default=b"")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=1)
    result = models.TextField(blank=True)  # the id of what it made, or why it failed
    created = models.DateTimeField(auto_now_add=True)
    single = models.BooleanField(default=False)  # no other of its kind may wait beside it
    # Its next step: since when it has waited, who is on it, and how many have died on it.
    ready = models.DateTimeField(default=timezone.now)
    worker = models.UUIDField(null=True)
    deaths = models.PositiveSmallIntegerField(default=0)
    served = models.DateTimeField(null=True, db_index=True)  # when it last had a turn

    class Meta:
        ordering = ["created"]
        constraints = [
            models.UniqueConstraint(
                fields=["kind"], condition=models.Q(single=True, state="waiting"), name="single_job"
            )
        ]

    def __str__(self) -> str:
        return self.label


class Worker(models.Model):
    """A process or thread that works a queue, and says every so often that it is still there."""

    id = models.UUIDField(primary_key=True)
    host = models.CharField(max_length=255)
    process = models.PositiveIntegerField()
    queue = models.CharField(max_length=10)
    device = models.CharField(max_length=255)
    busy = models.BooleanField(default=False)
    seen = models.DateTimeField()  # by the database's clock, since hosts' clocks differ

    def __str__(self) -> str:
        return f"{self.queue} on {self.host}"

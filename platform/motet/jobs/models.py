import uuid

from django.conf import settings
from django.db import models


class Job(models.Model):
    """The record of long work. The broker only carries its id, and may forget it."""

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

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.label

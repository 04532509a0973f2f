import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from motet.library.models import Revision


class Room(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=120)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="own_rooms")
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="rooms")
    # The secret in its link, once it is shared.
    key = models.CharField(max_length=32, null=True, blank=True, unique=True)
    # The log is the record. These are its length and its outcome, kept to save replaying it.
    seq = models.PositiveIntegerField(default=0)
    arrangement = models.JSONField(default=dict)
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.pk])


class Op(models.Model):
    """One line of a room's log."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="log")
    seq = models.PositiveIntegerField()
    op_id = models.CharField(max_length=40)  # chosen by the sender, so a resend can be recognised
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    edit = models.JSONField()
    inverse = models.JSONField(null=True)  # None once it cannot be undone
    undoes = models.PositiveIntegerField(null=True)  # the seq of the op that this one takes back
    # Holding the song that it shelves keeps that song, and so the log, whole.
    revision = models.ForeignKey(Revision, models.PROTECT, null=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["room", "seq"], name="one_op_per_seq"),
            models.UniqueConstraint(fields=["room", "op_id"], name="one_op_per_id"),
        ]

    def __str__(self) -> str:
        return f"{self.room_id} #{self.seq}"


class Rendering(models.Model):
    """What a room's log sounded like at `seq`. It can always be made again."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    seq = models.IntegerField(default=-1)
    song = models.BinaryField(default=b"")  # from `music.storage.pack`
    message = models.TextField(blank=True)  # a `MixMessage`, ready to send

    def __str__(self) -> str:
        return f"{self.room_id} at {self.seq}"

import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from composer.arrangement import Bars
from composer.pairing import melody_of
from motet.library import revisions
from motet.library.models import Revision
from music import Song


class Ranking(models.Model):
    """One part of a song, and the bars of it over which candidates are compared."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=120)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rankings")
    # The secret in its link, once it is shared.
    key = models.CharField(max_length=32, null=True, blank=True, unique=True)
    revision = models.ForeignKey(Revision, models.PROTECT)
    part = models.PositiveIntegerField()
    first_bar = models.PositiveIntegerField()
    last_bar = models.PositiveIntegerField()
    scorer = models.CharField(max_length=64)  # `results.scorer()` when it was scored
    matrix = models.JSONField(null=True)  # a `scoring.Matrix` of the song, over the same bars
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("ranking", args=[self.pk])

    @property
    def bars(self) -> Bars:
        return self.first_bar, self.last_bar

    @property
    def song(self) -> Song:
        return revisions.load(str(self.revision_id))[0]

    @property
    def melody(self) -> Song:
        song, analysis = revisions.load(str(self.revision_id))
        return melody_of(song, self.part, analysis.turns_for(self.part))


class Candidate(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        STOPPED = "stopped"  # scoring was cancelled
        SCORED = "scored"
        FAILED = "failed"

    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="candidates")
    name = models.CharField(max_length=255)
    file = models.BinaryField(default=b"")  # an upload, until it has been read
    song = models.BinaryField(default=b"")  # from `music.storage.pack`, with no correction made
    corrections = models.JSONField(default=list)  # each a `scoring.Correction`, in order
    # It goes up whenever the result must be made again, so that a late one is never stored.
    version = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    result = models.JSONField(null=True)  # a `Result`
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

import uuid

from django.db import models

from motet.rankings.models import Ranking

# From the survey in Gokul, Francis and Dubnov (2024). Each is rated from 1 to 5.
CRITERIA = ("quality", "novelty", "complexity", "interaction")


class Study(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="studies")
    # The secret in the listeners' link, for as long as the study is open.
    key = models.CharField(max_length=32, null=True, blank=True, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"Study of {self.ranking}"


class Sample(models.Model):
    """A candidate as it was when the study began. Ratings stay true whatever happens to it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)  # random, so it hints at nothing
    study = models.ForeignKey(Study, models.CASCADE, related_name="samples")
    name = models.CharField(max_length=255)
    flow = models.FloatField()
    song = models.BinaryField()  # from `music.storage.pack`

    class Meta:
        ordering = ["-flow", "name"]

    def __str__(self) -> str:
        return self.name


class Rating(models.Model):
    sample = models.ForeignKey(Sample, models.CASCADE, related_name="ratings")
    listener = models.UUIDField()  # known only to their browser's session, and tied to no person
    quality = models.PositiveSmallIntegerField()
    novelty = models.PositiveSmallIntegerField()
    complexity = models.PositiveSmallIntegerField()
    interaction = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["sample", "listener"], name="one_rating_per_listener")
        ]

    def __str__(self) -> str:
        return f"A rating of {self.sample}"

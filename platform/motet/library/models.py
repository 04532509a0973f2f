import uuid

from django.conf import settings
from django.db import models

from motet.accounts.models import Person


class Revision(models.Model):
    """A song with its analysis. It never changes, so rooms can rely on it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=120)
    facts = models.JSONField()  # a `Facts`, so that lists need not unpack the notes
    data = models.BinaryField()  # from `music.storage.pack`

    def __str__(self) -> str:
        return self.title


class PieceQuerySet(models.QuerySet["Piece"]):
    def starters(self) -> "PieceQuerySet":
        return self.filter(owner=None)

    def visible_to(self, person: Person | None) -> "PieceQuerySet":
        return self.filter(models.Q(owner=None) | models.Q(owner=person))

    def songs(self) -> "PieceQuerySet":
        return self.filter(kind="")

    def listed(self) -> "PieceQuerySet":
        return self.select_related("revision").defer("original", "revision__data")


class Piece(models.Model):
    """A starter, which has a slug and no owner, or someone's song or saved fragment."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    revision = models.ForeignKey(Revision, models.PROTECT)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    slug = models.SlugField(null=True, blank=True, unique=True)
    filename = models.CharField(max_length=255, blank=True)
    original = models.BinaryField(default=b"")
    origin = models.CharField(max_length=160, blank=True)  # in words, where there is no file
    correction = models.JSONField(default=dict)  # a `SongCorrection`, made to `uncorrected`
    uncorrected = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="corrected")
    kind = models.CharField(max_length=16, blank=True)  # of a saved fragment
    key = models.CharField(
        max_length=32, null=True, blank=True, unique=True
    )  # the secret in its link
    created = models.DateTimeField(auto_now_add=True)

    objects = PieceQuerySet.as_manager()

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.revision.title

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

    def listed(self) -> "PieceQuerySet":
        return self.select_related("revision").defer("original", "revision__data")


class Piece(models.Model):
    """An entry in the library: a starter piece, which has a slug and no owner, or an upload."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    revision = models.ForeignKey(Revision, models.PROTECT)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    slug = models.SlugField(null=True, blank=True, unique=True)
    filename = models.CharField(max_length=255, blank=True)
    original = models.BinaryField(default=b"")
    created = models.DateTimeField(auto_now_add=True)

    objects = PieceQuerySet.as_manager()

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.revision.title

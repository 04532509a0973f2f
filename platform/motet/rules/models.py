import uuid
from dataclasses import replace
from functools import lru_cache
from typing import Literal, get_args

from django.conf import settings
from django.db import models

from lattice.memory import remembered
from lattice.rules import Collection, Rulebook
from motet.errors import RefusedError
from motet.jobs.models import Job

Scope = Literal["chords", "sequences"]  # what a trace's rules look at
SCOPES: tuple[Scope, ...] = get_args(Scope)


class StyleQuerySet(models.QuerySet["Style"]):
    def light(self) -> "StyleQuerySet":
        return self.select_related("job").defer("slices", "job__payload")


class Style(models.Model):
    """Some pieces, and the rules learned from them. A built-in one has a slug and no owner."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=120)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    slug = models.SlugField(null=True, blank=True, unique=True)
    # The secret in its link, once it is shared.
    key = models.CharField(max_length=32, null=True, blank=True, unique=True)
    method = models.JSONField()  # a `Method`
    edition = models.PositiveIntegerField(default=0)  # goes up whenever learning starts afresh
    slices = models.BinaryField(default=b"")  # a `Collection`, once every piece has been read
    chords = models.TextField(blank=True)  # a `Rulebook` for each scope, from then on
    sequences = models.TextField(blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True)
    updated = models.DateTimeField(auto_now=True)

    objects = StyleQuerySet.as_manager()

    class Meta:
        ordering = ["-updated"]

    def __str__(self) -> str:
        return self.title

    @property
    def gathered(self) -> bool:
        return bool(self.chords)

    @property
    def music(self) -> Collection:
        self._require_gathered()
        return _collection(self.pk, self.edition, self.title)

    def book(self, scope: Scope) -> Rulebook:
        self._require_gathered()
        return _rulebook(getattr(self, scope))

    def _require_gathered(self) -> None:
        if not self.gathered:
            raise RefusedError(f"The pieces of {self.title} have not all been read yet.", 409)


class Member(models.Model):
    """One piece of a style. It is a copy, so it outlives the library's song."""

    style = models.ForeignKey(Style, models.CASCADE, related_name="members")
    key = models.CharField(max_length=80)  # how the style's slices name it
    name = models.CharField(max_length=255)
    file = models.BinaryField(default=b"")  # an upload, until it has been read
    song = models.BinaryField(default=b"")  # from `music.storage.pack`, with its analysis
    slices = models.BinaryField(default=b"")  # a `Collection` of this piece alone
    problem = models.TextField(blank=True)
    waiting = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["style", "key"], name="one_member_a_key")]

    def __str__(self) -> str:
        return self.name


class Examination(models.Model):
    """The curriculum put to the test on the built-in styles. It is all worked out again at need."""

    version = models.CharField(max_length=40, primary_key=True)  # of the code that did it
    books = models.JSONField(default=list)  # a `Rulebook` for each of the curriculum's teachers
    findings = models.JSONField(default=list)  # a `Finding` for each topic so far

    def __str__(self) -> str:
        return self.version


@remembered
def _collection(style_id: uuid.UUID, edition: int, title: str) -> Collection:
    current = Style.objects.filter(pk=style_id, edition=edition)
    if (slices := current.values_list("slices", flat=True).first()) is None:
        raise RefusedError("This style has just changed. Try again.", 409)
    return replace(Collection.from_bytes(bytes(slices)), name=title)


_rulebook = lru_cache(maxsize=16)(Rulebook.from_json)

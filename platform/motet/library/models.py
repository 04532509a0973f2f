import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q

from motet.accounts.models import Person


class Revision(models.Model):
    """A song with its analysis. It never changes, so rooms can rely on it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=120)
    facts = models.JSONField()  # a `Facts`, so that lists need not unpack the notes
    data = models.BinaryField()  # from `music.storage.pack`

    def __str__(self) -> str:
        return self.title


class Original(models.Model):
    """A file just as it was uploaded. The tunes of a book share one."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    name = models.CharField(max_length=255)
    size = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)  # SHA-256
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class PieceQuerySet(models.QuerySet["Piece"]):
    def starters(self) -> "PieceQuerySet":
        return self.filter(owner=None)

    def owned_by(self, person: Person) -> "PieceQuerySet":
        return self.filter(owner=person, deleted=None)

    def visible_to(self, person: Person | None) -> "PieceQuerySet":
        """The starters, the person's own pieces, and those shared with their classes. Each once."""
        if person is None:
            return self.starters()
        classes = person.memberships.values("classroom")
        alone = Piece.classes.through.objects.filter(classroom__in=classes)
        # A collection passes on only its owner's pieces, not those that others shared with them.
        collected = Collection.pieces.through.objects.filter(
            collection__classes__in=classes, collection__owner=models.F("piece__owner")
        )
        shared = Q(pk__in=alone.values("piece")) | Q(pk__in=collected.values("piece"))
        return self.filter(Q(owner=None) | Q(owner=person) | shared, deleted=None)

    def in_collection(self, collection: uuid.UUID, person: Person | None) -> "PieceQuerySet":
        """None of them, unless the person may see the collection."""
        seen = Collection.objects.visible_to(person).filter(pk=collection)
        members = Collection.pieces.through.objects.filter(collection__in=seen)
        return self.filter(pk__in=members.values("piece"))

    def songs(self) -> "PieceQuerySet":
        return self.filter(kind="")

    def listed(self) -> "PieceQuerySet":
        return self.select_related("revision").defer("revision__data")


class Piece(models.Model):
    """A starter, which has a slug and no owner, or someone's song or saved fragment."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    revision = models.ForeignKey(Revision, models.PROTECT)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    slug = models.SlugField(null=True, blank=True, unique=True)
    file = models.ForeignKey(Original, models.SET_NULL, null=True, related_name="pieces")
    # These two are of the song as it was uploaded, to know it again in another file.
    notes_digest = models.CharField(max_length=32, blank=True, db_index=True)
    bars_digest = models.CharField(max_length=32, blank=True, db_index=True)
    origin = models.CharField(max_length=160, blank=True)  # in words, where there is no file
    correction = models.JSONField(default=dict)  # a `SongCorrection`, made to `uncorrected`
    uncorrected = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="corrected")
    kind = models.CharField(max_length=16, blank=True)  # of a saved fragment
    key = models.CharField(
        max_length=32, null=True, blank=True, unique=True
    )  # the secret in its link
    classes = models.ManyToManyField("classes.Classroom", related_name="+")  # it is shared with
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)  # it can be restored for a while

    objects = PieceQuerySet.as_manager()

    class Meta:
        ordering = ["created"]
        indexes = [
            models.Index(fields=["deleted"], condition=~Q(deleted=None), name="deleted_pieces")
        ]

    def __str__(self) -> str:
        return self.revision.title


class CollectionQuerySet(models.QuerySet["Collection"]):
    def visible_to(self, person: Person | None) -> "CollectionQuerySet":
        """The person's own, and those shared with their classes."""
        if person is None:
            return self.none()
        classes = person.memberships.values("classroom")
        shared = Collection.classes.through.objects.filter(classroom__in=classes)
        return self.filter(Q(owner=person) | Q(pk__in=shared.values("collection")))


class Collection(models.Model):
    """Pieces that someone has put together under a name. A piece may be in many."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    title = models.CharField(max_length=120)
    pieces = models.ManyToManyField(Piece, related_name="collections")
    classes = models.ManyToManyField("classes.Classroom", related_name="+")  # it is shared with

    objects = CollectionQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title


class Upload(models.Model):
    """Files that were chosen or dropped together. The browser picks the id, so it can ask twice."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    title = models.CharField(max_length=255)
    expected = models.PositiveIntegerField()  # how many files will be sent
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True)  # its songs go into
    job = models.OneToOneField("jobs.Job", models.SET_NULL, null=True, related_name="+")
    cancelled = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.title


class Arrival(models.Model):
    """One file of an upload, and what became of it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ADDED = "added"
        DUPLICATE = "duplicate"  # of a song that the person has
        REFUSED = "refused"
        PASSED = "passed"  # clutter, or a zip whose files are arrivals of their own

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="arrivals")
    number = models.PositiveIntegerField(null=True)  # among the files sent; none if from a zip
    path = models.CharField(max_length=255)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    file = models.ForeignKey(Original, models.SET_NULL, null=True, related_name="arrivals")
    position = models.PositiveIntegerField(default=0)  # how far into a zip or book the reading is
    keep_both = models.BooleanField(default=False)  # duplicates are added too
    songs = models.JSONField(default=list)  # an `Outcome` for each
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["upload", "state", "id"])]
        constraints = [
            models.UniqueConstraint(fields=["upload", "number"], name="one_arrival_each")
        ]

    def __str__(self) -> str:
        return self.path

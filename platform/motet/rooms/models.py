import uuid
from collections.abc import Iterable
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from composer import Arrangement
from composer.edits import Document, Draft
from motet.accounts.models import Person
from motet.library.models import Revision
from motet.rooms import drafts
from music.versions import check_format

FORMAT = 1  # of a room's log and the documents that it makes
UNHEARD = models.Q(heard__lt=models.F("seq"))


class KeptStyle(models.Model):
    """A copy of a style's rules, so that a room sounds the same after the style has changed."""

    id = models.CharField(primary_key=True, max_length=40)  # a digest, so rooms share one copy
    title = models.CharField(max_length=120)
    slices = models.BinaryField()
    books = models.JSONField()

    def __str__(self) -> str:
        return self.title


class Room(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=120)
    owner = models.ForeignKey(Person, models.CASCADE, related_name="own_rooms")
    members = models.ManyToManyField(Person, related_name="rooms")
    listeners = models.ManyToManyField(Person, related_name="+")  # members who may not edit
    barred = models.ManyToManyField(Person, related_name="+")  # removed, so the link is no use
    frozen = models.BooleanField(default=False)  # only the owner edits
    # The secrets in its links, while they are on: one to join by, and one only to listen.
    key = models.CharField(max_length=32, null=True, blank=True, unique=True)
    listen_key = models.CharField(max_length=32, null=True, blank=True, unique=True)
    newcomers_edit = models.BooleanField(default=True)
    # All that the log has ever named. Holding it keeps every moment playable.
    songs: "models.ManyToManyField[Revision, Holding]" = models.ManyToManyField(
        Revision, through="Holding", related_name="+"
    )
    styles = models.ManyToManyField(KeptStyle, related_name="rooms")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    # The log is the record. These are its length and size, and the time of its last entry.
    seq = models.PositiveIntegerField(default=0)
    size = models.PositiveIntegerField(default=0)
    updated = models.DateTimeField(default=timezone.now)
    heard = models.IntegerField(default=-1)  # the entry that its rendering has reached

    class Meta:
        ordering = ["-updated"]
        indexes = [models.Index(fields=["updated"], condition=UNHEARD, name="unheard_rooms")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.pk])

    @cached_property
    def draft(self) -> Draft:
        """The outcome of its log."""
        check_format("room", self.format, FORMAT)
        return drafts.outcome(self)

    @property
    def arrangement(self) -> Arrangement:
        return self.draft.arrangement

    @property
    def document(self) -> Document:
        return self.draft.document

    def hold(self, songs: Iterable[object]) -> None:
        held = [Holding(room=self, revision_id=str(song)) for song in songs]
        Holding.objects.bulk_create(held, ignore_conflicts=True)


class Holding(models.Model):
    room = models.ForeignKey(Room, models.CASCADE)
    revision = models.ForeignKey(Revision, models.PROTECT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "revision"], name="held_once")]

    def __str__(self) -> str:
        return f"{self.room_id} holds {self.revision_id}"


class Op(models.Model):
    """One line of a room's log."""

    class Next(models.TextChoices):
        """Which of its author's buttons would take it back."""

        UNDO = "undo"
        REDO = "redo"
        NEITHER = ""

    room = models.ForeignKey(Room, models.CASCADE, related_name="log")
    seq = models.PositiveIntegerField()
    op_id = models.CharField(max_length=40)  # chosen by the sender, so a resend can be recognised
    author = models.ForeignKey(Person, models.SET_NULL, null=True)
    changes = models.JSONField()
    inverse = models.JSONField()
    words = models.TextField(blank=True)
    credit = models.TextField(blank=True)  # what it gave the song, unless undone
    machine = models.BooleanField(default=False)  # the notes are the composer's
    carried = models.BooleanField(default=False)  # what is written followed its change of key
    next = models.CharField(max_length=4, choices=Next, blank=True)
    reverses = models.PositiveIntegerField(null=True)  # the op that an undo or a redo is about
    undone = models.BooleanField(default=False)
    moved = models.FloatField(null=True)  # how far it moved the flow score
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["seq"]
        indexes = [models.Index(fields=["room", "author", "next"])]
        constraints = [
            models.UniqueConstraint(fields=["room", "seq"], name="one_op_per_seq"),
            models.UniqueConstraint(fields=["room", "op_id"], name="one_op_per_id"),
        ]

    def __str__(self) -> str:
        return f"{self.room_id} #{self.seq}"


class Snapshot(models.Model):
    """A recent outcome of a room's log, kept to save replaying it all."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="snapshots")
    seq = models.PositiveIntegerField()
    document = models.JSONField()

    def __str__(self) -> str:
        return f"{self.room_id} at {self.seq}"


class Rendering(models.Model):
    """What a room sounded like when it was last `heard`. It can always be made again."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    flow = models.FloatField(null=True)
    song = models.BinaryField(default=b"")  # from `music.storage.pack`, for notation
    message = models.TextField(blank=True)  # a `MixMessage`, ready to send

    def __str__(self) -> str:
        return str(self.room_id)


class Version(models.Model):
    """A named moment of the log. It keeps its notes, so a later Motet plays it the same."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="versions")
    seq = models.PositiveIntegerField()
    name = models.CharField(max_length=40)
    author = models.ForeignKey(Person, models.SET_NULL, null=True)
    song = models.BinaryField()  # from `music.storage.pack`, as it is written down
    mix = models.JSONField()  # a `Mix`

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["room", "seq"], name="one_name_a_moment")]

    def __str__(self) -> str:
        return self.name


class Claim(models.Model):
    """A slot or a written part that only one person may change."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="claims")
    place = models.CharField(max_length=100)  # its path in the arrangement, parted by slashes
    person = models.ForeignKey(Person, models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "place"], name="one_claim_a_place")]

    def __str__(self) -> str:
        return self.place


class Comment(models.Model):
    """It is on a section's bar, so it goes where the section goes."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="comments")
    section = models.CharField(max_length=40)
    bar = models.PositiveSmallIntegerField()
    author = models.ForeignKey(Person, models.CASCADE)
    words = models.CharField(max_length=300)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.words


class Poll(models.Model):
    """A vote between alternatives, each of which is an edit. It lasts until one is chosen."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="polls")
    author = models.ForeignKey(Person, models.SET_NULL, null=True)
    question = models.CharField(max_length=120)
    section = models.CharField(max_length=40, blank=True)  # where to listen, or else all through
    options = models.JSONField()  # each an `Alternative`

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.question


class Vote(models.Model):
    poll = models.ForeignKey(Poll, models.CASCADE, related_name="votes")
    person = models.ForeignKey(Person, models.CASCADE)
    option = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["poll", "person"], name="one_vote_each")]

    def __str__(self) -> str:
        return f"{self.person_id} for {self.option}"

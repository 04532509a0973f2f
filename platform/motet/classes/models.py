import uuid
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from motet.accounts.models import Invitation, Person
from motet.rooms.models import Room


class Classroom(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    title = models.CharField(max_length=120)
    time_zone = models.CharField(max_length=64, default="UTC")  # as IANA names it
    # Two ways in, reset together: a code short enough to type, and the secret in a QR code's link.
    code = models.CharField(max_length=8, unique=True)
    key = models.CharField(max_length=32, unique=True)
    locked = models.BooleanField(default=False)  # nobody new may join
    archived = models.BooleanField(default=False)  # it can be read, but not changed
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["archived", "-created"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def pupils(self) -> models.QuerySet[Person]:
        """Whose work counts: nobody who has been removed, and no teacher's stand-in."""
        return self._people(teaches=False)

    @property
    def teachers(self) -> models.QuerySet[Person]:
        return self._people(teaches=True)

    def _people(self, teaches: bool) -> models.QuerySet[Person]:
        people = Person.objects.filter(memberships__classroom=self, memberships__teaches=teaches)
        return people.order_by("name", "pk")


class Group(models.Model):
    """Some of a class's pupils, who share a room."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="groups")
    room = models.OneToOneField(Room, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.room)


class Membership(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="memberships")
    person = models.ForeignKey(Person, models.CASCADE, related_name="memberships")
    teaches = models.BooleanField(default=False)
    # Whether the class's teachers may reset, export and delete this pupil's account: because the
    # class made it, or because the pupil said so. Typing the code is never enough.
    looked_after = models.BooleanField(default=False)
    listed_as = models.CharField(max_length=40, blank=True)  # their name when they came in
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="memberships")
    # The throwaway pupil whose seat a teacher takes to preview the class.
    stand_in = models.OneToOneField(Person, models.SET_NULL, null=True, related_name="+")
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["person__name", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["classroom", "person"], name="one_membership_each")
        ]

    def __str__(self) -> str:
        return f"{self.person} in {self.classroom}"


class TeacherInvitation(models.Model):
    """Makes whoever accepts a colleague's invitation a teacher of this class too."""

    invitation = models.OneToOneField(Invitation, models.CASCADE, primary_key=True)
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="invitations")

    def __str__(self) -> str:
        return f"To teach {self.classroom}"

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone


class Person(AbstractUser):
    """Anyone who makes things. The site's owner is its superuser."""

    class Role(models.TextChoices):
        GUEST = "guest"  # known only by their browser's session
        PUPIL = "pupil"
        MEMBER = "member"

    name = models.CharField(max_length=40, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)

    def __str__(self) -> str:
        return self.name or ("Guest" if self.is_guest else self.username)

    @property
    def is_guest(self) -> bool:
        return self.role == self.Role.GUEST

    @property
    def may_invite(self) -> bool:
        return self.role == self.Role.MEMBER


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(places__gt=0, expires__gt=timezone.now())


class Invitation(models.Model):
    """A code that lets people make accounts, until its places are taken or it expires."""

    class Kind(models.TextChoices):
        OWNER = "owner"
        COLLEAGUE = "colleague"
        CLASS = "class"

    kind = models.CharField(max_length=10, choices=Kind)
    code = models.CharField(max_length=32, unique=True)
    label = models.CharField(max_length=60, blank=True)
    sender = models.ForeignKey(Person, models.CASCADE, null=True, related_name="invitations")
    places = models.PositiveIntegerField()
    expires = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.label or self.kind

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.code])

    @property
    def spaced_code(self) -> str:
        """The code as it is written on a board."""
        return f"{self.code[:4]} {self.code[4:]}"

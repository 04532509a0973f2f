import secrets

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

from motet.accounts.phrases import phrase, same_phrase

CARD = "card$"  # begins the `password` of someone who signs in with a login card


class Person(AbstractUser):
    """Anyone who makes things. The site's owner is its superuser."""

    class Role(models.TextChoices):
        GUEST = "guest"  # known only by their browser's session
        PUPIL = "pupil"
        MEMBER = "member"

    name = models.CharField(max_length=40, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    # A digest of who the school's provider says that they are, if they sign in there.
    school_id = models.CharField(max_length=64, null=True, blank=True, unique=True)

    def __str__(self) -> str:
        return self.name or ("Guest" if self.is_guest else self.username)

    @property
    def is_guest(self) -> bool:
        return self.role == self.Role.GUEST

    @property
    def may_invite(self) -> bool:
        return self.role == self.Role.MEMBER

    @property
    def is_pupil(self) -> bool:
        return self.role == self.Role.PUPIL

    @property
    def card_password(self) -> str | None:
        has_card = self.password.startswith(CARD)
        return phrase(settings.SECRET_KEY, self.password.removeprefix(CARD)) if has_card else None

    def issue_card(self) -> None:
        """Replace their password with a new card's. Like `set_password`, this does not save."""
        self.password = CARD + secrets.token_urlsafe(16)

    def check_password(self, raw_password: str) -> bool:
        if wanted := self.card_password:
            return same_phrase(raw_password, wanted)
        return super().check_password(raw_password)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        # Hosts that start together may each print an owner's link. The first use ends them all.
        owned = models.Exists(Person.objects.filter(is_superuser=True))
        spent = models.Q(owned, kind=Invitation.Kind.OWNER)
        return self.filter(used=False, expires__gt=timezone.now()).exclude(spent)


class Invitation(models.Model):
    """A link that lets one person make an account, until it is used or expires."""

    class Kind(models.TextChoices):
        OWNER = "owner"
        COLLEAGUE = "colleague"

    kind = models.CharField(max_length=10, choices=Kind)
    code = models.CharField(max_length=32, unique=True)
    label = models.CharField(max_length=60, blank=True)
    sender = models.ForeignKey(Person, models.CASCADE, null=True, related_name="invitations")
    used = models.BooleanField(default=False)
    expires = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.label or self.kind

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.code])

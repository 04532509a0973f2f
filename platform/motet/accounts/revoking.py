"""Closing a person's sockets when their account changes under them, whatever changed it."""

from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from motet.accounts.models import Person
from motet.sockets import recheck_person

RIGHTS = {"password", "is_active", "role"}


@receiver(post_save, sender=Person)
def recheck_changed(
    instance: Person, created: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    if not created and (update_fields is None or RIGHTS.intersection(update_fields)):
        recheck_person(instance.pk)


@receiver(post_delete, sender=Person)
def recheck_deleted(instance: Person, **_: Any) -> None:
    recheck_person(instance.pk)

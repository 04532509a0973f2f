"""Deleting pieces so that they can come back, and freeing in the end what nothing uses."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from motet.accounts.models import Person
from motet.library import arrivals, revisions
from motet.library.models import Arrival, Original, Piece, PieceQuerySet, Upload
from motet.runtime.workers import app, every, wake

KEPT_FOR = timedelta(days=30)  # deleted pieces, and the results of uploads


def delete(person: Person, pieces: Sequence[UUID]) -> list[UUID]:
    """They keep their collections, classes and links, which come back if they do."""
    own = list(Piece.objects.owned_by(person).filter(pk__in=pieces).values_list("pk", flat=True))
    Piece.objects.filter(pk__in=own).update(deleted=timezone.now())
    return own


def restorable(person: Person) -> PieceQuerySet:
    return Piece.objects.filter(owner=person, deleted__gt=timezone.now() - KEPT_FOR)


def restore(person: Person, pieces: Sequence[UUID] | None) -> None:
    """These pieces, or all that can be."""
    deleted = restorable(person)
    (deleted if pieces is None else deleted.filter(pk__in=pieces)).update(deleted=None)


@transaction.atomic
def delete_for_good(person: Person) -> None:
    restorable(person).update(deleted=timezone.now() - KEPT_FOR)
    transaction.on_commit(lambda: wake(sweep))


@transaction.atomic
def clear_upload(upload: Upload) -> None:
    arrivals.lock(upload.owner_id)
    upload.delete()
    transaction.on_commit(lambda: wake(sweep))


@every(seconds=3600)
@app.task(queue="heavy")
def sweep() -> None:
    expiry = timezone.now() - KEPT_FOR
    _delete_all(Piece.objects.filter(deleted__lte=expiry))
    _delete_all(Upload.objects.filter(created__lte=expiry))
    undecided = Arrival.objects.filter(state__in=[Arrival.State.WAITING, Arrival.State.DUPLICATE])
    _delete_all(Original.objects.filter(pieces=None).exclude(arrivals__in=undecided))
    revisions.discard_unused()


def _delete_all(rows: QuerySet[Any]) -> None:
    while some := list(rows.order_by().values_list("pk", flat=True)[: revisions.AT_ONCE]):
        rows.filter(pk__in=some).only("pk").delete()

"""Taking in an upload's files, and the choices that its owner makes. `importing` reads them."""

import hashlib
import unicodedata
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Sum
from django.http import Http404

from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.jobs.actions import start_job
from motet.jobs.models import Job
from motet.library import uploads
from motet.library.bundles import File, is_clutter
from motet.library.models import Arrival, Collection, Original, Upload
from motet.rates import Rate
from motet.schema import one_line

UPLOADS = Rate("uploads", 120)  # each of any number of files
MOST_LISTED = 50_000  # files in the results of one person's uploads
FULL = f"Your library is full ({uploads.MOST_MEGABYTES} MB). Delete some songs for good first."


def lock(person_id: int) -> None:
    """Hold back the person's other uploads to the end of this transaction."""
    Person.objects.select_for_update(no_key=True).filter(pk=person_id).exists()


@transaction.atomic
def begin(
    person: Person, upload_id: UUID, title: str, expected: int, collection: Collection | None = None
) -> Upload:
    """Beginning the same upload again changes nothing."""
    uploads.check_may_upload(person)
    lock(person.pk)
    if begun := Upload.objects.filter(pk=upload_id).first():
        if begun.owner_id != person.pk:
            raise Http404
        return begun
    UPLOADS.count(person.pk)
    if Arrival.objects.filter(upload__owner=person).count() > MOST_LISTED:
        raise RefusedError("Clear the results of your earlier uploads first.")
    return Upload.objects.create(
        pk=upload_id, owner=person, title=_tidy(title), expected=expected, collection=collection
    )


@transaction.atomic
def receive(
    upload: Upload, first: int, files: Sequence[File], keep_both: bool = False
) -> Job | None:
    """Take the files numbered from `first`, except any that have come before."""
    if first + len(files) > upload.expected:
        raise RefusedError(f"This upload was to have only {upload.expected:,} files.")
    lock(upload.owner_id)
    come = upload.arrivals.filter(number__range=(first, first + len(files)))
    known = set(come.values_list("number", flat=True))
    new = {number: file for number, file in enumerate(files, first) if number not in known}
    enter(upload, [*new.values()], [*new], keep_both)
    return _keep_reading(upload)


def enter(
    upload: Upload, files: Sequence[File], numbers: Sequence[int | None], keep_both: bool
) -> None:
    """List some files as waiting to be read. The caller holds the lock."""
    held = Original.objects.filter(owner=upload.owner_id).aggregate(n=Sum("size", default=0))
    space = (uploads.MOST_MEGABYTES << 20) - held["n"]
    arrivals = []
    for number, file in zip(numbers, files, strict=True):
        arrival = Arrival(upload=upload, number=number, path=_tidy(file.name), keep_both=keep_both)
        if is_clutter(file.name):
            arrival.state = Arrival.State.PASSED
        elif file.problem or len(file.data) > space:
            arrival.state, arrival.problem = Arrival.State.REFUSED, file.problem or FULL
        else:
            space -= len(file.data)
            arrival.file = Original(
                owner_id=upload.owner_id,
                name=arrival.path.rpartition("/")[2],
                size=len(file.data),
                digest=hashlib.sha256(file.data).hexdigest(),
                data=file.data,
            )
        arrivals.append(arrival)
    Original.objects.bulk_create([arrival.file for arrival in arrivals if arrival.file])
    Arrival.objects.bulk_create(arrivals)


@transaction.atomic
def set_reading(upload: Upload, reading: bool) -> None:
    """Cancel, or carry on. The songs so far stay, and so do the files that are still unread."""
    lock(upload.owner_id)
    Upload.objects.filter(pk=upload.pk).update(cancelled=not reading)
    _keep_reading(upload)


@transaction.atomic
def keep_both(upload: Upload, chosen: Sequence[int] | None) -> None:
    """Add the duplicates in these files, or in all, after all."""
    lock(upload.owner_id)
    doubles = upload.arrivals.filter(state=Arrival.State.DUPLICATE)
    if chosen is not None:
        doubles = doubles.filter(pk__in=chosen)
    doubles.update(state=Arrival.State.WAITING, position=0, keep_both=True, problem="")
    set_reading(upload, True)


def is_reading(upload: Upload) -> bool:
    return Upload.objects.filter(pk=upload.pk, job__state=Job.State.WAITING).exists()


def _keep_reading(upload: Upload) -> Job | None:
    """A job ends when it has caught up with the files sent, so later ones may need another."""
    try:
        upload.refresh_from_db()
    except Upload.DoesNotExist:
        raise Http404 from None
    if not upload.cancelled and not is_reading(upload):
        upload.job = start_job("upload", upload.title, upload.owner, payload=upload.pk.bytes)
        upload.save(update_fields=["job"])
    return upload.job


def _tidy(path: str) -> str:
    """macOS spells é as two characters, and Windows has its own slash."""
    return one_line(unicodedata.normalize("NFC", path)).replace("\\", "/")[-255:]

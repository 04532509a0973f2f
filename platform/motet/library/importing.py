"""The job that reads an upload's files into its owner's library, about a second at a time."""

import logging
import time
from dataclasses import replace
from typing import Literal, get_args
from uuid import UUID

from django.db.models import Q

from motet.errors import FAULT, RefusedError
from motet.jobs.models import Job
from motet.jobs.steps import MORE, Store, step
from motet.library import arrivals, revisions
from motet.library.models import Arrival, Original, Piece, Upload
from motet.library.pieces import FULL, MOST_PIECES
from motet.library.portions import FILES, SECONDS, Portion, Tune, read_portion
from motet.library.uploads import read_safely
from motet.schema import Schema

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 40  # files in a step

Likeness = Literal["same file", "same notes", "same bars"]
LIKENESSES: tuple[Likeness, ...] = get_args(Likeness)  # the closest first


class Outcome(Schema):
    """What became of one song in a file."""

    verdict: Literal["added"] | Likeness
    piece: UUID  # the new one, or the one that it duplicates
    remarks: list[str] = []


@step("upload")
def read_some(job: Job) -> Store:
    active = Upload.objects.filter(pk=UUID(bytes=bytes(job.payload)), cancelled=False)
    waiting = Arrival.objects.filter(upload__in=active, state=Arrival.State.WAITING)
    portions: list[tuple[Arrival, Portion]] = []
    deadline, rows = time.monotonic() + SECONDS, 0
    for arrival in waiting.select_related("file").defer("file__data")[:MOST_AT_ONCE]:
        portions.append((arrival, portion := _read(arrival)))
        rows += len(portion.tunes)
        if portion.more or portion.files or rows >= FILES or time.monotonic() > deadline:
            break

    def store() -> str:
        assert job.owner_id is not None
        arrivals.lock(job.owner_id)
        if not (upload := active.first()):
            return ""
        read = waiting.filter(pk__in=[arrival.pk for arrival, _ in portions])
        unmoved = set(read.values_list("pk", "position"))
        space = MOST_PIECES - Piece.objects.filter(owner=upload.owner_id).count()
        for arrival, portion in portions:
            if (arrival.pk, arrival.position) in unmoved:
                space -= _take(upload, arrival, _within(space, portion))
        # A lone file's refusal becomes the job's too, in a step of its own that stores nothing.
        sent = upload.arrivals.filter(number=0, state=Arrival.State.REFUSED)
        refused = sent.first() if upload.expected == 1 else None
        if waiting.exists() or (refused and portions):
            return MORE
        if refused:
            raise RefusedError(refused.problem)
        first = upload.arrivals.filter(state=Arrival.State.ADDED).first()
        return first.songs[0]["piece"] if first else ""

    return store


def _read(arrival: Arrival) -> Portion:
    """Whatever goes wrong with one file, the others are still read."""
    file = Original.objects.filter(pk=arrival.file_id or 0).values_list("data", flat=True)
    data = bytes(file.first() or b"")  # it is gone if the upload has just been cleared
    try:
        zipped = arrival.number is None
        return read_safely(read_portion, data, arrival.path, arrival.position, zipped)
    except RefusedError as error:
        return Portion(problem=str(error))
    except Exception:
        logger.exception("An uploaded file could not be read")
        return Portion(problem=FAULT)


def _within(space: int, portion: Portion) -> Portion:
    if len(portion.tunes) <= space:
        return portion
    return Portion(portion.tunes[: max(space, 0)], problem=FULL)


def _take(upload: Upload, arrival: Arrival, portion: Portion) -> int:
    """Store what was read of a file. Returns how many songs that adds."""
    if portion.files:
        files = [replace(file, name=f"{arrival.path}/{file.name}") for file in portion.files]
        arrivals.enter(upload, files, [None] * len(files), arrival.keep_both)
    outcomes, added = [Outcome.model_validate(song) for song in arrival.songs], []
    for index, tune in enumerate(portion.tunes, arrival.position):
        if index < len(outcomes) and outcomes[index].verdict == "added":
            continue  # the book is being read again for its duplicates
        outcome = _add(upload, arrival, tune)
        outcomes[index : index + 1] = [outcome]
        added += [outcome.piece] if outcome.verdict == "added" else []
    if upload.collection:
        # The song that a duplicate repeats goes in too, or the collection would lack it.
        pieces = Piece.objects.filter(pk__in=[each.piece for each in outcomes[arrival.position :]])
        upload.collection.pieces.add(*pieces.only("pk"))
    arrival.position += len(portion.tunes) + len(portion.files)
    arrival.songs = [outcome.model_dump(mode="json") for outcome in outcomes]
    arrival.problem = portion.problem
    if not portion.more:
        arrival.state = _ending(outcomes, portion.problem)
    arrival.save(update_fields=["position", "songs", "problem", "state"])
    return len(added)


def _add(upload: Upload, arrival: Arrival, tune: Tune) -> Outcome:
    assert arrival.file is not None
    remarks = list(tune.remarks)
    if not arrival.keep_both and (twin := _twin(arrival.file, tune)):
        return Outcome(verdict=twin[0], piece=twin[1], remarks=remarks)
    piece = Piece.objects.create(
        owner_id=upload.owner_id,
        revision=revisions.store(tune.reading),
        file=arrival.file,
        notes_digest=tune.notes_digest,
        bars_digest=tune.bars_digest,
    )
    return Outcome(verdict="added", piece=piece.pk, remarks=remarks)


def _twin(file: Original, tune: Tune) -> tuple[Likeness, UUID] | None:
    """Only the person's own songs count, so an upload tells nothing of anyone else's."""
    alike = Piece.objects.filter(
        Q(notes_digest=tune.notes_digest) | Q(bars_digest=tune.bars_digest)
    )
    own = Piece.objects.filter(pk__in=alike, owner=file.owner_id, deleted=None).exclude(file=file)
    twins: dict[Likeness, UUID] = {}
    for piece, notes, content in own.values_list("pk", "notes_digest", "file__digest"):
        if notes != tune.notes_digest:
            twins.setdefault("same bars", piece)
        else:
            twins.setdefault("same file" if content == file.digest else "same notes", piece)
    return next(((likeness, twins[likeness]) for likeness in LIKENESSES if likeness in twins), None)


def _ending(outcomes: list[Outcome], problem: str) -> Arrival.State:
    if any(outcome.verdict != "added" for outcome in outcomes):
        return Arrival.State.DUPLICATE
    if outcomes:
        return Arrival.State.ADDED
    return Arrival.State.REFUSED if problem else Arrival.State.PASSED

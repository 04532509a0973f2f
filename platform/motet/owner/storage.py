"""What takes up the database: sizes by kind and by person, never contents."""

import shutil
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import connection, models
from django.db.models import F, Func, Sum

from motet.assignments.models import HandIn
from motet.jobs.models import Job
from motet.lessons.models import Lesson
from motet.library.models import Original, Piece
from motet.rankings.models import Candidate, Ranking
from motet.rooms.models import Rendering, Room, Snapshot, Version
from motet.rules.models import Member, Style
from motet.schema import Schema
from motet.studies.models import Sample

SURVEY_SECONDS = 60
LOW_DISK = 1 << 30


class Size(Func):
    """The bytes in a column, found without reading a large value where the database can."""

    template = "COALESCE(%(function)s(%(expressions)s), 0)"
    function = "LENGTH"
    output_field = models.BigIntegerField()

    def as_postgresql(self, compiler: Any, connection: Any, **more: Any) -> Any:
        return self.as_sql(compiler, connection, function="pg_column_size", **more)


@dataclass(frozen=True)
class Store:
    """A table that can grow large, with the way to its rows' owner and to their size."""

    model: type[models.Model]
    owner: str
    size: Any

    def by_person(self, among: Collection[int] | None) -> Iterator[tuple[int | None, int]]:
        rows = self.model._default_manager.order_by()
        if among is not None:
            rows = rows.filter(**{f"{self.owner}__in": among})
        yield from rows.values_list(self.owner).annotate(bytes=Sum(self.size))


KINDS = {
    "Songs": [
        Store(Original, "owner", F("size")),
        Store(Piece, "owner", Size("revision__data")),
        Store(Job, "owner", Size("payload")),
    ],
    "Rooms": [
        Store(Room, "owner", F("size")),
        Store(Snapshot, "room__owner", Size("document")),
        Store(Rendering, "room__owner", Size("song") + Size("message")),
        Store(Version, "room__owner", Size("song") + Size("mix")),
    ],
    "Rankings": [
        Store(Ranking, "owner", Size("matrix")),
        Store(Candidate, "ranking__owner", Size("file") + Size("song") + Size("result")),
        Store(Sample, "study__ranking__owner", Size("song")),
    ],
    "Styles": [
        Store(Style, "owner", Size("slices") + Size("chords") + Size("sequences")),
        Store(Member, "style__owner", Size("file") + Size("song") + Size("slices")),
    ],
    "Lessons and hand-ins": [
        Store(Lesson, "owner", Size("content") + Size("slices")),
        Store(HandIn, "work__person", Size("content") + Size("song")),
    ],
}

Sizes = dict[str, Counter[int | None]]  # by kind, then by person. What is built in is nobody's.


class DiskSpace(Schema):
    free: int
    total: int
    low: bool


def measure(among: Collection[int] | None = None) -> Sizes:
    sizes: Sizes = {kind: Counter() for kind in KINDS}
    for kind, stores in KINDS.items():
        for store in stores:
            sizes[kind].update(dict(store.by_person(among)))
    return sizes


def survey(afresh: bool = False) -> Sizes:
    """Everyone's sizes. They take a pass over the large tables, so they are kept for a minute."""
    sizes: Sizes | None = None if afresh else cache.get("owner:sizes")
    if sizes is None:
        cache.set("owner:sizes", sizes := measure(), SURVEY_SECONDS)
    return sizes


def totals(sizes: Sizes) -> Counter[int]:
    together: Counter[Any] = sum(sizes.values(), Counter())
    del together[None]
    return together


def database_size() -> int:
    query = (
        "SELECT pg_database_size(current_database())"
        if connection.vendor == "postgresql"
        else "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    )
    with connection.cursor() as cursor:
        cursor.execute(query)
        return int(cursor.fetchone()[0])


def disk_space() -> DiskSpace | None:
    """On the disk that holds the database. PostgreSQL does not tell of its own."""
    if connection.vendor != "sqlite":
        return None
    total, _, free = shutil.disk_usage(settings.DATA_DIR)
    # An upgrade begins with a backup, which needs room for a second copy.
    return DiskSpace(free=free, total=total, low=free < max(LOW_DISK, database_size()))

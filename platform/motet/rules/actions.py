"""Making, stopping and deleting styles."""

import uuid
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

from motet.accounts.identity import adopted
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.jobs.actions import start_job
from motet.jobs.models import Job
from motet.library.bundles import File
from motet.library.models import Revision
from motet.library.uploads import check_space
from motet.rates import Rate
from motet.rules.method import Method
from motet.rules.models import Member, Style

NEW_STYLES = Rate("new styles", 10)
MOST_PIECES = 2000  # songs and files in a style
MOST_STYLES = 50  # of one person
MOST_LEARNING = 3  # of one person's, at once


def from_files(files: Sequence[File]) -> list[Member]:
    return [
        Member(
            key=uuid.uuid4().hex,
            name=file.name,
            file=file.data,
            problem=file.problem,
            waiting=not file.problem,
        )
        for file in files
    ]


def from_songs(songs: Iterable[Revision]) -> list[Member]:
    return [Member(key=str(song.pk), name=song.title, song=song.data) for song in songs]


def from_style(style: Style) -> list[Member]:
    """Copies of a built-in style's pieces, which need no more reading."""
    if not style.gathered:
        raise RefusedError(f"{style.title} are still being read. Try again in a moment.", 409)
    fields = style.members.values("key", "name", "song", "slices", "problem", "waiting")
    return [Member(**each) for each in fields]


@transaction.atomic
def start(owner: Person, title: str, members: Sequence[Member], method: Method) -> Style:
    if Style.objects.filter(owner=owner).count() >= MOST_STYLES:
        raise RefusedError(f"You have {MOST_STYLES} styles, which is the limit. Delete one first.")
    style = Style.objects.create(owner=owner, title=title, method={})
    learn_afresh(style, title, members, method)
    return style


@transaction.atomic
def learn_afresh(style: Style, title: str, more: Sequence[Member], method: Method) -> None:
    """Forget the rules, and learn them from the pieces that it has and some more."""
    NEW_STYLES.count(style.owner_id)
    stop(style)
    present = set(style.members.values_list("key", flat=True))
    more = [member for member in more if member.key not in present]
    if not 1 <= (total := len(present) + len(more)) <= MOST_PIECES:
        raise RefusedError(f"Choose 1 to {MOST_PIECES:,} pieces. That is {total:,}.")
    check_space(Member.objects.filter(style__owner=style.owner), more, "styles")
    for member in more:
        member.style = style
    Member.objects.bulk_create(more)
    blank = {"slices": b"", "chords": "", "sequences": "", "edition": F("edition") + 1}
    Style.objects.filter(pk=style.pk).update(title=title, method=method.model_dump(), **blank)
    style.refresh_from_db()
    resume(style)


@transaction.atomic
def stop(style: Style) -> None:
    """The rules found so far stay, and `resume` goes on from them."""
    Job.objects.filter(style=Style.objects.select_for_update().only("pk").get(pk=style.pk)).delete()
    style.job = None


@transaction.atomic
def resume(style: Style) -> None:
    stop(style)
    busy = Job.objects.filter(kind="style", owner=style.owner, state=Job.State.WAITING)
    if busy.count() >= MOST_LEARNING:
        raise RefusedError(
            f"{MOST_LEARNING} of your styles are being learned. Wait for one, or cancel it.", 429
        )
    style.job = start_job("style", style.title, style.owner)
    style.save(update_fields=["job"])


@transaction.atomic
def delete(style: Style) -> None:
    stop(style)
    style.delete()


@receiver(adopted)
def hand_over_styles(guest: Person, person: Person, **_: Any) -> None:
    Style.objects.filter(owner=guest).update(owner=person)

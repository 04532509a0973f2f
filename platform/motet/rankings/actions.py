"""Making and changing rankings. Whatever outdates a score asks for a new one."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver

from composer.arrangement import Bars
from composer.pairing import melody_of, pitched_parts
from motet.accounts.identity import adopted
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library import revisions
from motet.library.models import Revision
from motet.library.uploads import check_space
from motet.rankings import results, sources
from motet.rankings.models import Candidate, Ranking
from motet.rankings.results import MOST_CANDIDATES
from motet.rankings.tasks import request_matrix, request_scores
from motet.rates import Rate

NEW_RANKINGS = Rate("new rankings", 30)
CHANGES = Rate("changes to rankings", 240)
MOST_BARS = 1000  # of a melody


@transaction.atomic
def start(owner: Person, revision: Revision, part: int | None) -> Ranking:
    """A private ranking for one part of a song, by default its lead, with its own backing in it."""
    NEW_RANKINGS.count(owner.pk)
    song, analysis = revisions.load(str(revision.pk))
    part = analysis.lead if part is None else part
    if part is None or part not in pitched_parts(song):
        raise RefusedError("A melody needs a part with pitched notes. Drums will not do.")
    last = melody_of(song, part, analysis.turns_for(part)).bars[-1].number
    if not 1 <= last <= MOST_BARS:
        raise RefusedError(f"A melody to rank has 1 to {MOST_BARS:,} bars. This has {last:,}.")
    ranking = Ranking.objects.create(
        owner=owner,
        title=revision.title,
        revision=revision,
        part=part,
        first_bar=1,
        last_bar=last,
        scorer=results.scorer(),
    )
    add(ranking, sources.own_backing(ranking))
    request_matrix(ranking)
    return ranking


@transaction.atomic
def add(ranking: Ranking, candidates: Sequence[Candidate]) -> None:
    _touch(ranking)
    if (present := ranking.candidates.count()) + len(candidates) > MOST_CANDIDATES:
        raise RefusedError(
            f"A ranking holds {MOST_CANDIDATES} candidates. This one has {present}, "
            f"and that is {len(candidates)} more."
        )
    check_space(Candidate.objects.filter(ranking__owner=ranking.owner), candidates, "rankings")
    for candidate in candidates:
        candidate.ranking = ranking
    Candidate.objects.bulk_create(candidates)
    request_scores(ranking, [new.pk for new in candidates if not new.problem])


@transaction.atomic
def choose_bars(ranking: Ranking, bars: Bars) -> None:
    length = ranking.melody.bars[-1].number
    if not 1 <= bars[0] <= bars[1] <= length:
        raise RefusedError(f"The melody has bars 1 to {length}. Choose among those.")
    _touch(ranking, first_bar=bars[0], last_bar=bars[1], matrix=None)
    _score_again(ranking, ranking.candidates.all())
    request_matrix(ranking)


def keep_current(ranking: Ranking) -> None:
    """Score again after an upgrade, so that old and new scores never share a list."""
    if ranking.scorer != results.scorer():
        with transaction.atomic():
            _touch(ranking, scorer=results.scorer())
            choose_bars(ranking, ranking.bars)


@transaction.atomic
def correct(candidate: Candidate) -> None:
    """Make the corrections that scoring noticed. They go together, as each builds on the last."""
    _touch(candidate.ranking)
    candidate.refresh_from_db()
    noticed = results.Result.model_validate(candidate.result).noticed if candidate.result else []
    if not noticed:
        raise RefusedError("There is no correction on offer.", status=409)
    _set_corrections(candidate, candidate.corrections + [asdict(each) for each in noticed])


@transaction.atomic
def undo_corrections(candidate: Candidate) -> None:
    _touch(candidate.ranking)
    _set_corrections(candidate, [])


def stop(ranking: Ranking) -> None:
    """What is scored stays, and the rest is kept for `resume`."""
    ranking.candidates.filter(state=Candidate.State.WAITING).update(state=Candidate.State.STOPPED)


@transaction.atomic
def resume(ranking: Ranking) -> None:
    _touch(ranking)
    _score_again(ranking, ranking.candidates.filter(state=Candidate.State.STOPPED))


@transaction.atomic
def delete(ranking: Ranking) -> None:
    ranking.delete()
    revisions.discard_unused()


@receiver(adopted)
def hand_over_rankings(guest: Person, person: Person, **_: Any) -> None:
    guest.rankings.update(owner=person)


def _touch(ranking: Ranking, **changes: object) -> None:
    """Count and date a change. Writing the row also makes changes to one ranking take turns."""
    CHANGES.count(ranking.owner_id)
    for name, value in changes.items():
        setattr(ranking, name, value)
    ranking.save(update_fields=["updated", *changes])


def _set_corrections(candidate: Candidate, corrections: list[dict[str, Any]]) -> None:
    itself = Candidate.objects.filter(pk=candidate.pk)
    itself.update(corrections=corrections)
    _score_again(candidate.ranking, itself)


def _score_again(ranking: Ranking, candidates: QuerySet[Candidate]) -> None:
    unreadable = {"state": Candidate.State.FAILED, "song": b""}
    ids = list(candidates.exclude(**unreadable).values_list("pk", flat=True))
    Candidate.objects.filter(pk__in=ids).update(
        state=Candidate.State.WAITING, result=None, problem="", version=F("version") + 1
    )
    request_scores(ranking, ids)

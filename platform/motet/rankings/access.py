"""Who may see and change a ranking. To anyone else it does not exist."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from motet.accounts.identity import person_of
from motet.links import ID, KEY
from motet.rankings import actions
from motet.rankings.models import Candidate, Ranking


def own_ranking(request: HttpRequest, ref: str) -> Ranking:
    if not ID.fullmatch(ref):
        raise Http404
    return _fetch(pk=ref, owner=person_of(request))


def readable_ranking(request: HttpRequest, ref: str) -> Ranking:
    """By its id, for its owner. By its link's key, for anyone."""
    return _fetch(key=ref) if KEY.fullmatch(ref) else own_ranking(request, ref)


def candidate_in(ranking: Ranking, candidate_id: int) -> Candidate:
    return get_object_or_404(ranking.candidates, pk=candidate_id)


def _fetch(**lookup: object) -> Ranking:
    rankings = Ranking.objects.select_related("revision").defer("revision__data")
    ranking = get_object_or_404(rankings, **lookup)
    actions.keep_current(ranking)
    return ranking
